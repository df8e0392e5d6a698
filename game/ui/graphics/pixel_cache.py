"""Keeping parts of the window from frame to frame. Software GL copies pixels much faster than it draws them."""

from collections.abc import Callable, Hashable

from OpenGL import GL
from pyglet.math import Mat4

from game.ui.graphics.shapes import load_shader

type Box = tuple[int, int, int, int]
"""The left, bottom, width and height of a part of the window, in pixels."""


_WHOLE_WINDOW = Mat4.orthogonal_projection(0, 1, 0, 1, -1, 1)


class PixelCache:
    def __init__(self) -> None:
        self._program, self._no_vertices = load_shader("picture"), GL.glGenVertexArrays(1)
        self._program["projection"] = _WHOLE_WINDOW
        self._program["bounds"] = self._program["part"] = 0, 0, 1, 1
        self._texture, self._size = GL.glGenTextures(1), (0, 0)
        self._now: dict[tuple[Box, Hashable], bool] = {}
        """What this frame has drawn, and whether the cache holds it."""
        self._before = self._now

    def start_frame(self, size: tuple[int, int]) -> None:
        self._before, self._now = self._now if size == self._size else {}, {}
        if size != self._size:
            self._size = size
            GL.glBindTexture(GL.GL_TEXTURE_2D, self._texture)
            GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, *size, 0, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, None)
            for kind in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
                GL.glTexParameteri(GL.GL_TEXTURE_2D, kind, GL.GL_NEAREST)
            for kind in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
                GL.glTexParameteri(GL.GL_TEXTURE_2D, kind, GL.GL_CLAMP_TO_EDGE)

    def holds(self, box: Box, content: Hashable) -> bool:
        return self._before.get((box, content), False)

    def draw(self, box: Box, content: Hashable, paint: Callable[[], object], is_lasting: bool = False) -> None:
        """Fill a box with `paint`, or copy it if its `content` has stayed the same. Boxes must not overlap.

        Unless it is known to last, content is kept only from its second frame on.
        """
        self._now[box, content] = is_lasting or (box, content) in self._before
        if self.holds(box, content):
            self._copy_to_window(box)
        else:
            paint()
            if self._now[box, content]:
                GL.glBindTexture(GL.GL_TEXTURE_2D, self._texture)
                GL.glCopyTexSubImage2D(GL.GL_TEXTURE_2D, 0, *box[:2], *box)

    def _copy_to_window(self, box: Box) -> None:
        self._program.use()
        GL.glBindVertexArray(self._no_vertices)
        GL.glBindTexture(GL.GL_TEXTURE_2D, self._texture)
        GL.glDisable(GL.GL_BLEND)
        GL.glViewport(0, 0, *self._size)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glScissor(*box)
        GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)
        GL.glDisable(GL.GL_SCISSOR_TEST)
        GL.glFlush()  # software GL has a fast path for pictures, but only if no shapes are queued with them
