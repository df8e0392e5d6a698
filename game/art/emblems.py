"""A squad's emblem and colours."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from game.art import palette
from game.art.camera import Bounds
from game.art.painter import ALPHA, CORNER, EDGE, HALF_LENGTH, HALF_WIDTH, RED, Painter, Shapes, X, Y
from game.art.raster import Canvas, Picture
from game.model.insignia import Insignia

_INK = palette.WHITE
_UP, _DOWN = math.pi / 2, -math.pi / 2


def _stroke(painter: Painter, radius: float, *points: complex) -> None:
    starts, ends = np.array(points[:-1]), np.array(points[1:])
    painter.lines(starts.real, starts.imag, ends.real, ends.imag, radius, _INK)


def _spikes(painter: Painter, count: int, reach: float, half_angle: float) -> None:
    """Draw points that stand out from the centre, the first of them upward."""
    angles = _UP + np.arange(count) * math.tau / count
    painter.discs(reach * np.cos(angles), reach * np.sin(angles), reach, _INK, angle=angles + math.pi, wedge=half_angle)


def _chevrons(painter: Painter) -> None:
    for y in (0.42j, -0.12j):
        _stroke(painter, 0.12, y - 0.46 - 0.36j, y, y + 0.46 - 0.36j)


def _star(painter: Painter) -> None:
    _spikes(painter, 5, 0.7, 0.32)


def _bolt(painter: Painter) -> None:
    painter.discs(0.24, 0.7, 0.86, _INK, angle=_DOWN - 0.46, wedge=0.24)
    painter.discs(-0.24, -0.7, 0.86, _INK, angle=_UP - 0.46, wedge=0.24)


def _crown(painter: Painter) -> None:
    painter.discs(
        np.array([-0.5, 0, 0.5]),
        np.array([0.36, 0.56, 0.36]),
        0.76,
        _INK,
        angle=_DOWN + np.array([0.32, 0, -0.32]),
        wedge=0.3,
    )
    painter.boxes(0, -0.33, 0.46, 0.14, _INK, corner=0.04)


def _gear(painter: Painter) -> None:
    angles = np.arange(8) * math.tau / 8
    painter.boxes(0.52 * np.cos(angles), 0.52 * np.sin(angles), 0.14, 0.11, _INK, angles)
    painter.discs(0, 0, 0.48, _INK, ring=0.25)


def _sight(painter: Painter) -> None:
    painter.discs(0, 0, 0.5, _INK, ring=0.13)
    painter.discs(0, 0, 0.11, _INK)
    for side in (1, 1j, -1, -1j):
        _stroke(painter, 0.06, 0.3 * side, 0.64 * side)


def _trident(painter: Painter) -> None:
    _stroke(painter, 0.08, -0.6j, 0.45j)
    painter.discs(0, 0.2, 0.48, _INK, ring=0.16, angle=_DOWN, wedge=math.pi / 2)
    painter.discs(np.array([-0.4, 0, 0.4]), np.array([0.52, 0.74, 0.52]), 0.36, _INK, angle=_DOWN, wedge=0.42)


def _wings(painter: Painter) -> None:
    for side in (-1, 1):
        for feather in range(3):
            _stroke(
                painter,
                0.07,
                0.14 * side + (0.08 - 0.22 * feather) * 1j,
                (0.62 - 0.1 * feather) * side + (0.34 - 0.27 * feather) * 1j,
            )


def _neuron(painter: Painter) -> None:
    ends = 0.5 * np.exp(1j * (_UP + np.arange(3) * math.tau / 3))
    painter.lines(ends.real, ends.imag, 0, 0, 0.06, _INK)
    painter.discs(np.append(ends.real, 0), np.append(ends.imag, 0), np.array([0.16, 0.16, 0.16, 0.22]), _INK)


def _paw(painter: Painter) -> None:
    angles = _UP + np.array([-1.05, -0.36, 0.36, 1.05])
    painter.boxes(0.54 * np.cos(angles), 0.54 * np.sin(angles) - 0.14, 0.18, 0.13, _INK, angles, 0.13)
    painter.boxes(0, -0.26, 0.34, 0.26, _INK, corner=0.24)


_DESIGNS: dict[str, Callable[[Painter], None]] = {
    design.__name__.lstrip("_"): design
    for design in (_chevrons, _star, _bolt, _crown, _gear, _sight, _trident, _wings, _neuron, _paw)
}


class Livery(NamedTuple):
    hull: palette.Colour = palette.BLUE
    trim: palette.Colour = palette.TRIMS["white"]
    emblem: str | None = None

    @classmethod
    def of(cls, insignia: Insignia) -> Livery:
        return cls(palette.SQUAD_COLOURS[insignia.colour], palette.TRIMS[insignia.trim], insignia.emblem)

    @classmethod
    def of_enemy(cls, insignia: Insignia | None = None) -> Livery:
        """An enemy keeps only its emblem."""
        return cls(palette.RED, palette.ENEMY_TRIM, insignia.emblem if insignia else None)

    @property
    def is_enemy(self) -> bool:
        return self.hull == palette.RED


def liveries_of(blue: Insignia, red: Insignia | None = None, you: int = 0) -> tuple[Livery, Livery]:
    """Return how two sides look to a player who is on one of them."""
    return (Livery.of_enemy(blue), Livery.of(red)) if you and red else (Livery.of(blue), Livery.of_enemy(red))


@cache
def _shapes_of(emblem: str) -> Shapes:
    _DESIGNS[emblem](painter := Painter())
    return painter.take()


def draw_emblem(painter: Painter, emblem: str, x: float, y: float, radius: float, colour: palette.Colour) -> None:
    shapes = _shapes_of(emblem).copy()
    shapes[:, [X, Y, HALF_LENGTH, HALF_WIDTH, CORNER, EDGE]] *= radius
    shapes[:, [X, Y]] += (x, y)
    shapes[:, RED : ALPHA + 1] = colour
    painter.add(shapes)


def badge_picture(livery: Livery, side: int) -> Picture:
    """Return an emblem on a round badge, `side` pixels wide, with its top row first."""
    painter, canvas = Painter(), Canvas(side, side, Bounds(-1.05, -1.05, 1.05, 1.05))
    painter.discs(0, 0, 1, livery.hull)
    painter.discs(0, 0, 0.87, palette.shaded(livery.hull, 0.42), relief=0.8)
    if livery.emblem:
        draw_emblem(painter, livery.emblem, 0, 0, 0.98, palette.WHITE if livery.is_enemy else livery.trim)
    canvas.draw(painter.take())
    return canvas.picture()[::-1]
