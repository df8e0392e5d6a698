"""Pictures that the game's art draws without OpenGL, shown in panels."""

from collections.abc import Callable, Hashable

import numpy as np
from imgui_bundle import imgui
from OpenGL import GL

from game.art.camera import Rect
from game.art.raster import Picture

_MOST_TEXTURES = 200
textures: dict[Hashable, int] = {}
"""The pictures that have been drawn, the latest last. They last only as long as the window does."""


def paint_picture(rect: Rect, subject: Hashable, draw: Callable[[int, int], Picture]) -> None:
    """Show a picture. `draw` is given its width and height, and is called once for each subject and size."""
    ratio = imgui.get_io().display_framebuffer_scale.x
    width, height = max(round(rect.width * ratio), 1), max(round(rect.height * ratio), 1)
    if (key := (subject, width, height)) not in textures and len(textures) >= _MOST_TEXTURES:
        GL.glDeleteTextures([textures.pop(next(iter(textures)))])
    textures[key] = textures.pop(key, 0) or _upload(draw(width, height))
    imgui.get_window_draw_list().add_image(imgui.ImTextureRef(textures[key]), rect[:2], (rect.right, rect.bottom))


def _upload(picture: Picture) -> int:
    texture, (height, width, channels) = GL.glGenTextures(1), picture.shape
    texels = np.pad(picture, ((0, 0), (0, 0), (0, 4 - channels)), constant_values=255)
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, texels)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    return int(texture)
