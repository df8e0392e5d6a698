"""A script in place of the player's hands, for checking missions. It only has keys: each control is -1, 0 or 1."""

import cmath
from collections.abc import Callable

import numpy as np

from game.modes.training.studio import Studio
from game.sim.definition import Point
from game.sim.level import Level
from game.sim.recording import Recording
from game.sim.state import to_ticks
from game.sim.world import World

Script = Callable[[World], tuple[float, float]]
"""Gives drive and turn."""


def record(level: Level, script: Script, seconds: float, seed: int) -> Recording:
    studio, takes = Studio(level, (), seed, driver="script"), []
    for _ in range(to_ticks(seconds)):
        takes.append(studio.tick(*script(studio.drill.world), 0))
    return tuple(filter(None, (*takes, studio.cut())))


def steer_for(world: World, place: complex) -> tuple[float, float]:
    """The angle to it, and the key that a person would hold."""
    body = world.scene.bodies[0]
    angle = cmath.phase((place - complex(body["x"], body["y"])) / cmath.rect(1, body["heading"]))
    return angle, float(np.sign(angle) * (abs(angle) > 0.12))


def by_way_of(*places: Point) -> Script:
    """Drives to each place in turn, and stops at the last."""
    waiting: list[complex] = []

    def script(world: World) -> tuple[float, float]:
        body = world.scene.bodies[0]
        if body["age"] == 0:
            waiting[:] = [complex(*place) for place in places]
        if waiting and abs(waiting[0] - complex(body["x"], body["y"])) < 20:
            del waiting[0]
        if not waiting:
            return 0, 0
        angle, turn = steer_for(world, waiting[0])
        return float(abs(angle) < 1), turn

    return script
