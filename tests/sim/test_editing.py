import math

import pytest

from game.sim.layout import Address
from game.sim.pieces import Flag, Wall
from tests.helpers import place, puppet, readings, run, world_with


def edit(world, address, piece):
    world.rearrange(world.layout.with_piece(address, piece), {})


def test_an_edit_leaves_everything_else_where_it_had_got_to():
    enemies = [{"kind": "dummy", "at": [700, 700]}, {"kind": "rover", "at": [100, 600], "to": [300, 600]}]
    world = run(world_with([(300, 400, 0)], puppet(drive=1), enemies=enemies, crates=[{"at": [340, 400]}]), 6)
    robot, _, rover, crate = (place(world, row) for row in range(4))
    edit(world, Address("enemies", 0), None)
    assert [place(world, row) for row in range(3)] == [robot, rover, crate]
    assert place(run(world, 0.5), 1)[0] < rover[0], "the rover should still be on its way back"


def test_a_removed_flag_is_no_longer_sensed():
    world = world_with([(400, 400, 0)], flags=[{"at": [500, 400]}])
    assert readings(world)["flag_nearness"] == 0.5
    edit(world, Address("flags", 0), None)
    assert not any(readings(world).values())
    edit(world, Address("flags", 0), Flag(at=(400, 700)))
    assert readings(world)["flag_nearness"] == 0.25


def test_a_wall_built_on_a_robot_pushes_it_out():
    world = world_with([(400, 401, 0)])
    edit(world, Address("walls", 0), Wall(start=(300, 400), to=(500, 400), thickness=30))
    assert place(run(world, 1))[1] == pytest.approx(420, abs=0.5)


@pytest.mark.parametrize(("motion", "longest_step"), [("jump", 300), ("drift", 300 / 30)])
def test_a_roaming_flag_visits_many_places_on_its_own_side_of_a_wall(motion, longest_step):
    flag = {"at": [400, 350], "motion": motion, "roam": 150, "every": 1}
    world = world_with([(50, 50, 0)], flags=[flag], walls=[{"from": [0, 400], "to": [800, 400]}])
    path = [run(world, 1 / 30).scene.flags[0].tolist() for _ in range(900)]
    assert len({(x // 50, y // 50) for x, y in path}) >= 10
    assert all(y < 400 and math.dist((x, y), flag["at"]) <= 150 for x, y in path)
    assert longest_step / 3 < max(map(math.dist, path, path[1:], strict=False)) <= longest_step


def test_robots_start_where_a_roaming_spawn_now_is():
    world = run(world_with([(50, 50, 0)], spawn={"at": [400, 400], "radius": 5, "motion": "jump", "roam": 300}), 1)
    world.respawn(0)
    assert math.dist(place(world), world.roster.teams[0].home.at) <= 5 < math.dist(place(world), (400, 400))
