"""What counts as meeting a goal, and the hints for one that cannot be met."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.library import LEVELS
from game.model.team import Team
from game.play import commands
from game.play.training.hints import hints
from game.sim.layout import Address
from game.sim.pieces import Flag
from game.sim.senses import SENSES
from tests.helpers import exam_of, level, place, puppet, run, training, world_with

ACROSS = {"from": [0, 400], "to": [800, 400]}
RING = [[2000, 150], [3310, 690], [3850, 2000], [3310, 3310], [2000, 3850], [690, 3310], [150, 2000], [690, 690]]
PARKED = Team.of_genomes("Parked", (), [puppet()])


@pytest.mark.parametrize(("thing", "group"), [("flag", "flags"), ("enemy", "enemies")])
@pytest.mark.parametrize(
    ("walls", "places", "share"),
    [([], [[400, 420]], 1), ([ACROSS], [[400, 420]], 0), ([ACROSS], [[400, 420], [400, 340]], 1)],
    ids=["in the open", "behind a wall", "a further one is in sight"],
)
def test_a_target_is_reached_only_with_a_clear_line_to_it(thing, group, walls, places, share):
    targets = [{"at": at} | ({"kind": "dummy"} if thing == "enemy" else {}) for at in places]
    field = level(spawn={"at": [400, 385], "radius": 0}, walls=walls, goal={"reach": thing}, **{group: targets})
    assert exam_of(field, PARKED, 0).finish().share == share


def test_a_flag_on_the_edge_of_the_field_can_be_reached():
    field = level(spawn={"at": [30, 30], "radius": 15}, flags=[{"at": [0, 20]}], goal={"reach": "flag", "within": 60})
    assert exam_of(field, PARKED.resized(8), 0).finish().share == 1
    assert not hints(field.changed(sliders={"approach_flag": 1}), SENSES)


def flag_level(**keys):
    usual = {"spawn": {"at": [400, 250]}, "flags": [{"at": [400, 430]}], "goal": {"reach": "flag"}}
    return level(**usual | {"sliders": {"approach_flag": 1}} | keys)


def gap(width):
    return [{"from": [0, 400], "to": [97 - width / 2, 400]}, {"from": [103 + width / 2, 400], "to": [800, 400]}]


@pytest.mark.parametrize(
    ("field", "text"),
    [
        (flag_level(walls=[ACROSS]), "walls shut the flag off"),
        (flag_level(walls=[{"from": [0, 10], "to": [800, 700], "thickness": 1}]), "walls shut the flag off"),
        (flag_level(walls=[ACROSS], flags=[{"at": [400, 600], "motion": "jump"}]), "walls shut the flag off"),
        (flag_level(pillars=[{"at": [400, 430]}]), "walls shut the flag off"),
        (flag_level(walls=gap(1)), "walls shut the flag off"),
        (flag_level(walls=gap(12)), None),
        (flag_level(walls=gap(12), lifetime=5), "Raise the lifetime"),
        (flag_level(walls=[ACROSS], flags=[{"at": [400, 430]}, {"at": [100, 100]}]), None),
        (flag_level(robot={"speed": 0}), "more than the longest lifetime"),
        (LEVELS.named("maze").changed(lifetime=7), "Raise the lifetime"),
        (LEVELS.named("oval").changed(lifetime=3), "Raise the lifetime"),
        (LEVELS.named("oval").changed(robot={"speed": 30}), "Raise the speed"),
        (LEVELS.named("oval").changed(size=(4000, 4000), track={"points": RING}, goal={"laps": 3}), "fewer laps"),
        (LEVELS.named("oval").changed(size=(4000, 4000), track={"points": RING}, goal={"laps": 2}), None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_goal_that_cannot_be_met_gets_a_hint(field, text):
    found = hints(field, SENSES)
    assert [text in hint for hint in found] == ([True] if text else [])


@given(st.integers(0, 10**6))
def test_a_place_that_a_robot_has_driven_to_is_never_called_out_of_reach(seed):
    rng = np.random.default_rng(seed)
    ends = rng.uniform(0, 800, (25, 2, 2)).tolist()
    walls = [{"from": start, "to": end, "thickness": 2} for start, end in ends if abs(start[0] - 400) > 30][:8]
    walls = [wall for wall in walls if _distance((400, 400), wall["from"], wall["to"]) > 10]
    keys = {"spawn": {"at": [400, 400], "radius": 0}, "walls": walls, "lifetime": 4}
    world = run(world_with([(400, 400, rng.uniform(0, 360))], puppet(drive=1), **keys), 4)
    field = flag_level(**keys, flags=[{"at": place(world)}], goal={"reach": "flag", "within": 1})
    assert not hints(field, SENSES)


def _distance(point, start, end):
    point, start, end = (complex(*each) for each in (point, start, end))
    return abs(point - start - (end - start) * min(max(((point - start) / (end - start)).real, 0), 1))


@pytest.fixture
def passed():
    trainer = training()
    while trainer.goals.passed_at is None:
        trainer.advance()
    return run(trainer, 30)


def test_a_new_lifetime_has_to_be_passed_anew(passed):
    passed.submit(commands.SetRules({"lifetime": 1}))
    assert run(passed, 20).goals.passed_at is None


def test_lives_that_reached_the_flag_before_it_was_moved_do_not_pass_the_new_field():
    home = {"spawn": {"at": [400, 250], "radius": 30}, "flags": [{"at": [400, 250]}]}
    trainer = run(training(**home, sliders={}), 3)
    trainer.submit(commands.Change(Address("flags", 0), Flag(at=(790, 790))))
    assert math.dist((400, 250), (790, 790)) - 80 > 90 * trainer.level.first_task.lifetime
    assert run(trainer, 20).goals.passed_at is None


def test_a_slider_leaves_the_goal_as_it_was(passed):
    before = passed.goals.passed_at
    passed.submit(commands.SetSliders({"stand_ground": 0.1}))
    assert passed.goals.passed_at == before
