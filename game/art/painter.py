"""Everything on the field is a rounded box, which may be hollow, blurred, cut to a wedge or shaded in relief.

A painter only collects shapes. The window draws them with a shader, and `raster.py` draws them without a display.
Every argument is a number, or an array with a value for each of many shapes.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.art.camera import Bounds
from game.sim.state import Floats, Mask
from neat.compiling import cached_njit

type Shapes = NDArray[np.float32]
"""A row for each shape, in drawing order."""
X, Y, HALF_LENGTH, HALF_WIDTH, ANGLE, CORNER, EDGE, WEDGE, RED, GREEN, BLUE, ALPHA, RELIEF = COLUMNS = range(13)
"""A shape is hollow or blurred, never both, so `EDGE` holds the ring's thickness, or the blur as a negative number."""
Values = Any
compiled = cached_njit(nogil=True, error_model="numpy")
"""For functions that loop over shapes or pixels."""


class Painter:
    def __init__(self) -> None:
        self._shapes = np.empty((256, len(COLUMNS)), np.float32)
        self._count = 0

    def boxes(
        self,
        x: Values,
        y: Values,
        half_length: Values,
        half_width: Values,
        colour: ArrayLike,
        angle: Values = 0.0,
        corner: Values = 0.0,
        ring: Values = 0.0,
        blur: Values = 0.0,
        wedge: Values = math.pi,
        relief: Values = 0.0,
    ) -> None:
        """Draw boxes. `ring` is the thickness of a hollow shape's edge, and `wedge` is half the angle that is kept.

        With a `relief` of 1, a shape is lit from the top left and has a dark outline.
        """
        rows = self.new_rows(getattr(x, "size", 1))
        if not len(rows):
            return
        rows[:, X], rows[:, Y], rows[:, HALF_LENGTH], rows[:, HALF_WIDTH] = x, y, half_length, half_width
        rows[:, ANGLE], rows[:, CORNER], rows[:, EDGE], rows[:, WEDGE] = angle, corner, ring - blur, wedge
        rows[:, RED : ALPHA + 1], rows[:, RELIEF] = colour, relief

    def discs(self, x: Values, y: Values, radius: Values, colour: ArrayLike, **style: Values) -> None:
        self.boxes(x, y, radius, radius, colour, corner=radius, **style)

    def lines(
        self, x: Values, y: Values, to_x: Values, to_y: Values, radius: Values, colour: ArrayLike, **style: Values
    ) -> None:
        """Draw lines with round ends."""
        dx, dy = to_x - x, to_y - y
        half_length = np.hypot(dx, dy) / 2 + radius
        self.boxes(x + dx / 2, y + dy / 2, half_length, radius, colour, np.arctan2(dy, dx), radius, **style)

    def dashed_circle(
        self,
        x: float,
        y: float,
        radius: float,
        thickness: float,
        colour: ArrayLike,
        has_dash_at: Callable[[float, float], bool] | None = None,
    ) -> None:
        """Draw a dashed circle. Unlike a ring, it costs nothing for the pixels inside it."""
        angles = np.linspace(0, math.tau, int(min(max(radius / 2.2, 10), 90)), endpoint=False)
        xs, ys = x + radius * np.cos(angles), y + radius * np.sin(angles)
        shown = list(map(has_dash_at, xs.tolist(), ys.tolist(), strict=True)) if has_dash_at else slice(None)
        self.boxes(xs[shown], ys[shown], thickness / 2, 0.55 * math.pi * radius / len(angles), colour, angles[shown])

    def add(self, shapes: ArrayLike) -> None:
        """Draw shapes that were worked out elsewhere."""
        self.new_rows(len(np.asarray(shapes)))[:] = shapes

    def take(self, bounds: Bounds | None = None) -> Shapes:
        """Return the shapes, or those that may show within some bounds, and start afresh."""
        shapes, self._count = self._shapes[: self._count], 0
        return visible_in(shapes, bounds) if bounds else shapes.copy()

    def new_rows(self, count: int) -> Shapes:
        """Return room for some shapes, for the caller to fill in."""
        start, self._count = self._count, self._count + count
        if self._count > len(self._shapes):
            self._shapes = np.resize(self._shapes, (2 * self._count, len(COLUMNS)))
        return self._shapes[start : self._count]


def visible_in(shapes: Shapes, bounds: Bounds) -> Shapes:
    return shapes[_find_visible(shapes, np.array(bounds, float), np.empty(len(shapes), bool))]


@compiled
def _find_visible(shapes: Shapes, bounds: Floats, is_visible: Mask) -> Mask:
    left, bottom, right, top = bounds
    for index, shape in enumerate(shapes):
        x, y, reach = shape[X], shape[Y], shape[HALF_LENGTH] + shape[HALF_WIDTH] + abs(shape[EDGE])
        is_visible[index] = (
            left - reach < x < right + reach and bottom - reach < y < top + reach and shape[ALPHA] > 0.004
        )
    return is_visible
