"""The floor of the field, and the heat map that can lie on it."""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from pyglet.math import Mat4

from game.model.level import MAX_TASKS
from game.sim.definition import Point
from game.sim.state import Floats
from game.ui import palette
from game.ui.graphics.painter import load_shader

PLATE = 100.0
"""The side of a floor plate, in units."""
_TEXELS = 640
_FRAMES_PER_HEAT_PICTURE = 15


class Ground:
    def __init__(self) -> None:
        self._program = load_shader("picture")
        self._no_vertices = GL.glGenVertexArrays(1)
        self._heat = GL.glGenTextures(1)
        self._floors: dict[Point, int] = {}
        """A texture for each size of field that was lately drawn, the latest last."""
        self._heat_total, self._heat_age = math.inf, 0

    def follow_heat(self, heat: Floats) -> float:
        """Keep the picture of the heat up to date, and return a number that changes with it."""
        total, self._heat_age = float(heat.sum()), self._heat_age + 1
        if total != self._heat_total and (self._heat_age > _FRAMES_PER_HEAT_PICTURE or total < self._heat_total):
            self._heat_total, self._heat_age = total, 0
            GL.glBindTexture(GL.GL_TEXTURE_2D, self._heat)
            _upload(_texels(_glow(heat)))
        return self._heat_total

    def draw(self, projection: Mat4, size: Point, with_heat: bool) -> None:
        self._program.use()
        self._program["projection"], self._program["size"] = projection, size
        GL.glBindVertexArray(self._no_vertices)
        GL.glDisable(GL.GL_BLEND)
        self._bind_floor(size)
        GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)
        if with_heat:
            GL.glEnable(GL.GL_BLEND)
            GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
            GL.glBindTexture(GL.GL_TEXTURE_2D, self._heat)
            GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)

    def _bind_floor(self, size: Point) -> None:
        is_new = size not in self._floors
        if is_new and len(self._floors) >= MAX_TASKS:
            GL.glDeleteTextures([self._floors.pop(next(iter(self._floors)))])
        self._floors[size] = GL.glGenTextures(1) if is_new else self._floors.pop(size)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self._floors[size])
        if is_new:
            _upload(_concrete(size))


def prepare_floor(size: Point) -> None:
    """Compute a floor on any thread, so that the frame that first shows a field of this size need not work it out."""
    _concrete(size)


def _texels(colours: Floats) -> NDArray[np.uint8]:
    """Convert colours to BGRA with premultiplied alpha, which software GL draws twice as fast as RGBA."""
    texels = (colours[..., [2, 1, 0, 3]] * 255).astype(np.uint8, order="C")
    texels[..., :3] = texels[..., :3] * colours[..., 3:]
    return texels


def _upload(texels: NDArray[np.uint8]) -> None:
    side, target = len(texels), GL.GL_TEXTURE_2D
    GL.glTexImage2D(target, 0, GL.GL_RGBA, side, side, 0, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, texels)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    GL.glTexParameteri(target, GL.GL_TEXTURE_WRAP_S, GL.GL_CLAMP_TO_EDGE)
    GL.glTexParameteri(target, GL.GL_TEXTURE_WRAP_T, GL.GL_CLAMP_TO_EDGE)


@lru_cache(maxsize=MAX_TASKS)
def _concrete(size: Point) -> NDArray[np.uint8]:
    """Return a floor texture of plates in slightly different shades, with stains, and darker toward the edges."""
    rng = np.random.default_rng(7)
    across = np.linspace(0, 1, _TEXELS, endpoint=False)
    columns, rows = ((across * side // PLATE).astype(int) for side in size)
    plates = rng.normal(0, 0.03, (rows[-1] + 1, columns[-1] + 1))[np.ix_(rows, columns)]
    shades, texels = plates + _wear(), np.full((_TEXELS, _TEXELS, 4), 255, np.uint8)
    for channel, level in enumerate(reversed(palette.GROUND[:3])):
        texels[..., channel] = shades * (255 * level)
    return texels


@cache
def _wear() -> Floats:
    frequencies = np.hypot(np.fft.fftfreq(_TEXELS)[:, None], np.fft.rfftfreq(_TEXELS))
    across = np.linspace(-0.5, 0.5, _TEXELS)
    noise = np.random.default_rng(7).normal(size=(_TEXELS, _TEXELS))
    stains = np.fft.irfft2(np.fft.rfft2(noise) / (frequencies + 0.01) ** 1.1)
    return 1.1 + 0.05 * stains / stains.std() - 0.45 * (across[:, None] ** 2 + across**2)


def _glow(heat: Floats) -> Floats:
    for axis in (0, 1):
        padded = np.pad(heat, [(1, 1) if each == axis else (0, 0) for each in (0, 1)], mode="edge").swapaxes(0, axis)
        heat = (padded[:-2] + 2 * padded[1:-1] + padded[2:]).swapaxes(0, axis)
    return palette.ramp(palette.HEAT, (heat / max(heat.max(), 1e-9)) ** 0.4)
