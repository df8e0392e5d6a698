"""Scripted drivers that stand in for a person. They see the whole field, and have keys: each control is -1, 0 or 1."""

import cmath
from collections.abc import Callable, Sequence

import numpy as np

from game.modes.studio import Studio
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


def _steer_for(world: World, place: complex) -> tuple[float, float]:
    """The angle to it, and the key that a person would hold."""
    body = world.scene.bodies[0]
    angle = cmath.phase((place - complex(body["x"], body["y"])) / cmath.rect(1, body["heading"]))
    return angle, float(np.sign(angle) * (abs(angle) > 0.12))


def by_way_of(*places: complex) -> Script:
    """Drives to each place in turn, and stops at the last."""
    waiting: list[complex] = []

    def script(world: World) -> tuple[float, float]:
        body = world.scene.bodies[0]
        if body["age"] == 0:
            waiting[:] = places
        if waiting and abs(waiting[0] - complex(body["x"], body["y"])) < 20:
            del waiting[0]
        if not waiting:
            return 0, 0
        angle, turn = _steer_for(world, waiting[0])
        return float(abs(angle) < 1), turn

    return script


def racer(top_speed: float, cornering: float, cuts: float) -> Script:
    """`cornering` is the sideways pull that it dares, and `cuts` how many units ahead it aims."""

    def script(world: World) -> tuple[float, float]:
        assert world.layout.track is not None
        road, body, station = world.layout.track.road, world.scene.bodies[0], world.scene.sights[0]["station"]
        speed = float(np.hypot(body["vx"], body["vy"]))
        coming: Sequence[int] = range(station, station + 4 + int(speed / 2.5 / road.spacing))
        bend = np.abs(road.curvature.take(coming, mode="wrap")).mean()
        wanted = min(top_speed, float(np.sqrt(cornering / max(bend, 1e-6))))
        _, turn = _steer_for(world, road.centre[(station + int(cuts / road.spacing)) % len(road.centre)])
        return 1 if speed < wanted else 0 if speed < 1.15 * wanted else -1, turn

    return script


CAUTIOUS, RECKLESS = racer(105, 110, 40), racer(280, 420, 72)
THROUGH_THE_MAZE = 630 + 195j, 625 + 255j, 410 + 360j, 400 + 420j, 580 + 535j, 575 + 595j, 400 + 700j
