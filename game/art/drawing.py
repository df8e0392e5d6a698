"""One finished view of a field, which the window or `render` turns into pixels."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.art import props
from game.art.camera import Bounds
from game.art.painter import Painter, Shapes, visible_in
from game.art.raster import Canvas, Picture
from game.art.sprite import stances_of
from game.art.sprites import ROBOT
from game.art.terrains import TERRAINS
from game.art.textures import TEXELS, TILE
from game.sim.definition import Point

_OUTSIDE_BRIGHTNESS = 0.66
_PROP_SPACING, _PROP_ROWS = 64.0, 7
_SMALLEST_PROP_SCALE = 0.3
"""In pixels a unit. In a smaller view there would be thousands of props, each of a few pixels."""


class GroundTile(NamedTuple):
    terrain: str
    is_outside: bool
    halvings: int
    """How often its resolution is halved. A view from afar would otherwise flicker."""

    @cache  # noqa: B019 (there are only a few)
    def picture(self) -> Picture:
        if self.is_outside:
            dimming = np.array([*[_OUTSIDE_BRIGHTNESS] * 3, 1], np.float32)
            return (self._replace(is_outside=False).picture() * dimming).astype(np.uint8)
        if self.halvings:
            larger = self._replace(halvings=self.halvings - 1).picture().astype(np.uint16)
            return ((larger[::2, ::2] + larger[1::2, ::2] + larger[::2, 1::2] + larger[1::2, 1::2]) // 4).astype(
                np.uint8
            )
        return (TERRAINS[self.terrain].ground() * 255).astype(np.uint8)

    def average_colour(self) -> list[float]:
        return (self._replace(halvings=7).picture().mean(axis=(0, 1)) / 255).tolist()


class Drawing(NamedTuple):
    bounds: Bounds
    size: Point
    terrain: str
    floor: Shapes
    """What lies flat, and is cut off at the edge of the field."""
    above: Shapes
    is_detailed: bool

    @property
    def field(self) -> Bounds:
        return Bounds(0, 0, *self.size)

    def ground(self, scale: float) -> Iterator[tuple[Bounds, GroundTile]]:
        """Yield the regions of ground that are in view, with the tile for each at `scale` pixels a unit."""
        (width, height), far = self.size, math.inf
        halvings = min(max(round(math.log2(TEXELS / TILE / scale) + 0.1), 0), 4)
        outside = (-far, -far, far, 0), (-far, height, far, far), (-far, 0, 0, height), (width, 0, far, height)
        for region in (self.field, *map(Bounds._make, outside)):
            if in_view := region.within(self.bounds):
                yield in_view, GroundTile(self.terrain, (is_outside := region != self.field), max(halvings, is_outside))

    def props(self, scale: float) -> Shapes:
        shapes = _props_round(self.size, self.terrain)
        return visible_in(shapes, self.bounds) if self.is_detailed and scale > _SMALLEST_PROP_SCALE else shapes[:0]

    def render(self, width: int, height: int) -> Picture:
        """Return a picture of the view, with its top row first. It needs no display."""
        canvas, scale = Canvas(width, height, self.bounds), width / (self.bounds.right - self.bounds.left)
        for region, tile in self.ground(scale):
            canvas.tile(tile.picture(), TILE, region)
        canvas.draw(self.props(scale))
        canvas.draw(self.floor, clip=self.field)
        canvas.draw(self.above)
        return canvas.picture()[::-1]


@lru_cache(maxsize=16)
def _props_round(size: Point, terrain: str) -> Shapes:
    rng, painter, depth = np.random.default_rng(0), Painter(), _PROP_SPACING * _PROP_ROWS
    x, y = (grid.ravel() for grid in np.meshgrid(*(np.arange(-depth, side + depth, _PROP_SPACING) for side in size)))
    x, y = x + rng.uniform(-9, 9, len(x)), y + rng.uniform(-9, 9, len(x))
    gaps = np.maximum(abs(x - size[0] / 2) - size[0] / 2, abs(y - size[1] / 2) - size[1] / 2)
    stands = (gaps > props.REACH + 4) & (rng.random(len(x)) < 0.8 - 0.5 * gaps / depth)
    TERRAINS[terrain].draw_props(painter, x[stands], y[stands], rng)
    return painter.take()


def prepare_art() -> None:
    """Work out every terrain's ground and compile what draws, on any thread, so that no frame has to."""
    for terrain in TERRAINS:
        GroundTile(terrain, is_outside=True, halvings=1).picture()
    stances, colours, painter = stances_of(np.zeros(1), 0, 0, 1), np.ones((1, 4)), Painter()
    ROBOT.draw(painter, stances, colours, colours)
    Drawing(Bounds(0, 0, 1, 1), (1, 1), terrain, painter.take(), painter.take(), is_detailed=False).render(1, 1)
