"""Drawing a painter's shapes in one call. They are worked out for each pixel, so they are sharp at any zoom."""

import ctypes

from OpenGL import GL
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.math import Mat4

from game.art.painter import COLUMNS, Shapes
from game.files.folders import ASSETS

_ATTRIBUTES = {"place": 4, "outline": 4, "colour": 4, "relief": 1}


def load_shader(name: str) -> ShaderProgram:
    vertex, fragment = ((ASSETS / "shaders" / f"{name}.{stage}").read_text("utf-8") for stage in ("vert", "frag"))
    return ShaderProgram(Shader(vertex, "vertex"), Shader(fragment, "fragment"))


class ShapeRenderer:
    def __init__(self) -> None:
        self._program = load_shader("shape")
        self._array, self._buffer = GL.glGenVertexArrays(1), GL.glGenBuffers(1)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        for index, (name, size) in enumerate(_ATTRIBUTES.items()):
            location = self._program.attributes[name]["location"]
            GL.glEnableVertexAttribArray(location)
            GL.glVertexAttribPointer(location, size, GL.GL_FLOAT, False, 4 * len(COLUMNS), ctypes.c_void_p(16 * index))
            GL.glVertexAttribDivisor(location, 1)
        GL.glBindVertexArray(0)

    def draw(self, shapes: Shapes, projection: Mat4, units_per_pixel: float) -> None:
        if not len(shapes):
            return
        self._program.use()
        self._program["projection"], self._program["pixel"] = projection, units_per_pixel
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendFunc(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, shapes.nbytes, shapes, GL.GL_STREAM_DRAW)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(shapes))
        GL.glBindVertexArray(0)
        self._program.stop()
