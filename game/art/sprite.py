"""A sprite is a list of parts on a body of radius 1 that faces along x. Parts can roll, stride, recoil and fall off."""

import math
from typing import NamedTuple

import numpy as np

from game.art.painter import (
    ALPHA,
    ANGLE,
    CORNER,
    EDGE,
    HALF_LENGTH,
    HALF_WIDTH,
    RED,
    RELIEF,
    WEDGE,
    Painter,
    Shapes,
    Values,
    X,
    Y,
    compiled,
)
from game.art.palette import CLEAR, Colour
from game.sim.state import Floats, Records, record

_STRIDE_LENGTH = 4.5
"""How many of its radii a walker covers while each leg swings to and fro."""
_SMALL_RELIEF = 0.3
"""In a small view, outlines would leave little of a unit's colours."""
_CLEAT_SPEED = 0.22
"""At their true speed, cleats would move too far in a frame for the eye to follow."""


class Part(NamedTuple):
    x: float
    y: float
    half_length: float
    half_width: float
    corner: float
    colour: Colour = CLEAR
    hull: float = 0.0
    """How much of the unit's main colour is added to `colour`."""
    trim: float = 0.0
    """The same for its second colour."""
    angle: float = 0.0
    wedge: float = math.pi
    relief: float = 1.0
    rolls_over: float = 0.0
    """The length of track along which it travels as the unit drives. Such parts are left out of small views."""
    cleat: float = 0.0
    """How far along that it starts, from 0 to 1."""
    swing: float = 0.0
    """The angle by which it swings round the body's centre as the unit walks."""
    recoil: float = 0.0
    lost_below: float = 0.0
    """The share of its health at which the unit loses this part."""


STANCE = record("x y heading radius travelled recoil health")
"""How a unit stands. `travelled` is in radii, and `recoil` and `health` are from 0 to 1."""
_PART = np.dtype([(name, np.float64, 4) if name == "colour" else (name, np.float64) for name in Part._fields])


def stances_of(x: Floats, y: Values, heading: Values, radius: Values) -> Records:
    """Return the stances of units that are whole, and at rest."""
    stances = np.zeros(len(x), STANCE)
    stances["x"], stances["y"], stances["heading"], stances["radius"], stances["health"] = x, y, heading, radius, 1
    return stances


class Sprite:
    def __init__(self, *parts: Part) -> None:
        self._parts = np.array([tuple(part) for part in parts], _PART)
        self._coarse = self._parts[self._parts["rolls_over"] == 0]
        self._small = self._coarse.copy()
        self._small["relief"] *= _SMALL_RELIEF

    def draw(self, painter: Painter, stances: Records, hulls: Floats, trims: Floats, is_small: bool = False) -> None:
        """Draw the sprite for each unit. A hull's alpha fades all its parts."""
        parts = self._small if is_small else self._parts
        _pose_parts(parts, stances, hulls, trims, False, painter.new_rows(len(stances) * len(parts)))

    def draw_wrecks(self, painter: Painter, stances: Records, hulls: Floats, trims: Floats) -> None:
        """Draw the sprite charred, with its parts thrown out of place."""
        _pose_parts(self._coarse, stances, hulls, trims, True, painter.new_rows(len(stances) * len(self._coarse)))


@compiled
def _pose_parts(
    parts: Records, stances: Records, hulls: Floats, trims: Floats, is_wrecked: bool, shapes: Shapes
) -> None:
    for unit, stance in enumerate(stances):
        radius, stride = stance["radius"], math.sin(stance["travelled"] * math.tau / _STRIDE_LENGTH)
        for number, part in enumerate(parts):
            x, y = part["x"] - part["recoil"] * stance["recoil"], part["y"]
            heading, angle = stance["heading"] + part["swing"] * stride, part["angle"]
            if part["rolls_over"]:
                x += part["rolls_over"] * (
                    (part["cleat"] + _CLEAT_SPEED * stance["travelled"] / part["rolls_over"]) % 1 - 0.5
                )
            if is_wrecked:
                chance, thrown = stance["heading"] + 2.4 * number, 0.75 * number / len(parts)
                x, y, angle = (
                    x + thrown * math.cos(chance),
                    y + thrown * math.sin(chance),
                    angle + 0.6 * math.sin(3 * chance),
                )
            shape, cos, sin = shapes[unit * len(parts) + number], radius * math.cos(heading), radius * math.sin(heading)
            shape[X], shape[Y], shape[ANGLE] = (
                stance["x"] + x * cos - y * sin,
                stance["y"] + x * sin + y * cos,
                heading + angle,
            )
            shape[HALF_LENGTH], shape[HALF_WIDTH] = part["half_length"] * radius, part["half_width"] * radius
            shape[CORNER], shape[EDGE], shape[WEDGE], shape[RELIEF] = (
                part["corner"] * radius,
                0,
                part["wedge"],
                part["relief"],
            )
            for channel in range(3):
                level = (
                    part["colour"][channel] + part["hull"] * hulls[unit, channel] + part["trim"] * trims[unit, channel]
                )
                shape[RED + channel] = (
                    0.19 + 0.2 * level if is_wrecked else level * min(0.7 + 0.5 * stance["health"], 1)
                )
            shape[ALPHA] = hulls[unit, 3] * (stance["health"] >= part["lost_below"])
