import json
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from game.errors import FileError
from game.files.library import LEVELS
from game.files.team import read_team, write_team
from game.model.team import Team
from game.play import commands
from game.play.learning.rehearsal import Rehearsal
from game.play.training.exam import Exam
from game.play.training.session import TrainingSession
from game.sim.state import to_ticks
from tests.helpers import run

FIRST, SECOND = LEVELS.named("seek-enemy"), LEVELS.named("around-the-wall")


def skilled(seed=0):
    session = run(TrainingSession(FIRST, Team.random("", seed), seed), 80)
    session.submit(commands.Milestone())
    return session.team()


def share(level, team):
    return Exam(level, team.lineup(), 0, {}).finish().share


def test_a_saved_milestone_keeps_a_skill_that_is_lost_without_it(tmp_path):
    """The second drill asks for the opposite of the first, but has a flag too, so a brain can tell them apart."""
    fleeing = FIRST.changed(flags=[{"at": [400, 60]}], sliders={"approach_enemy": -1})
    shares = []
    for seed in range(3):
        write_team(tmp_path / "team.json", skilled(seed))
        team = read_team(tmp_path / "team.json")
        trained = [run(TrainingSession(fleeing, each, seed), 200) for each in (team, replace(team, milestones=()))]
        shares.append([share(FIRST, session.team()) for session in trained])
    kept, lost = np.median(shares, axis=0)
    assert kept > 0.8
    assert lost < 0.3


def test_a_new_drill_is_still_learned():
    def learns(seed):
        session = TrainingSession(SECOND, skilled(seed), 0)
        session.advance(to_ticks(900), until_passed=True)
        return session.goals.passed_at is not None

    assert len(list(islice(filter(learns, range(12)), 8))) == 8


def test_the_sliders_overrule_a_milestone_on_the_same_field():
    fleeing = FIRST.with_task(0, FIRST.first_task.changed(sliders={"approach_enemy": -1}))
    teams = [run(TrainingSession(fleeing, skilled(seed), 0), 400).team() for seed in range(3)]
    assert np.median([share(FIRST, team) for team in teams]) < 0.3


def test_the_milestone_brains_of_an_older_file_become_a_milestone():
    team = read_team(Path(__file__).parents[1] / "samples" / "team-1.json")
    assert team.brains_set_aside
    trained = TrainingSession(FIRST, team, 0).team()
    assert sum(len(milestone.answers) for milestone in trained.milestones) == len(team.brains_set_aside)
    assert not trained.brains_set_aside


@pytest.mark.parametrize("damage", [lambda own: own["situations"][3].pop(), lambda own: own["answers"][1][0].pop()])
def test_a_ragged_rehearsal_is_refused(tmp_path, damage):
    write_team(path := tmp_path / "team.json", skilled())
    data = json.loads(path.read_text())
    damage(data["rehearsals"][0])
    path.write_text(json.dumps(data))
    with pytest.raises(FileError, match="a rehearsal"):
        read_team(path)


@pytest.mark.parametrize(("control", "is_held"), [("drive", False), ("turn", True), ("fire", True)])
def test_on_the_same_field_a_milestone_holds_the_aim_and_leaves_the_throttle_to_the_sliders(control, is_held):
    team = skilled()
    rehearsal = Rehearsal(team.milestones, team.senses, TrainingSession(FIRST, team, 0).learner.population.mutator.idle)
    best = min(team.genomes(), key=rehearsal.cost)
    signs = [-1 if link.target == control else 1 for link in best.topology.links]
    assert (rehearsal.cost(replace(best, weights=best.weights * signs)) > rehearsal.cost(best) + 1) == is_held
