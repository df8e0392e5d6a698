"""What each kind of unit looks like, as parts on a body of radius 1 that faces along x."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.sim.chassis import Chassis
from game.sim.classes import RIFLEMAN
from game.sim.state import Floats
from game.ui import palette
from game.ui.graphics.painter import Painter
from game.ui.palette import Colour


class Part(NamedTuple):
    x: float
    y: float
    half_length: float
    half_width: float
    corner: float
    colour: Colour | float
    """A fixed colour, or a brightness by which the unit's colour is multiplied."""
    angle: float = 0.0
    wedge: float = math.pi


def _disc(radius: float, colour: Colour | float, x: float = 0.0) -> Part:
    return Part(x, 0, radius, radius, radius, colour)


_DARK, _PALE = palette.WELL, palette.TEXT
_TRACKS = Part(-0.05, 0, 0.92, 1.1, 0.25, _DARK)
_TREADS = Part(-0.05, 0, 0.8, 0.98, 0.15, palette.STEEL_DARK)
_BARREL = Part(0.8, 0, 0.8, 0.2, 0.08, _PALE)

type Sprite = tuple[Part, ...]

ROBOT: Sprite = (_TRACKS, _TREADS, Part(0, 0, 1.0, 0.8, 0.7, 1.0), _BARREL, _disc(0.42, 0.6))
UNARMED_ROBOT: Sprite = (_TRACKS, _TREADS, Part(0, 0, 1.0, 0.8, 0.7, 1.0), Part(0.5, 0, 0.17, 0.45, 0.15, _DARK))
RED_ROBOT: Sprite = (_TRACKS, Part(0, 0, 0.85, 0.9, 0.08, 1.0), _BARREL, Part(0, 0, 0.4, 0.4, 0, 0.35, math.pi / 4))
WRECK: Sprite = (
    Part(-0.1, 0.1, 0.85, 0.8, 0.3, 0.3, angle=0.3),
    Part(0.5, -0.6, 0.6, 0.16, 0.05, 0.45, angle=-0.7),
    _disc(0.4, 0.1, x=-0.1),
)

_GUN = Part(0.85, 0, 0.75, 0.16, 0.05, _PALE)
_ENEMIES: dict[str, Sprite] = {
    "dummy": (_disc(1.08, _DARK), _disc(0.95, 1.0), _disc(0.62, _PALE), _disc(0.3, 1.0)),
    "rover": (_TRACKS, Part(0, 0, 0.98, 0.68, 0.4, 1.0), _disc(0.42, _PALE, x=0.15), _disc(0.2, 1.0, x=0.15)),
    "turret": (
        _disc(1.08, _DARK),
        _disc(0.95, palette.STEEL_DARK),
        _GUN,
        Part(-0.05, 0, 0.62, 0.56, 0.25, 1.0),
        _disc(0.22, 0.4),
    ),
    "hunter": (_TRACKS, Part(0, 0, 0.74, 0.74, 0.1, 1.0, angle=math.pi / 4), _GUN, _disc(0.34, _DARK)),
    "brawler": (
        *(Part(0, 0, 0.88, 0.88, 0.05, 0.7, angle=turn * math.pi / 6) for turn in range(3)),
        _disc(0.9, 1.0),
        Part(0.42, 0, 0.16, 0.45, 0.15, _DARK),
    ),
    "player": (_disc(1.25, _PALE), _disc(1.1, _DARK), _disc(0.9, 1.0), _GUN, _disc(0.38, _PALE)),
}


CAR: Sprite = (
    *(Part(x, 0, 0.36, 1.0, 0.15, palette.STEEL_DARK) for x in (-0.8, 0.8)),
    Part(0, 0, 1.45, 0.72, 0.5, 1.0),
    Part(0.1, 0, 0.55, 0.52, 0.3, _DARK),
    Part(-0.12, 0, 0.36, 0.5, 0.15, 0.8),
    Part(-1.35, 0, 0.16, 0.9, 0.05, 0.6),
)


_CLASSES: dict[str, Sprite] = {
    "scout": (
        *(Part(-0.5, side, 0.42, 0.24, 0.15, palette.STEEL_DARK) for side in (-0.8, 0.8)),
        Part(1.7, 0, 2.7, 2.7, 2.7, 1.0, angle=math.pi, wedge=0.36),
        _disc(0.32, _PALE, x=-0.2),
    ),
    "heavy": (
        Part(-0.1, 0, 0.95, 1.08, 0.1, _DARK),
        Part(-0.1, 0, 0.82, 0.8, 0.1, 1.0),
        Part(0.85, 0, 0.2, 1.15, 0.15, palette.STEEL),
        *(Part(0.75, side, 0.7, 0.12, 0.04, _PALE) for side in (-0.26, 0.26)),
        Part(-0.15, 0, 0.42, 0.48, 0.1, 0.55),
    ),
    "marksman": (
        Part(-0.2, 0, 0.85, 0.85, 0.1, _DARK, angle=math.pi / 4),
        Part(-0.2, 0, 0.68, 0.68, 0.1, 1.0, angle=math.pi / 4),
        Part(1.4, 0, 1.6, 0.13, 0.05, _PALE),
        Part(2.85, 0, 0.2, 0.24, 0.05, 1.0),
    ),
    "mortar": (
        *(Part(0, 0, 1.35, 0.2, 0.1, palette.STEEL_DARK, angle=slant) for slant in (-math.pi / 4, math.pi / 4)),
        _disc(0.92, 1.0),
        _disc(0.6, _PALE, x=0.2),
        _disc(0.42, _DARK, x=0.25),
    ),
}


def of_robot(chassis: Chassis, blue: bool, robot_class: str = RIFLEMAN) -> Sprite:
    if chassis.wheels:
        return CAR
    if robot_class != RIFLEMAN:
        return _CLASSES[robot_class]
    return RED_ROBOT if not blue else ROBOT if chassis.gun.range else UNARMED_ROBOT


def of_enemy(kind: str) -> Sprite:
    return _ENEMIES[kind]


def draw(
    painter: Painter, sprite: Sprite, x: Floats, y: Floats, heading: Floats, radius: Floats, tint: ArrayLike
) -> None:
    """Draw a sprite at each of many places. The tint's alpha fades all its parts."""
    cos, sin, tints = np.cos(heading) * radius, np.sin(heading) * radius, np.asarray(tint)
    for part in sprite:
        if isinstance(part.colour, tuple):
            colour = tints * (0, 0, 0, 1) + palette.faded(part.colour, 0)
        else:
            colour = tints * (part.colour, part.colour, part.colour, 1)
        centre = x + part.x * cos - part.y * sin, y + part.x * sin + part.y * cos
        half_size = part.half_length * radius, part.half_width * radius
        painter.boxes(*centre, *half_size, colour, heading + part.angle, part.corner * radius, wedge=part.wedge)
