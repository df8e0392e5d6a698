"""The walls and pillars of each terrain. All are drawn exactly on the capsules that robots sense and collide with."""

import math

import numpy as np

from game.art.painter import Painter, Values
from game.art.palette import Colour, faded, rgb, shaded
from game.sim.state import Floats, Records

_MOST_BLOCKS = 2500
_SLABS = *((0.6, 0.33, brightness) for brightness in (0.92, 1.05, 0.86, 1.0, 1.1)), (0.1, 0.46, 1.14), (0.2, 0.24, 1.26)
"""The distance from a rock's centre and the size of each slab, both in radii, and its brightness."""
_WIDE = 8.0
"""A capsule with a larger radius is a pillar or a thick wall, and has room for a pattern on top."""


def draw_capsules(
    painter: Painter, walls: Records, radius: Values, colour: Colour, shift: complex = 0, **style: Values
) -> None:
    x, y, length = walls["x"] + shift.real, walls["y"] + shift.imag, walls["length"]
    painter.lines(x, y, x + walls["along_x"] * length, y + walls["along_y"] * length, radius, colour, **style)


def _blocks(walls: Records, spacing: float) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the x, y, angle and radius of places that are evenly spaced along the walls."""
    counts = (walls["length"] // max(spacing, walls["length"].sum() / _MOST_BLOCKS)).astype(int)
    own = walls.repeat(counts)
    along = (
        own["length"] * (np.arange(len(own)) - (counts.cumsum() - counts).repeat(counts) + 0.5) / counts.repeat(counts)
    )
    x, y = own["x"] + own["along_x"] * along, own["y"] + own["along_y"] * along
    return x, y, np.arctan2(own["along_y"], own["along_x"]), own["radius"]


def _draw_facets(painter: Painter, walls: Records, colour: Colour) -> None:
    """Make wide capsules look like rock, with slabs that lie at all angles on top."""
    wide = walls[walls["radius"] > _WIDE]
    for slab, (distance, size, brightness) in enumerate(_SLABS):
        places = wide["x"] + 1j * wide["y"] + distance * wide["radius"] * np.exp(1j * (wide["y"] + 1.26 * slab))
        half = size * wide["radius"]
        angle = wide["x"] + 2.1 * slab
        painter.boxes(
            places.real, places.imag, 1.15 * half, half, shaded(colour, brightness), angle, half / 10, relief=0.45
        )


def steel(painter: Painter, walls: Records) -> None:
    draw_capsules(painter, walls, walls["radius"], rgb(0xB4C3CF), relief=1)
    wide = walls[walls["radius"] > _WIDE]
    draw_capsules(painter, wide, wide["radius"] - 3, rgb(0x7E8F9E), relief=0.7)
    painter.discs(wide["x"], wide["y"], wide["radius"] * 0.4, rgb(0xA3B2BF), relief=0.8)
    x, y, angle, radius = _blocks(walls, 22)
    painter.boxes(x, y, 1.4, radius, rgb(0x6C7E8E), angle, relief=0.5)


def sandstone(painter: Painter, walls: Records) -> None:
    draw_capsules(painter, walls, walls["radius"], colour := rgb(0x96643C), relief=1)
    _draw_facets(painter, walls, colour)
    x, y, angle, radius = _blocks(walls, 13)
    painter.boxes(x, y, 5.6, radius * 0.85, shaded(colour, 1.15), angle, 1, relief=0.7)


def capped_slate(painter: Painter, walls: Records) -> None:
    draw_capsules(painter, walls, walls["radius"], rgb(0x46566C), relief=1)
    x, y, angle, radius = _blocks(walls, 15)
    painter.boxes(x, y, 7, radius * 0.95, rgb(0x5A6C86), angle, 1, relief=0.9)
    _draw_facets(painter, walls[walls["length"] < walls["radius"]], rgb(0x8798B0))
    x, y, angle, radius = _blocks(walls, 7)
    drifts, size = 0.3 * radius * np.sin(3 * x + 5 * y), radius * (0.42 + 0.2 * np.sin(7 * x + 2 * y))
    painter.boxes(x - drifts * np.sin(angle), y + drifts * np.cos(angle), size + 2, size, rgb(0xF4F8FC), angle, size)


def hazard_striped(painter: Painter, walls: Records) -> None:
    draw_capsules(painter, walls, walls["radius"], rgb(0xD6B13A), relief=1)
    x, y, angle, radius = _blocks(walls, 9)
    painter.boxes(x, y, 2, radius * 0.9, rgb(0x1C1C20), angle + 2 / radius.clip(min=5))
    wide = walls[walls["radius"] > _WIDE]
    draw_capsules(painter, wide, wide["radius"] - 3, rgb(0x62646E), relief=1)
    for blade in range(7):
        style = {"angle": blade * math.tau / 7 + wide["x"], "wedge": 0.28}
        painter.discs(wide["x"], wide["y"], wide["radius"] * 0.62, rgb(0x24252B), **style)
    painter.discs(wide["x"], wide["y"], wide["radius"] * 0.18, rgb(0x9A9CA6), relief=1)


def mossy_stone(painter: Painter, walls: Records) -> None:
    draw_capsules(painter, walls, walls["radius"], colour := rgb(0x8F948A), relief=1)
    _draw_facets(painter, walls, colour)
    x, y, angle, radius = _blocks(walls, 8)
    painter.boxes(x, y, 3.8, radius * 0.95, shaded(colour, 1.15), angle + 0.2 * np.sin(7 * x + y), 2, relief=0.9)
    moss = np.sin(3 * x + 5 * y) > 0.55
    painter.discs(x[moss] + 1, y[moss] - 1, radius[moss] * 0.5, faded(rgb(0x5F8A3A), 0.9))
