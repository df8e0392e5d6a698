"""Training and fighting among low cover."""

from dataclasses import replace

import numpy as np
import pytest

from game.files.library import LEVELS, REPLAYS, TEAMS, squad_teams
from game.files.team import read_team, write_team
from game.model.team import Team
from game.play import commands
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.training.session import TrainingSession
from game.rules.cover import Sandbags
from game.sim.state import to_ticks
from tests.helpers import exam_of, run, training

SANDBAGS = Sandbags(start=(20, 20), to=(20, 60))


def test_a_team_gains_the_sense_of_cover_and_loses_nothing(tmp_path):
    session, drill = run(training("target-practice"), 40), LEVELS.named("target-practice")
    session.submit(commands.Milestone())
    before = session.team()
    session.submit(commands.Place(SANDBAGS))
    write_team(tmp_path / "team.json", session.team())
    after = read_team(tmp_path / "team.json")
    assert after.senses == (*before.senses, "cover")
    assert [brain.member.id for brain in after.best_first()] == [brain.member.id for brain in before.best_first()]
    assert (after.history, len(after.milestones)) == (before.history, 1)
    skills = [exam_of(drill, team, 0).finish().objectives["hit_target"] for team in (before, after)]
    assert skills[1] == pytest.approx(skills[0], rel=0.05)
    genes = [gene for genome in run(session, 60).team().genomes() for gene in genome.genes()]
    assert any(gene.weight for gene in genes if gene.link.source == "in_cover")


def test_robots_learn_to_take_cover_when_that_is_rewarded():
    drill, covered = LEVELS.named("dig-in"), []
    for slider in (1, 0):
        level = drill.with_task(0, drill.first_task.changed(sliders={"hit_target": 0.5, "take_cover": slider}))
        sessions = [
            TrainingSession(level, Team.random("", seed, senses=level.senses), seed, squads=squad_teams(level))
            for seed in range(6)
        ]
        for session in sessions:
            session.advance(to_ticks(400))
        covered.append(np.mean([exam_of(level, each.team(), 0).finish().objectives["take_cover"] for each in sessions]))
    assert covered[0] > 2 * covered[1]


def test_a_saved_replay_shows_barricades_wearing_down_in_both_directions_of_time(tmp_path):
    lines = [{"from": [x, 250], "to": [x, 550], "health": 30, "rebuild": 0} for x in (320, 480)]
    arena, regulars = LEVELS.named("open-field").changed(barricades=lines), TEAMS.named("Regulars")
    REPLAYS.write(tmp_path / "a.replay", BattleRecorder(Battle(arena, regulars, regulars, 0)).finish())
    playback, healths = Playback(REPLAYS.read(tmp_path / "a.replay")), []
    for tick in (0, 10_000, 0):
        playback.submit(tick)
        healths.append(playback.frame().field.rules["cover"].health[0].tolist())
    assert healths[0] == healths[2] == [30, 30]
    assert min(healths[1]) == 0


def test_scores_from_before_an_objective_existed_still_count():
    team = run(training(), 30).team()
    older = [
        replace(brain, scores={name: score for name, score in brain.scores.items() if name != "take_cover"})
        for brain in team.brains
        if brain.scores
    ]
    resumed = TrainingSession(LEVELS.named("seek-flag"), replace(team, brains=tuple(older)), 0)
    assert resumed.learner.score_table.lives[: len(older)].all()
