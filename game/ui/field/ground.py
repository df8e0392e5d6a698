"""The floor of the field, and the heat map that can lie on it."""

import numpy as np
from pyglet import image
from pyglet.sprite import Sprite

from game.modes.progress import HEAT_CELLS
from game.sim.definition import Point
from game.sim.state import Floats
from game.ui import palette

PLATE = 100.0
"""The side of a floor plate, in units."""
_TEXELS = 640


class Ground:
    def __init__(self) -> None:
        self._floor, self._heat = _Picture(_TEXELS), _Picture(HEAT_CELLS)
        self._size: Point | None = None
        self._heat_total = -1.0

    def draw(self, size: Point, heat: Floats | None) -> None:
        if size != self._size:
            self._size = size
            self._floor.paint(_concrete(size))
        self._floor.draw(size)
        if heat is not None:
            if heat.sum() != self._heat_total:
                self._heat_total = heat.sum()
                self._heat.paint(_glow(heat))
            self._heat.draw(size)


class _Picture:
    def __init__(self, texels: int) -> None:
        self._texture = image.Texture.create(texels, texels)
        self._sprite = Sprite(self._texture)

    def paint(self, colours: Floats) -> None:
        data = image.ImageData(len(colours), len(colours), "RGBA", (colours * 255).astype(np.uint8).tobytes())
        self._texture.blit_into(data, 0, 0, 0)

    def draw(self, size: Point) -> None:
        self._sprite.update(scale_x=size[0] / self._texture.width, scale_y=size[1] / self._texture.height)
        self._sprite.draw()


def _concrete(size: Point) -> Floats:
    """Plates of slightly different shades, with stains and grain, and darker toward the edges."""
    rng = np.random.default_rng(7)
    across = np.linspace(0, 1, _TEXELS, endpoint=False)
    columns, rows = ((across * side // PLATE).astype(int) for side in size)
    plates = rng.normal(0, 0.03, (rows[-1] + 1, columns[-1] + 1))[np.ix_(rows, columns)]
    frequencies = np.hypot(np.fft.fftfreq(_TEXELS)[:, None], np.fft.rfftfreq(_TEXELS))
    stains = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(_TEXELS, _TEXELS))) / (frequencies + 0.01) ** 1.1)
    vignette = 0.45 * ((across[:, None] - 0.5) ** 2 + (across - 0.5) ** 2)
    colours = np.ones((_TEXELS, _TEXELS, 4))
    colours[..., :3] = (1.1 + plates + 0.05 * stains / stains.std() - vignette)[..., None] * palette.GROUND[:3]
    return colours


def _glow(heat: Floats) -> Floats:
    for axis in (0, 1):
        padded = np.pad(heat, [(1, 1) if each == axis else (0, 0) for each in (0, 1)], mode="edge").swapaxes(0, axis)
        heat = (padded[:-2] + 2 * padded[1:-1] + padded[2:]).swapaxes(0, axis)
    return palette.ramp(palette.HEAT, (heat / max(heat.max(), 1e-9)) ** 0.4)
