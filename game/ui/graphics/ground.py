"""The ground of the field, and the heat map that can lie on it."""

import math
from collections.abc import Callable

import numpy as np
from OpenGL import GL
from pyglet.math import Mat4

from game.art import palette
from game.art.camera import Bounds
from game.art.drawing import Drawing, GroundTile
from game.art.raster import Picture
from game.art.textures import TILE
from game.sim.state import Floats
from game.ui.graphics.shapes import load_shader

_FRAMES_PER_HEAT_PICTURE = 15


class Ground:
    def __init__(self) -> None:
        self._program = load_shader("picture")
        self._no_vertices = GL.glGenVertexArrays(1)
        self._heat = GL.glGenTextures(1)
        self._tiles: dict[GroundTile, int] = {}
        self._heat_total, self._heat_age = math.inf, 0

    def follow_heat(self, heat: Floats) -> float:
        """Keep the picture of the heat up to date, and return a number that changes with it."""
        total, self._heat_age = float(heat.sum()), self._heat_age + 1
        if total != self._heat_total and (self._heat_age > _FRAMES_PER_HEAT_PICTURE or total < self._heat_total):
            self._heat_total, self._heat_age = total, 0
            colours = _glow(heat)
            colours[..., :3] *= colours[..., 3:]
            _upload(self._heat, (255 * colours).astype(np.uint8))
        return self._heat_total

    def draw(
        self, drawing: Drawing, projection: Mat4, scale: float, with_heat: bool, clip_to: Callable[[Bounds], None]
    ) -> None:
        self._program.use()
        self._program["projection"] = projection
        GL.glBindVertexArray(self._no_vertices)
        GL.glDisable(GL.GL_BLEND)
        for region, tile in drawing.ground(scale):
            if not drawing.is_detailed:
                clip_to(region)
                GL.glClearColor(*tile.average_colour())
                GL.glClear(GL.GL_COLOR_BUFFER_BIT)
                continue
            if tile not in self._tiles:
                self._tiles[tile] = _upload(GL.glGenTextures(1), tile.picture())
            GL.glBindTexture(GL.GL_TEXTURE_2D, self._tiles[tile])
            # One quad for each copy, because software GL is several times slower with a texture that repeats.
            for left in np.arange(region.left // TILE * TILE, region.right, TILE).tolist():
                for bottom in np.arange(region.bottom // TILE * TILE, region.top, TILE).tolist():
                    self._draw_part(Bounds(left, bottom, left + TILE, bottom + TILE), region)
        clip_to(drawing.field)
        if with_heat:
            GL.glEnable(GL.GL_BLEND)
            GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
            GL.glBindTexture(GL.GL_TEXTURE_2D, self._heat)
            self._draw_part(drawing.field, drawing.field)

    def _draw_part(self, whole: Bounds, region: Bounds) -> None:
        """Draw the part of the bound texture, which covers `whole`, that lies within a region."""
        if part := whole.within(region):
            corner, size = np.array(whole[:2] * 2), np.array([whole.right - whole.left, whole.top - whole.bottom] * 2)
            self._program["bounds"], self._program["part"] = part, ((part - corner) / size).tolist()
            GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)


def _upload(texture: int, picture: Picture) -> int:
    """Fill a texture, and return it. Software GL draws BGRA twice as fast as RGBA."""
    (height, width, _), target = picture.shape, GL.GL_TEXTURE_2D
    GL.glBindTexture(target, texture)
    texels = np.ascontiguousarray(picture[..., [2, 1, 0, 3]])
    GL.glTexImage2D(target, 0, GL.GL_RGBA, width, height, 0, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, texels)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    GL.glTexParameteri(target, GL.GL_TEXTURE_WRAP_S, GL.GL_CLAMP_TO_EDGE)
    GL.glTexParameteri(target, GL.GL_TEXTURE_WRAP_T, GL.GL_CLAMP_TO_EDGE)
    return int(texture)


def _glow(heat: Floats) -> Floats:
    for axis in (0, 1):
        padded = np.pad(heat, [(1, 1) if each == axis else (0, 0) for each in (0, 1)], mode="edge").swapaxes(0, axis)
        heat = (padded[:-2] + 2 * padded[1:-1] + padded[2:]).swapaxes(0, axis)
    return palette.ramp(palette.HEAT, (heat / max(heat.max(), 1e-9)) ** 0.4)
