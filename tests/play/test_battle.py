from dataclasses import replace

import numpy as np
import pytest

from game.files.library import LEVELS, TEAMS
from game.model.team import Brain, Team
from game.play.matches.army import Draft, mix
from game.play.matches.battle import DEFAULT_ARENA, Battle
from game.play.matches.series import Series
from game.play.training.session import TrainingSession
from neat import Member
from tests.helpers import level, puppet, run, training

ARENAS = [
    LEVELS.read(path) for path in LEVELS.shipped() if path.parent.name == "arenas" and "opennero" not in path.stem
]
FACE_TO_FACE = level(spawn={"at": [330, 400]}, red_spawn={"at": [470, 400]})


def puppets(**controls):
    return replace(Team.random("Puppets", 0, 1), brains=(Brain(Member(1, puppet(**controls)), 1),))


def test_a_drilled_team_finds_the_fight_and_beats_a_raw_one_from_either_side():
    teams = [run(training("target-practice", seed), 200).team() for seed in range(4)]
    drilled, raw, arena = teams[0], Team.random("Raw", 9), LEVELS.named(DEFAULT_ARENA)
    assert [Battle(arena, team, raw, 0).finish().winner for team in teams].count("blue") >= 3
    assert [Battle(arena, raw, team, 1).finish().winner for team in teams].count("red") >= 3
    mirror_match = Battle(arena, drilled, drilled, 2)
    mirror_match.finish()
    assert mirror_match.damage_taken.min() > 300


def test_elimination():
    battle = Battle(FACE_TO_FACE.changed(robot={"gun": {"range": 500}}), puppets(), puppets(turn=1, fire=1), 0)
    assert (battle.finish().winner, battle.outcome.ending) == ("red", "elimination")
    assert battle.survivors.tolist() == [0, 50]
    assert battle.damage_taken == pytest.approx([50 * 20, 0])


def test_time_gives_it_to_the_side_that_took_less():
    battle = Battle(FACE_TO_FACE.changed(time_limit=2), puppets(turn=1, fire=1), puppets(), 0)
    assert (battle.finish().winner, battle.outcome.ending) == ("blue", "time")
    assert run(battle, 1).world.ticks == 60


def test_a_stand_off_is_a_drawn_stalemate():
    battle = Battle(FACE_TO_FACE, puppets(), puppets(), 0)
    assert (battle.finish().winner, battle.outcome.ending) == ("draw", "stalemate")
    assert battle.world.ticks == 30 * 30


def test_no_side_shoots_first():
    duel = FACE_TO_FACE.changed(robot={"health": 1, "gun": {"cone": 170, "range": 900}})
    battles = [run(Battle(duel, puppets(fire=1), puppets(fire=1), seed), 1 / 30) for seed in range(60)]
    blue, red = np.mean([battle.damage_taken for battle in battles], axis=0)
    assert blue == pytest.approx(red, rel=0.1)


def test_nothing_carries_over_from_one_battle_to_the_next():
    team, arena = TEAMS.named("Regulars"), LEVELS.named(DEFAULT_ARENA)
    first, second = Battle(arena, team, team, 5), Battle(arena, team, team, 5)
    assert first.finish() == second.finish()
    assert first.damage_taken.tolist() == second.damage_taken.tolist()


@pytest.mark.parametrize("arena", ARENAS, ids=lambda arena: arena.name)
def test_an_arena_is_the_same_turned_half_round(arena):
    def shape(piece, turn):
        points = [
            (arena.first_task.size[0] - x, arena.first_task.size[1] - y) if turn else (x, y)
            for x, y in piece.points().values()
        ]
        return type(piece), frozenset(points), *(value for name, value in piece if name not in piece.points())

    pieces = [piece for _, piece in arena.first_task.pieces()]
    assert {shape(piece, False) for piece in pieces} == {shape(piece, True) for piece in pieces}
    assert len(ARENAS) >= 6


def test_the_ring_brings_a_stand_off_to_a_fight():
    arena = LEVELS.named(DEFAULT_ARENA)
    without_ring = Battle(arena.changed(standoff=600), puppets(turn=1, fire=1), puppets(), 0).finish()
    assert (without_ring.winner, without_ring.ending) == ("draw", "stalemate")
    battle = run(Battle(arena, puppets(turn=1, fire=1), puppets(), 0), 7.9)
    assert battle.clock["ring"] == np.inf
    assert (battle.finish().winner, battle.outcome.ending) == ("blue", "elimination")


def test_a_series_ends_once_it_cannot_be_turned():
    series = Series(LEVELS.named(DEFAULT_ARENA), TEAMS.named("Rookies"), TEAMS.named("Regulars"), best_of=5, seed=0)
    while not series.is_decided:
        series.outcomes.append(series.next_battle().finish())
    assert [outcome.winner for outcome in series.outcomes] == ["red", "blue", "red"]
    assert series.wins == [0, 3]


def test_a_mix_of_separate_runs_keeps_its_proportions_fights_and_trains_on():
    runners, gunners = run(training("seek-flag", 1), 60).team(), TEAMS.named("Regulars")
    army = mix(
        "Both", [Draft(runners, "best", runners.best_first()[:1], 20), Draft(gunners, "all", gunners.best_first(), 80)]
    )
    assert army.lineup(50).genomes.count(runners.genomes()[0]) == 10
    assert Battle(LEVELS.named(DEFAULT_ARENA), army, TEAMS.named("Rookies"), 0).finish().winner == "blue"
    trainers = (run(TrainingSession(LEVELS.named("around-the-wall"), army, seed), 400) for seed in range(4))
    trainer = next(each for each in trainers if each.goals.passed_at is not None)  # one run in five stalls
    assert len({member.id for member in trainer.learner.population.members}) == 100
