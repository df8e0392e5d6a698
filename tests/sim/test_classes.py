"""What sets each class apart, and the senses that go with classes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files.library import LEVELS
from game.model.team import Lineup
from game.sim.chassis import put
from game.sim.classes import CLASSES, Deployment
from game.sim.senses import SENSES
from game.sim.world import World
from neat import BIAS, Genome, Link
from neat.genome import Gene
from tests.helpers import level, puppet, readings, run

FIRING = puppet(fire=1)


def facing(blue, red, **keys):
    """Two sides of (class, brain, x, y, degrees)."""
    sides = [
        Lineup([own[1] for own in side], tuple(SENSES), None, [Deployment(own[0]) for own in side]).controller()
        for side in (blue, red)
    ]
    world = World(level(red_spawn={"at": [700, 700]}, **keys).first_task, np.random.default_rng(0), sides)
    for row, (*_, x, y, degrees) in enumerate([*blue, *red]):
        put(world.scene.bodies, row, float(x), float(y), float(np.radians(degrees)))
    return world


def lost(world):
    return (world.scene.arms["full_health"] - world.scene.arms["health"]).tolist()


@pytest.mark.parametrize("path", LEVELS.shipped(), ids=lambda path: path.stem)
def test_a_rifleman_is_the_levels_own_robot(path):
    robot = LEVELS.read(path).first_task.robot
    assert CLASSES["rifleman"].chassis(robot) == robot


@pytest.mark.parametrize(
    ("shooter", "degrees", "share"),
    [("rifleman", 180, 0.3), ("rifleman", 130, 0.3), ("rifleman", 110, 1), ("rifleman", 0, 1), ("marksman", 180, 1)],
)
def test_armour_stops_rifle_fire_from_the_front_only(shooter, degrees, share):
    def damage(target):
        return lost(run(facing([(shooter, FIRING, 300, 400, 0)], [(target, puppet(), 400, 400, degrees)]), 0.2))[1]

    assert damage("heavy") == pytest.approx(share * damage("rifleman"))
    assert damage("heavy") > 0


@pytest.mark.parametrize(("robot_class", "hits"), [("scout", [60]), ("rifleman", [60, 190]), ("marksman", [190, 330])])
def test_each_class_has_its_range(robot_class, hits):
    worlds = {
        gap: facing([(robot_class, FIRING, 100, 400, 0)], [("heavy", puppet(), 100 + gap, 400, 0)])
        for gap in (60, 190, 330, 400)
    }
    assert [gap for gap, world in worlds.items() if lost(run(world, 0.2))[1]] == hits


def test_a_shell_flies_over_walls_and_cover_and_hurts_every_enemy_near_where_it_lands():
    enemies = [("heavy", puppet(), 400, y, 180) for y in (400, 420, 450)]
    obstacles = {"walls": [{"from": [250, 0], "to": [250, 800]}], "sandbags": [{"from": [380, 300], "to": [380, 500]}]}
    world = facing([("mortar", FIRING, 100, 400, 0), ("scout", puppet(), 400, 380, 0)], enemies, **obstacles)
    assert not any(lost(run(world, 1)))
    assert lost(run(world, 0.2)) == pytest.approx([0, 0, 7, 7 * (1 - 0.5 * 20 / 42), 0])
    assert world.scene.arms[0][["shots", "hits"]].tolist() == (1, 1)


def test_a_shell_is_sensed_and_can_be_dodged():
    world = facing([("rifleman", puppet(drive=1), 400, 400, 90)], [("mortar", FIRING, 100, 400, 0)])
    assert readings(world)["shell_nearness"] == 0
    sensed = readings(run(world, 1))
    assert (sensed["shell_bearing_cos"], sensed["shell_nearness"]) == pytest.approx((-1, 100 / 190), abs=0.02)
    assert (lost(run(world, 1))[0], world.scene.arms["shots"][1]) == (0, 1)


def test_a_mortar_cannot_aim_at_what_is_close():
    assert (
        run(facing([("mortar", FIRING, 330, 400, 0)], [("scout", puppet(), 400, 400, 0)]), 2).scene.arms["shots"][0]
        == 0
    )


@pytest.mark.parametrize("enemy", CLASSES)
def test_the_nearest_enemys_class_and_facing_are_sensed(enemy):
    sensed = readings(facing([("rifleman", puppet(), 300, 400, 0)], [(enemy, puppet(), 400, 400, 90)]))
    assert [name for name in CLASSES if sensed.get(f"enemy_is_{name}")] == [enemy] * (enemy != "rifleman")
    assert (sensed["enemy_facing_sin"], sensed["enemy_facing_cos"]) == pytest.approx((1, 0), abs=1e-9)


def test_reloading_is_sensed():
    world = facing([("marksman", FIRING, 100, 400, 0)], [("heavy", puppet(), 400, 400, 0)])
    assert [readings(run(world, seconds))["reloading"] for seconds in (0, 1)] == pytest.approx([0, 0.5], abs=0.03)


def test_a_signal_reaches_team_mates_only():
    sender = Genome.from_genes([Gene(Link(BIAS, "signal"), 3.0)])
    blue = [("rifleman", puppet(), 300, 400, 0), ("rifleman", puppet(), 320, 400, 0), ("rifleman", sender, 300, 500, 0)]
    world = run(facing(blue, [("rifleman", puppet(), 300, 530, 0)]), 0.1)
    listener, own, enemy = (readings(world, row) for row in (0, 2, 3))
    assert (listener["signal_bearing_sin"], listener["signal_nearness"]) == pytest.approx((1, 0.5))
    assert (listener["friend_bearing_cos"], listener["friend_nearness"]) == pytest.approx((1, 100 / 120))
    assert own["signal_nearness"] == enemy["signal_nearness"] == 0


@given(st.floats(-1, 1), st.floats(-1, 1), st.sampled_from(list(CLASSES)), st.integers(1, 20))
def test_a_placed_platoon_starts_inside_the_spawn_and_red_is_blue_turned_round(forward, left, robot_class, robots):
    task, centres = LEVELS.named("no-mans-land").first_task, []
    lineup = Lineup([puppet()] * robots, (), None, [Deployment(robot_class, (forward, left), robots)] * robots)
    world = World(task, np.random.default_rng(0), [lineup.controller(), lineup.controller()])
    for team in world.roster.teams:
        offsets = (world.scene.bodies["x"] + 1j * world.scene.bodies["y"])[team.rows] - complex(*team.piece.at)
        assert abs(offsets).max() <= task.spawn.radius + 1e-6
        centres.append(offsets.mean())
    wanted = complex(forward, left) / max(abs(complex(forward, left)), 1) * 125
    assert abs(centres[0] - wanted) < 45
    assert abs(centres[1] + wanted) < 45
