"""A scripted driver, for verifying missions. Like a player with a keyboard, it sets each control to -1, 0 or 1."""

import cmath
from collections.abc import Callable

import numpy as np

from game.files.library import squad_teams
from game.model.level import Level, Task
from game.model.recording import Recording
from game.play import commands
from game.play.training.demo_recorder import DemoRecorder
from game.sim.definition import Point
from game.sim.state import to_ticks
from game.sim.world import World

type DriverScript = Callable[[World], tuple[float, float]]
"""Returns the drive and turn controls for the present tick."""


def record(task: Task, script: DriverScript, seconds: float, seed: int) -> Recording:
    recorder = DemoRecorder(task, (), seed, squad_teams(Level.of(task)), driver="script")
    for _ in range(to_ticks(seconds)):
        recorder.submit(commands.Steer(*script(recorder.environment.world), 0))
        recorder.advance()
    recorder.submit("keep take")
    return recorder.takes


def steer_for(world: World, place: complex) -> tuple[float, float]:
    """Return the angle to a place, and the turn control that a player would hold to reach it."""
    body = world.scene.bodies[0]
    angle = cmath.phase((place - complex(body["x"], body["y"])) / cmath.rect(1, body["heading"]))
    return angle, float(np.sign(angle) * (abs(angle) > 0.12))


def through_waypoints(*places: Point) -> DriverScript:
    """Return a script that drives to each place in turn, and stops at the last."""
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
