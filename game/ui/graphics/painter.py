"""Everything on the field is a rounded box, which may be hollow, blurred or cut to a wedge. All are drawn in one call.

Shapes are worked out for each pixel, so they are sharp at any zoom. Every argument is a number, or an array with a
value for each of many shapes.
"""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4

from game.files.folders import ASSETS

_ATTRIBUTES = "place", "outline", "colour"
_FLOATS = 4 * len(_ATTRIBUTES)
Values = Any


def load_shader(name: str) -> ShaderProgram:
    vertex, fragment = ((ASSETS / "shaders" / f"{name}.{stage}").read_text("utf-8") for stage in ("vert", "frag"))
    return ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))


class Painter:
    def __init__(self) -> None:
        self._program = load_shader("shape")
        self._shapes = np.zeros((4096, _FLOATS), np.float32)
        self._count = 0
        self._array, self._buffer = GL.glGenVertexArrays(1), GL.glGenBuffers(1)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        for index, name in enumerate(_ATTRIBUTES):
            location = self._program.attributes[name]["location"]
            GL.glEnableVertexAttribArray(location)
            GL.glVertexAttribPointer(location, 4, GL.GL_FLOAT, False, 4 * _FLOATS, ctypes.c_void_p(16 * index))
            GL.glVertexAttribDivisor(location, 1)
        GL.glBindVertexArray(0)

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
    ) -> None:
        """Draw boxes. `ring` is the thickness of a hollow shape's edge, and `wedge` is half the angle that is kept."""
        start, end = self._count, self._count + np.size(x)
        if end > len(self._shapes):
            self._shapes = np.resize(self._shapes, (2 * end, _FLOATS))
        rows = self._shapes[start:end]
        rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3] = x, y, half_length, half_width
        # A shape is hollow or blurred, never both, so one number serves.
        rows[:, 4], rows[:, 5], rows[:, 6], rows[:, 7] = angle, corner, ring - blur, wedge
        rows[:, 8:] = colour
        self._count = end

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

    def flush(self, projection: Mat4, units_per_pixel: float) -> None:
        self._program.use()
        self._program["projection"], self._program["pixel"] = projection, units_per_pixel
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFunc(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, 4 * _FLOATS * self._count, self._shapes, GL.GL_STREAM_DRAW)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, self._count)
        GL.glBindVertexArray(0)
        self._program.stop()
        self._count = 0
