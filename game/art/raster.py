"""Drawing into an array, with no display. It mirrors assets/shaders, and a window test compares the two."""

import math

import numpy as np
from numpy.typing import NDArray

from game.art.camera import Bounds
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
    Shapes,
    X,
    Y,
    compiled,
)

type Pixels = NDArray[np.float32]
"""Rows from the bottom, of red, green, blue and alpha from 0 to 1. The colours are multiplied by the alpha."""
type Picture = NDArray[np.uint8]
"""The same in bytes."""


class Canvas:
    """Pixels that show a part of the field."""

    def __init__(self, width: int, height: int, bounds: Bounds) -> None:
        self.pixels: Pixels = np.zeros((height, width, 4), np.float32)
        self._bounds, self._pixel = bounds, (bounds.right - bounds.left) / width

    def draw(self, shapes: Shapes, clip: Bounds | None = None) -> None:
        _draw_shapes(self.pixels, shapes, *self._placing(clip or self._bounds))

    def tile(self, picture: Picture, side: float, region: Bounds) -> None:
        """Fill a region with copies of a square picture, each of which is `side` units wide."""
        _draw_tiles(self.pixels, picture, len(picture) / side, *self._placing(region))

    def picture(self) -> Picture:
        return _as_bytes(self.pixels, np.empty(self.pixels.shape, np.uint8))

    def _placing(self, region: Bounds) -> tuple[float, float, float, NDArray[np.int64]]:
        """Return the canvas's corner, the size of a pixel, and a region's first and last column and row."""
        left, bottom, *_ = self._bounds
        sides = np.subtract(region.within(self._bounds) or (left, bottom) * 2, (left, bottom) * 2)
        return float(left), float(bottom), float(self._pixel), np.rint(sides / self._pixel).astype(np.int64)


@compiled
def _draw_shapes(
    pixels: Pixels, shapes: Shapes, left: float, bottom: float, pixel: float, clip: NDArray[np.int64]
) -> None:
    for shape in shapes:
        cos, sin, blur = math.cos(shape[ANGLE]), math.sin(shape[ANGLE]), max(-shape[EDGE], 0.0)
        half_length, half_width, corner = shape[HALF_LENGTH], shape[HALF_WIDTH], shape[CORNER]
        wedge_x, wedge_y, half_ring = -math.sin(shape[WEDGE]), math.cos(shape[WEDGE]), shape[EDGE] / 2
        x, y, margin = (shape[X] - left) / pixel - 0.5, (shape[Y] - bottom) / pixel - 0.5, pixel + blur
        reach_x = (abs(cos) * half_length + abs(sin) * half_width + margin) / pixel
        reach_y = (abs(sin) * half_length + abs(cos) * half_width + margin) / pixel
        for row in range(max(int(y - reach_y), clip[1]), min(int(y + reach_y) + 1, clip[3])):
            for column in range(max(int(x - reach_x), clip[0]), min(int(x + reach_x) + 1, clip[2])):
                dx, dy = (column - x) * pixel, (row - y) * pixel
                along, across = dx * cos + dy * sin, dy * cos - dx * sin
                past_x, past_y = abs(along) - half_length + corner, abs(across) - half_width + corner
                outside = (
                    math.sqrt(max(past_x, 0.0) ** 2 + max(past_y, 0.0) ** 2) + min(max(past_x, past_y), 0.0) - corner
                )
                if half_ring > 0:
                    outside = abs(outside + half_ring) - half_ring
                if shape[WEDGE] < 3.14:
                    outside = max(outside, along * wedge_x + abs(across) * wedge_y)
                outside /= margin
                if outside >= 0.5:
                    continue
                along, across = along / (half_length + 0.01), across / (half_width + 0.01)
                light = 0.17 * (along * sin + across * cos) - 0.12 * (along * cos - across * sin)
                shade = 1 + shape[RELIEF] * (light - 0.65 * min(max(outside + 1.25, 0.0), 1.0))
                cover = shape[ALPHA] * min(0.5 - outside, 1.0)
                for channel in range(4):
                    value = 1.0 if channel == 3 else min(max(shape[RED + channel] * shade, 0.0), 1.0)
                    pixels[row, column, channel] += cover * (value - pixels[row, column, channel])


@compiled
def _draw_tiles(
    pixels: Pixels,
    picture: Picture,
    texels_per_unit: float,
    left: float,
    bottom: float,
    pixel: float,
    region: NDArray[np.int64],
) -> None:
    for row in range(region[1], region[3]):
        texel_row = math.floor((bottom + (row + 0.5) * pixel) * texels_per_unit) % len(picture)
        for column in range(region[0], region[2]):
            texel_column = math.floor((left + (column + 0.5) * pixel) * texels_per_unit) % len(picture)
            for channel in range(4):
                pixels[row, column, channel] = picture[texel_row, texel_column, channel] / 255


@compiled
def _as_bytes(pixels: Pixels, picture: Picture) -> Picture:
    levels, codes = pixels.reshape(-1), picture.reshape(-1)
    for index in range(len(levels)):
        codes[index] = int(255 * levels[index] + 0.5)
    return picture
