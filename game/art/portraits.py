"""A robot by itself, for a panel."""

import math

import numpy as np

from game.art import palette, sprites
from game.art.camera import Bounds
from game.art.emblems import Livery
from game.art.painter import Painter
from game.art.raster import Canvas, Picture
from game.art.sprite import stances_of
from game.sim.chassis import Chassis

_REACH = {"marksman": (2.15, -0.55), "scout": (1.8, -0.25)}
"""How much of its surroundings a portrait shows, in radii, and how far back the robot stands."""


def portrait(robot_class: str, livery: Livery, side: int) -> Picture:
    """Return a picture that is `side` pixels wide, with its top row first. An enemy faces the other way."""
    (reach, back), painter = _REACH.get(robot_class, (1.85, -0.1)), Painter()
    heading = math.pi - 0.7 if livery.is_enemy else 0.7
    stances = stances_of(np.array([back * math.cos(heading)]), back * math.sin(heading), heading, 1)
    painter.boxes(0, 0, reach, reach, palette.EDGE, corner=reach / 6, relief=0.6)
    sprites.of_robot(Chassis(), robot_class).draw(painter, stances, np.array([livery.hull]), np.array([livery.trim]))
    canvas = Canvas(side, side, Bounds(-reach, -reach, reach, reach))
    canvas.draw(painter.take())
    return canvas.picture()[::-1]
