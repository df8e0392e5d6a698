"""A sprite is a list of parts on a body of radius 1 that faces along x. Parts can roll, stride, recoil and fall off."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.art import painter as columns
from game.art.painter import Painter, Values
from game.art.palette import CLEAR, Colour
from game.sim.state import Floats

_STRIDE_LENGTH = 4.5
"""How many of its radii a walker covers while each leg swings to and fro."""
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


class Stance(NamedTuple):
    """How some units stand. Each field after `x` is a number, or an array with a value for each unit."""

    x: Floats
    y: Values
    heading: Values
    radius: Values
    travelled: Values = 0.0
    """In radii."""
    recoil: Values = 0.0
    health: Values = 1.0


class Sprite:
    def __init__(self, *parts: Part) -> None:
        self.parts = parts
        self._all = Part._make(map(np.array, zip(*parts, strict=True)))
        self._coarse = Part._make(np.asarray(values)[self._all.rolls_over == 0] for values in self._all)

    def draw(self, painter: Painter, stance: Stance, hull: ArrayLike, trim: ArrayLike, is_small: bool = False) -> None:
        """Draw the sprite for each unit. The hull's alpha fades all its parts."""
        parts, (x, y, heading, radius, travelled, recoil, health) = (
            self._coarse if is_small else self._all,
            _by_unit(stance),
        )
        span = parts.rolls_over + (parts.rolls_over == 0)
        rolled = parts.rolls_over * ((parts.cleat + _CLEAT_SPEED * travelled / span) % 1 - 0.5)
        along = parts.x + rolled - parts.recoil * recoil
        turned = heading + parts.swing * np.sin(travelled * math.tau / _STRIDE_LENGTH)
        places = x + 1j * y + radius * (along + 1j * parts.y) * np.exp(1j * turned)
        colours = _colours_of(parts, hull, trim, len(x))
        colours[..., :3] *= np.minimum(0.6 + 0.6 * health, 1)[..., None]
        colours[..., 3] *= health >= parts.lost_below
        _add(painter, parts, places, turned + parts.angle, radius, colours)

    def draw_wreck(self, painter: Painter, stance: Stance, hull: ArrayLike, trim: ArrayLike) -> None:
        """Draw the sprite charred, with its parts thrown out of place."""
        parts, (x, y, heading, radius, *_) = self._coarse, _by_unit(stance)
        numbers = np.arange(np.size(parts.x))
        chance = np.round(x + y) + 2.4 * numbers
        thrown = 0.75 * numbers / len(numbers) * np.exp(1j * chance)
        places = x + 1j * y + radius * (parts.x + 1j * parts.y + thrown) * np.exp(1j * heading)
        colours = _colours_of(parts, hull, trim, len(x))
        colours[..., :3] = 0.07 + 0.13 * colours[..., :3] + 0.13 * colours[..., :3].mean(axis=2, keepdims=True)
        _add(painter, parts, places, heading + parts.angle + 0.6 * np.sin(3 * chance), 0.9 * radius, colours)


def _by_unit(stance: Stance) -> list[Floats]:
    """Return each field as a column, which broadcasts against the parts."""
    return [np.reshape(values, (-1, 1)) for values in stance]


def _colours_of(parts: Part, hull: ArrayLike, trim: ArrayLike, units: int) -> Floats:
    hulls, trims = np.reshape(hull, (-1, 1, 4)), np.reshape(trim, (-1, 1, 4))
    colours = np.empty((units, np.size(parts.x), 4))
    colours[:] = parts.colour + hulls * np.reshape(parts.hull, (-1, 1)) + trims * np.reshape(parts.trim, (-1, 1))
    colours[..., 3] = hulls[..., 3]
    return colours


def _add(painter: Painter, parts: Part, places: Values, angles: Values, radius: Floats, colours: Floats) -> None:
    shapes = np.zeros((*places.shape, len(columns.COLUMNS)), np.float32)
    shapes[..., columns.X], shapes[..., columns.Y], shapes[..., columns.ANGLE] = places.real, places.imag, angles
    shapes[..., columns.HALF_LENGTH], shapes[..., columns.HALF_WIDTH] = (
        parts.half_length * radius,
        parts.half_width * radius,
    )
    shapes[..., columns.CORNER], shapes[..., columns.WEDGE] = parts.corner * radius, parts.wedge
    shapes[..., columns.RED : columns.ALPHA + 1], shapes[..., columns.RELIEF] = colours, parts.relief
    painter.add(shapes.reshape(-1, len(columns.COLUMNS)))
