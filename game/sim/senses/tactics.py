"""Senses for fighting with and against the classes of robot."""

import math

from game.sim.classes import CLASSES
from game.sim.geometry import seen_from, write_bearing
from game.sim.jit import kernel
from game.sim.senses.registry import bearing_inputs, sense
from game.sim.state import NOBODY, Floats, Scene

_SPECIAL_CLASSES = list(CLASSES)[1:]
_CLASS_COUNT = len(_SPECIAL_CLASSES)


@sense(
    "Enemy class",
    "Which class the nearest enemy is, unless it is a rifleman.",
    (f"enemy_is_{name}" for name in _SPECIAL_CLASSES),
    needs="enemies",
)
def enemy_class(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        enemy = scene.sights[unit]["enemy"]
        for index in range(_CLASS_COUNT):
            readings[unit, column + index] = enemy != NOBODY and scene.arms[enemy]["robot_class"] == index + 1


@sense(
    "Enemy facing",
    "Where the robot is as the nearest enemy sees it: in front, at a side or behind.",
    ["enemy_facing_sin", "enemy_facing_cos"],
    needs="enemies",
)
def enemy_facing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight = scene.bodies[unit], scene.sights[unit]
        ahead, left = seen_from(scene.bodies[sight["enemy"]], body["x"], body["y"])
        scale = 1 / sight["enemy_distance"] if sight["enemy_distance"] > 1e-9 else 0.0
        readings[unit, column], readings[unit, column + 1] = left * scale, ahead * scale


@sense("Reload", "The share of its gun's reloading time that is left.", ["reloading"], needs="enemies")
def reload(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        readings[unit, column] = scene.arms[unit]["reloading"] / scene.arms[unit]["cooldown"]


@sense("Shells", "Where the nearest enemy shell will land, and how near.", bearing_inputs("shell"), needs="enemies")
def shells(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight, x, y, least = scene.bodies[unit], scene.sights[unit], 0.0, 0.0, math.inf
        for arms in scene.arms[sight["enemies_start"] : sight["enemies_end"] * body["alive"]]:
            if arms["shell_lands_in"]:
                squared = (arms["shell_x"] - body["x"]) ** 2 + (arms["shell_y"] - body["y"]) ** 2
                if squared < least:
                    x, y, least = arms["shell_x"], arms["shell_y"], squared
        write_bearing(readings[unit, column:], body, x, y, math.sqrt(least))


@kernel
def _sense_friend(scene: Scene, unit: int, inputs: Floats, must_signal: bool) -> None:
    body, sight, nearest, least = scene.bodies[unit], scene.sights[unit], unit, math.inf
    for other in range(sight["friends_start"], sight["friends_end"] * body["alive"]):
        friend = scene.bodies[other]
        squared = (friend["x"] - body["x"]) ** 2 + (friend["y"] - body["y"]) ** 2
        counts = friend["alive"] & (other != unit) & (scene.arms[other]["signalling"] >= must_signal)
        if counts & (squared < least):
            nearest, least = other, squared
    write_bearing(inputs, body, scene.bodies[nearest]["x"], scene.bodies[nearest]["y"], math.sqrt(least))


@sense("Nearest friend", "Which way the nearest team-mate is, and how near.", bearing_inputs("friend"))
def nearest_friend(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        _sense_friend(scene, unit, readings[unit, column:], False)


@sense(
    "Signal",
    "Gives brains a signal to send, and tells which way the nearest team-mate that sends it is, and how near.",
    bearing_inputs("signal"),
)
def signal(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        _sense_friend(scene, unit, readings[unit, column:], True)
