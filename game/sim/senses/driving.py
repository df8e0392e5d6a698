"""Senses for going fast."""

import math

from game.sim.geometry import cast_rays, in_frame
from game.sim.senses.registry import sense
from game.sim.state import Floats, Scene

LONG_RAY_LENGTH = 220.0
LONG_RAYS = {"far_left": 70, "left": 30, "near_left": 8, "near_right": -8, "right": -30, "far_right": -70}
"""The angle of each long ray, in degrees to the left of the heading."""
_DIRECTIONS = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in LONG_RAYS.values())


@sense(
    "Long rays", "Six long feelers, mostly ahead, that tell how close a wall is.", (f"long_{ray}" for ray in LONG_RAYS)
)
def long_rays(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        cast_rays(_DIRECTIONS, scene.barriers, scene.bodies[unit], readings[unit, column:], LONG_RAY_LENGTH)


@sense("Own speed", "How fast it goes forward, and how fast it slides to the left.", ["speed", "slide_side"])
def own_speed(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body = scene.bodies[unit]
        forward, left = in_frame(body["vx"], body["vy"], body["ahead_x"], body["ahead_y"])
        readings[unit, column], readings[unit, column + 1] = forward / 150, left / 150
