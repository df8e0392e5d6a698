"""What stands round the field in each terrain. Each function draws a prop at each of many places."""

import math

import numpy as np

from game.art.painter import Painter
from game.art.palette import BLACK, FIRE, SPARK, faded, rgb, shaded
from game.sim.state import Floats

REACH = 30.0
"""No prop reaches farther than this from its place."""
_SHADOW = faded(BLACK, 0.3)


def _colours(rng: np.random.Generator, count: int, *codes: int) -> Floats:
    return np.array([rgb(code) for code in codes])[rng.integers(len(codes), size=count)]


def _split(x: Floats, y: Floats, rng: np.random.Generator, share: float) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the x and y of a share of the places, and then those of the rest."""
    chosen = rng.random(len(x)) < share
    return x[chosen], y[chosen], x[~chosen], y[~chosen]


def _draw_rocks(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator, code: int) -> None:
    size, angle = rng.uniform(6, 19, len(x)), rng.uniform(0, math.pi, len(x))
    painter.boxes(x + 0.4 * size, y - 0.25 * size, 1.25 * size, size, _SHADOW, angle, size / 2)
    painter.boxes(x, y, 1.25 * size, size, rgb(code), angle, size / 2, relief=1)
    painter.boxes(
        x - size / 6, y + size / 6, 0.7 * size, size / 2, shaded(rgb(code), 1.18), angle + 0.5, size / 4, relief=0.4
    )


def freight(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator) -> None:
    x, y, drum_x, drum_y = _split(x, y, rng, 0.7)
    angle = math.pi / 2 * rng.integers(2, size=len(x)) + rng.normal(0, 0.04, len(x))
    painter.boxes(x + 3, y - 4, 27, 12, _SHADOW, angle)
    painter.boxes(x, y, 27, 12, _colours(rng, len(x), 0x35566B, 0x6B4A3A, 0x45604A, 0x66686B), angle, 1, relief=1)
    for rib in (-18, -9, 0, 9, 18):
        painter.boxes(x + rib * np.cos(angle), y + rib * np.sin(angle), 1, 10, faded(BLACK, 0.22), angle)
    for dx, dy in ((-7, -4), (6, -5), (0, 7)):
        painter.discs(drum_x + dx, drum_y + dy, 6, _colours(rng, len(drum_x), 0x3F5F78, 0x7A6A38), relief=1)
        painter.discs(drum_x + dx, drum_y + dy, 4, faded(BLACK, 0.25), ring=0.8)


def rocks_and_cacti(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator) -> None:
    rock_x, rock_y, x, y = _split(x, y, rng, 0.45)
    _draw_rocks(painter, rock_x, rock_y, rng, 0x80542F)
    x, y, _, _ = _split(x, y, rng, 0.5)
    painter.lines(x, y, x + 22, y - 10, 3, _SHADOW)
    for arm in np.exp(1j * (rng.uniform(0, math.tau, len(x)) + np.array([[0], [2.2], [4.1]]))):
        painter.lines(x, y, x + 8 * arm.real, y + 8 * arm.imag, 2.6, rgb(0x4A6B38), relief=1)
    painter.discs(x, y, 4.6, rgb(0x5F8446), relief=1)


def pines(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator) -> None:
    rock_x, rock_y, x, y = _split(x, y, rng, 0.15)
    _draw_rocks(painter, rock_x, rock_y, rng, 0x62738A)
    size, angle = rng.uniform(13, 20, len(x)), rng.uniform(0, math.pi, len(x))
    painter.discs(x + 7, y - 9, size, faded(rgb(0x1C3566), 0.25))
    for share, turn, code in (
        (1, 0, 0x1F4440),
        (1, 0.8, 0x265049),
        (0.66, 0.4, 0xB8CCD8),
        (0.55, 1.2, 0x316058),
        (0.3, 0, 0xDDE8F0),
    ):
        painter.boxes(x, y, share * size, share * size, rgb(code), angle + turn, 1, relief=0.6)


def furnaces(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator) -> None:
    vat_x, vat_y, x, y = _split(x, y, rng, 0.25)
    angle = math.pi / 2 * rng.integers(2, size=len(x))
    painter.boxes(x, y, 25, 18, rgb(0x3A3C45), angle, 2, relief=1)
    for side in (-8, 0, 8):
        dx, dy = -side * np.sin(angle), side * np.cos(angle)
        painter.boxes(x + dx, y + dy, 29, 2.8, _colours(rng, len(x), 0x5A5D68, 0x6B4E38), angle, 2.5, relief=1)
    painter.boxes(x, y, 3, 14, rgb(0x24252B), angle, relief=1)
    painter.discs(vat_x, vat_y, 30, faded(FIRE, 0.25), blur=26)
    painter.discs(vat_x, vat_y, 20, rgb(0x44444C), relief=1)
    painter.discs(vat_x, vat_y, 14, FIRE, relief=0.7)
    painter.discs(vat_x - 1, vat_y + 1, 7, SPARK, blur=10)


def trees(painter: Painter, x: Floats, y: Floats, rng: np.random.Generator) -> None:
    size, greens = rng.uniform(14, 21, len(x)), _colours(rng, len(x), 0x24502A, 0x2F5E2C, 0x3E6628, 0x1F4730)
    painter.discs(x + 6, y - 6, 1.35 * size, _SHADOW)
    for bough in np.exp(1j * (rng.uniform(0, math.tau, len(x)) + np.arange(4)[:, None] * math.tau / 4)):
        painter.discs(x + 0.65 * size * bough.real, y + 0.65 * size * bough.imag, 0.75 * size, greens, relief=0.8)
    painter.discs(x - 2, y + 2, 0.72 * size, greens * (1.25, 1.25, 1.15, 1), relief=0.6)
