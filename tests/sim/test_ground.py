"""Low cover and mud."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules.cover import CoverRules
from game.sim.pieces import Wall
from tests.helpers import place, puppet, readings, run, world_with

LINE = {"from": [400, 350], "to": [400, 450]}


def firing_at(target, shooter=(300, 400), **ground):
    """A robot that fires at a dummy, for 2 damage twice a second."""
    heading = np.degrees(np.arctan2(target[1] - shooter[1], target[0] - shooter[0]))
    keys = {"enemies": [{"kind": "dummy", "at": target}], "robot": {"gun": {"falloff": 0, "range": 900}}, **ground}
    return world_with([(*shooter, heading)], puppet(fire=1), **keys)


def dealt(world, seconds=1):
    before = world.scene.arms["total_dealt"][0]
    return run(world, seconds).scene.arms["total_dealt"][0] - before


@pytest.mark.parametrize(
    ("shooter", "target", "damage"),
    [
        pytest.param((300, 400), (420, 400), 1, id="close behind"),
        pytest.param((500, 400), (380, 400), 1, id="from the other side"),
        pytest.param((300, 400), (440, 400), 4, id="too far behind"),
        pytest.param((300, 400), (380, 400), 4, id="in front"),
        pytest.param((380, 400), (420, 400), 4, id="the shooter is at the sandbags too"),
        pytest.param((390, 600), (420, 440), 4, id="outflanked"),
    ],
)
def test_sandbags_shield_only_who_is_close_behind_them(shooter, target, damage):
    assert dealt(firing_at(target, shooter, sandbags=[LINE])) == damage


@given(st.floats(0, 360), st.floats(5, 25), st.floats(-40, 40))
def test_cover_works_the_same_at_any_angle(degrees, behind, along):
    def turned(x, y):
        point = 400 + 400j + complex(x, y) * np.exp(1j * np.radians(degrees))
        return [point.real, point.imag]

    line = {"from": turned(0, -50), "to": turned(0, 50)}
    assert dealt(firing_at(turned(behind, along), turned(-100, 0), sandbags=[line]), 0.4) == 0.5


def test_a_barricade_stops_all_damage_until_it_breaks_and_is_then_rebuilt():
    world = firing_at((420, 400), barricades=[LINE | {"health": 8, "rebuild": 2.2}])
    assert [dealt(world) for _ in range(6)] == [0, 0, 4, 4, 0, 0]


def test_a_barricade_that_is_not_rebuilt_stays_broken_through_an_edit():
    world = run(firing_at((420, 400), barricades=[LINE | {"health": 4, "rebuild": 0}]), 30)
    world.rearrange(world.layout.changed(walls=[Wall(start=(0, 0), to=(10, 10))]))
    assert dealt(world) == 4
    assert readings(world)["cover_nearness"] == 0


def test_removing_cover_takes_its_protection_away_at_once():
    world = run(firing_at((420, 400), sandbags=[LINE]), 1)
    world.rearrange(world.layout.changed(sandbags=[]))
    assert dealt(world) == 4


def test_each_bout_has_barricades_of_its_own():
    keys = {"enemies": [{"kind": "dummy", "at": [420, 400]}], "barricades": [LINE], "bouts": {"robots": 1}}
    world = run(world_with([(300, 400, 0), (300, 400, 180)], puppet(fire=1), **keys), 2)
    worn, whole = world.rules_of(CoverRules).snapshot().health[:, 0]
    assert worn < whole == 80
    world.respawn(0)
    assert world.rules_of(CoverRules).snapshot().health[0, 0] == 80


def test_cover_is_sensed():
    world = world_with([(380, 400, 90)], sandbags=[LINE], enemies=[{"kind": "dummy", "at": [600, 400]}])
    names = "cover_bearing_sin", "cover_bearing_cos", "cover_nearness", "in_cover", "target_in_cover"
    assert [*map(readings(world).get, names)] == pytest.approx([-1, 0, 100 / 120, 0.75, 0], abs=1e-9)
    assert readings(firing_at((420, 400), sandbags=[LINE]))["target_in_cover"] == 0.75


def test_jamming_reaches_the_senses_of_ground():
    world = world_with([(380, 400, 90)], senses=["cover", "mud"], sandbags=[LINE], jamming={"blackouts": 1})
    assert readings(run(world, 3))["cover_nearness"] == 0 < world.sensed[0].max()


@pytest.mark.parametrize(
    ("ground", "distance"),
    [
        ({}, 90),
        ({"mud": [{"at": [400, 400], "radius": 200, "speed": 0.5}]}, 45),
        ({"mud": [{"at": [400, 400], "radius": 200, "speed": speed} for speed in (0.2, 0.5)]}, 18),
        ({"mud": [{"at": [400, 600], "radius": 100}]}, 90),
        ({"sandbags": [LINE]}, 78),
    ],
)
def test_mud_and_climbing_slow_a_robot(ground, distance):
    world = run(world_with([(360, 400, 0)], puppet(drive=1), **ground), 1)
    assert place(world)[0] - 360 == pytest.approx(distance, abs=3)


def test_mud_is_sensed_from_outside_and_inside():
    names, mud = ("mud_bearing_sin", "mud_nearness", "in_mud"), [{"at": [400, 500], "radius": 50, "speed": 0.4}]
    outside, inside = (readings(world_with([(400, y, 0)], mud=mud)) for y in (350, 510))
    assert [*map(outside.get, names)] == pytest.approx([1, 0.5, 0])
    assert [*map(inside.get, names)] == pytest.approx([-1, 1, 0.6])
