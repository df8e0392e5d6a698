"""Nothing of one life reaches the next, and an edit disturbs only what it touches."""

import numpy as np
import pytest

from game.files.library import LEVELS
from game.model.team import Team
from game.sim.chassis import put
from game.sim.pieces import Flag, Pillar
from game.sim.senses import INPUTS, SENSES
from game.sim.world import World
from tests.helpers import place, puppet, run, world_with

TURRET = {"kind": "turret", "at": [400, 500], "mode": "track", "arc": 360, "turn_rate": 360, "cooldown": 0.03}
FAR_PILLAR = Pillar(at=(780, 20), radius=5)


def add(world, piece):
    world.rearrange(world.layout.with_piece(world.layout.address_for(piece), piece), {})


def test_a_reborn_robot_does_not_feel_the_blows_of_its_last_life():
    world = world_with([(400, 400, 90)], puppet(fire=1), ["blows"], enemies=[TURRET], robot={"gun": {"cooldown": 0.03}})
    while world.scene.bodies["alive"][0]:
        world.tick()
    assert world.scene.arms["taken"][0] > 0 < world.scene.arms["dealt"][0]
    world.respawn(0)
    assert not run(world, 1 / 30).readings[0].any()


@pytest.mark.parametrize("robot", [{}, {"speed": 280, "solid": False, "wheels": {}}], ids=["robot", "car"])
def test_a_new_life_runs_the_same_however_the_last_one_ended(robot):
    def path_after(seconds):
        world = run(world_with([(760, 400, 0)], puppet(drive=1), robot=robot), seconds)
        world.respawn(0)
        put(world.scene.bodies, 0, 100.0, 100.0, 0.0)
        return [place(run(world, 1 / 30)) for _ in range(5)]

    for ticks in range(1, 30):  # on the way to the border, hitting it, and leaning on it
        assert path_after(ticks / 30) == path_after(0)


@pytest.mark.parametrize("jamming", [{"delay": 8}, {"blackouts": 0.5}, {"delay": 3, "noise": 0.2}], ids=str)
def test_an_edit_elsewhere_changes_nothing_that_jammed_robots_sense_or_do(jamming):
    def history(edits):
        brain = Team.random("", 3, 10).genomes()[0]
        world, rows = world_with([(300, 300, 0)], brain, flags=[{"at": [100, 700]}], jamming=jamming), []
        for _ in range(60):
            for _ in range(edits):
                add(world, FAR_PILLAR)
            rows.append((*run(world, 1 / 30).readings[0], *place(world)))
        return np.array(rows)

    assert history(edits=2) == pytest.approx(history(edits=0))


def test_a_new_flag_is_sensed_as_late_as_everything_else():
    world = run(world_with([(400, 400, 0)], senses=list(SENSES), jamming={"delay": 5}), 1)
    add(world, Flag(at=(500, 400)))
    nearness = [run(world, 1 / 30).readings[0, INPUTS.index("flag_nearness")] for _ in range(7)]
    assert nearness == [0] * 5 + [0.5] * 2


def test_an_edit_does_not_bring_a_destroyed_enemy_back_early():
    world = world_with([(400, 400, 90)], puppet(fire=1), enemies=[{"kind": "dummy", "at": [400, 430], "health": 1}])
    run(world, 0.5)
    add(world, FAR_PILLAR)
    ticks_gone = 15
    while not world.scene.arms["hits"][0] > 1:
        world.tick()
        ticks_gone += 1
    assert ticks_gone == 61


def test_an_edit_does_not_revive_the_fallen_of_a_bout():
    world = World(
        LEVELS.named("ramming").first_task, np.random.default_rng(0), [Team.random("", 0, 10).lineup().controller(4)]
    )
    world.withdraw(1)
    add(world, FAR_PILLAR)
    assert world.scene.bodies["alive"][:4].tolist() == [True, False, True, True]
