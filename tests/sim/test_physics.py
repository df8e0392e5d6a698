import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.model.team import Lineup
from game.sim.geometry import is_clear, ray_to_barrier, set_barrier
from game.sim.state import BARRIER
from game.sim.world import World
from tests.helpers import level, place, puppet, run, world_with


def test_a_robot_drives_at_ninety_units_a_second():
    world = run(world_with([(100, 400, 0)], puppet(drive=1)), 1)
    start = place(world)
    assert math.dist(start, place(run(world, 2))) == pytest.approx(180)


def test_turning_left_is_anticlockwise():
    world = run(world_with([(400, 400, 0)], puppet(turn=1)), 0.2)
    assert math.degrees(world.scene.bodies["heading"][0]) == pytest.approx(68)


def test_robots_stop_each_other():
    world = run(world_with([(300, 400, 0), (400, 400, 180)], puppet(drive=1)), 2)
    assert place(world, 1)[0] - place(world, 0)[0] == pytest.approx(10, abs=0.5)


def test_a_slanted_wall_is_solid_where_it_is_and_nowhere_else():
    wall = [{"from": [300, 300], "to": [500, 500]}]
    inside_its_box = run(world_with([(320, 400, 45)], puppet(drive=1), walls=wall), 1)
    assert math.dist((320, 400), place(inside_its_box)) > 85
    head_on = run(world_with([(350, 450, -45)], puppet(drive=1), walls=wall), 1.5)
    x, y = place(head_on)
    assert (y - x) / math.sqrt(2) == pytest.approx(5 + 3, abs=0.5)


@given(st.floats(0, 2 * math.pi), st.sampled_from([1, 6]), st.sampled_from([90, 300]), st.integers(3, 6))
def test_a_crush_of_robots_never_gets_out_of_a_pen(turn, thickness, speed, sides):
    angles = turn + np.arange(sides) * 2 * math.pi / sides
    corners = [(400 + 70 * math.cos(angle), 400 + 70 * math.sin(angle)) for angle in angles]
    walls = [{"from": corners[i - 1], "to": corners[i], "thickness": thickness} for i in range(sides)]
    pen = level(
        spawn={"at": [400, 400], "radius": 200},
        walls=walls,
        robot={"speed": speed},
        enemies=[{"kind": "hunter", "at": [400, 400], "speed": 200, "damage": 0, "range": 0}],
    )
    world = World(
        pen.first_task,
        np.random.default_rng(0),
        [Lineup([puppet(drive=1)] * 80).controller(pen.first_task.robots_per_brain)],
    )
    bodies = run(world, 4).scene.bodies
    for (x, y), (to_x, to_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        assert ((to_x - x) * (bodies["y"] - y) - (to_y - y) * (bodies["x"] - x) > 0).all()


def test_spawns_are_never_in_or_behind_a_wall():
    field = level(spawn={"at": [400, 380], "radius": 100}, walls=[{"from": [200, 400], "to": [600, 400]}])
    world = World(
        field.first_task,
        np.random.default_rng(0),
        [Lineup([puppet()] * 20).controller(field.first_task.robots_per_brain)],
    )
    places = []
    for _ in range(500):
        world.respawn(0)
        places.append(place(world))
    assert max(y for _, y in places) <= 400 - 3 - 5
    assert max(math.dist(spot, (400, 380)) for spot in places) == pytest.approx(100, abs=2)


def test_a_crate_is_pushed_and_is_sensed_where_it_ends_up():
    world = run(world_with([(300, 400, 0)], puppet(drive=1), crates=[{"at": [340, 400]}]), 3)
    x, y = place(world, 1)
    assert x > 370
    assert not is_clear(world.scene.barriers, x - 18, y, 1.0)
    assert is_clear(world.scene.barriers, 322.0, 400.0, 1.0)


coordinates = st.floats(0, 800)


@given(coordinates, coordinates, coordinates, coordinates, st.floats(1, 60), st.integers(0, 1000), st.booleans())
def test_rays_agree_with_marching_along_them(x, y, to_x, to_y, thickness, seed, is_a_dot):
    end = (x, y) if is_a_dot else (to_x, to_y)
    barriers = np.zeros(1, BARRIER)
    set_barrier(barriers[0], x, y, *end, thickness / 2)
    rng, steps = np.random.default_rng(seed), np.arange(0, 300, 0.05)
    start, along = complex(x, y), complex(*end) - complex(x, y)
    for _ in range(20):
        origin, ray = start + complex(*rng.uniform(-80, 80, 2)), np.exp(1j * rng.uniform(0, 2 * math.pi))
        points = origin + steps * ray - start
        shares = np.clip((points / along).real, 0, 1) if abs(along) > 1e-9 else 0
        inside = np.abs(points - shares * along) < thickness / 2
        expected = steps[inside][0] if inside.any() else 300
        found = ray_to_barrier(barriers[0], origin.real, origin.imag, ray.real, ray.imag)
        assert min(found, 300) == pytest.approx(expected, abs=0.06)


def test_robots_that_are_not_solid_pass_each_other_and_slide_along_walls():
    world = run(
        world_with([(300, 400, 0), (400, 400, 180), (700, 780, 135)], puppet(drive=1), robot={"solid": False}), 2
    )
    assert place(world, 0)[0] - place(world, 1)[0] == pytest.approx(260, abs=7)
    assert place(world, 2) == pytest.approx((700 - 180 * math.sqrt(0.5), 795), abs=4)


@pytest.mark.parametrize("edge", [(0, 400), (800, 400), (400, 0), (800, 800)], ids=str)
@pytest.mark.parametrize("enemy", [{"kind": "rover", "speed": 200}, {"kind": "brawler", "tactic": "flee"}], ids=str)
def test_an_enemy_that_is_placed_on_the_border_never_drives_out_of_the_field(edge, enemy):
    world = world_with([(400, 400, 0)], enemies=[enemy | {"at": edge}])
    for _ in range(60):
        world.tick()
        assert all(0 <= along <= 800 for along in place(world, 1))


@pytest.mark.parametrize(
    "robot",
    [
        {"speed": 150},
        {"speed": 200},
        {"speed": 300},
        {"speed": 300, "radius": 2},
        {"speed": 280, "radius": 6, "wheels": {"pickup": 5}},
    ],
    ids=str,
)
def test_solid_robots_never_pass_through_each_other_head_on(robot):
    for gap in np.linspace(400, 420, 21):
        world = run(world_with([(200, 400, 0), (200 + gap, 400, 180)], puppet(drive=1), robot=robot), 2)
        assert place(world, 1)[0] - place(world, 0)[0] == pytest.approx(2 * robot.get("radius", 5), abs=0.5)


@pytest.mark.parametrize("solid", [True, False])
def test_a_small_fast_robot_never_passes_through_a_crate(solid):
    robot, crates = {"speed": 300, "radius": 2, "solid": solid}, [{"at": [400, 400], "size": 12, "mass": 100}]
    for x in np.linspace(200, 210, 21):
        world = run(world_with([(x, 400, 0)], puppet(drive=1), robot=robot, crates=crates), 1)
        assert place(world, 1)[0] - place(world, 0)[0] == pytest.approx(8, abs=0.5)


def test_a_fast_solid_robot_keeps_its_speed():
    world = run(world_with([(100, 400, 0)], puppet(drive=1), robot={"speed": 300}), 2)
    assert place(world) == pytest.approx((700, 400))
