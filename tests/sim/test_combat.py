import math

import numpy as np
import pytest

from game.sim.events import Event
from tests.helpers import place, puppet, run, world_with


def damage_to_dummy(at, seconds=2, **keys):
    world = world_with([(400, 400, 0)], puppet(fire=1), enemies=[{"kind": "dummy", "at": at, "health": 1000}], **keys)
    return 1000 - run(world, seconds).scene.arms["health"][1]


def test_shots_come_at_the_cooldown_and_weaken_with_distance():
    assert damage_to_dummy([500, 400]) == pytest.approx(4 * 2 * 0.75)
    assert damage_to_dummy([600, 400]) == pytest.approx(4 * 2 * 0.5)


def test_shots_keep_to_their_range_and_cone():
    assert damage_to_dummy([601, 400]) == 0
    assert damage_to_dummy([500, 400 + 100 * math.tan(math.radians(14))]) > 0
    assert damage_to_dummy([500, 400 + 100 * math.tan(math.radians(16))]) == 0
    assert damage_to_dummy([300, 400]) == 0


@pytest.mark.parametrize(
    "cover",
    [
        {"walls": [{"from": [430, 370], "to": [470, 430]}]},
        {"pillars": [{"at": [450, 410]}]},
        {"crates": [{"at": [450, 400]}]},
    ],
)
def test_cover_stops_shots(cover):
    assert damage_to_dummy([500, 400], **cover) == 0


def test_the_gun_aims_at_the_enemy_nearest_the_heading():
    dummies = [{"kind": "dummy", "at": at, "health": 50} for at in ([450, 410], [580, 402])]
    health = run(world_with([(400, 400, 0)], puppet(fire=1), enemies=dummies), 1).scene.arms["health"]
    assert health[1] == 50 > health[2]


def test_the_dead_take_no_damage_and_an_enemy_comes_back():
    world = run(
        world_with([(400, 400, 0)], puppet(fire=1), enemies=[{"kind": "dummy", "at": [450, 400], "health": 1}]), 1.9
    )
    assert not world.scene.bodies["alive"][1]
    assert world.scene.arms["health"][1] == 0
    assert world.events.since(0)["kind"].tolist() == [Event.HIT, Event.DEATH]
    assert run(world, 0.3).events.since(2)["kind"].tolist() == [Event.HIT, Event.DEATH]


def headings(world, row, seconds):
    return np.degrees([run(world, 1 / 30).scene.bodies["heading"][row] for _ in range(seconds * 30)]) % 360


def test_a_turret_sweeps_its_arc_to_and_fro():
    swept = headings(
        world_with([(50, 50, 0)], enemies=[{"kind": "turret", "at": [400, 400], "facing": 180, "arc": 90}]), 1, 8
    )
    assert (swept.min(), swept.max()) == pytest.approx((135, 225))
    assert np.count_nonzero(np.diff(np.sign(np.diff(swept)))) >= 4


def test_a_turret_with_a_full_arc_goes_round():
    swept = headings(world_with([(50, 50, 0)], enemies=[{"kind": "turret", "at": [400, 400], "arc": 360}]), 1, 8)
    assert len(set(swept // 30)) == 12


def test_a_tracking_turret_locks_on():
    turret = {"kind": "turret", "at": [400, 400], "mode": "track", "arc": 360, "damage": 0}
    assert headings(world_with([(500, 500, 0)], enemies=[turret]), 1, 5)[-30:] == pytest.approx(45)


def test_a_rover_patrols_between_its_points():
    world = world_with([(50, 50, 0)], enemies=[{"kind": "rover", "at": [300, 400], "to": [450, 400], "speed": 100}])
    xs = np.array([place(run(world, 0.1), 1)[0] for _ in range(100)])
    assert (xs[30:].min(), xs.max()) == pytest.approx((300, 450), abs=13)


def test_a_rover_turns_back_at_a_wall():
    rover = {"kind": "rover", "at": [300, 400], "to": [600, 400], "speed": 100}
    world = world_with([(50, 50, 0)], enemies=[rover], walls=[{"from": [400, 300], "to": [400, 500]}])
    xs = [place(run(world, 0.1), 1)[0] for _ in range(60)]
    assert 380 < max(xs) < 400
    assert min(xs[20:]) < 320


def test_a_hunter_chases_and_kills():
    world = run(world_with([(100, 100, 0)], enemies=[{"kind": "hunter", "at": [400, 400]}]), 10)
    assert not world.scene.bodies["alive"][0]
    assert math.dist(place(world, 1), (100, 100)) < 130


def test_an_automatic_gun_needs_no_trigger_and_hits_by_its_chance():
    gun = {
        "automatic": True,
        "cooldown": 0.03,
        "range": 600,
        "damage": 1,
        "falloff": 0,
        "chance_near": 0.25,
        "far": 600,
    }
    dummy = {"kind": "dummy", "at": [700, 400], "health": 1000}
    world = run(world_with([(400, 400, 0)], enemies=[dummy], robot={"gun": gun}), 30)
    assert (1000 - world.scene.arms["health"][1]) / 900 == pytest.approx(0.75**2, abs=0.05)
