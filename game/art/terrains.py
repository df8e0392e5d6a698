"""The terrains. Each has its own ground, walls, props, light and weather; `ui/sound.py` has its sound."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.art import props, textures, walls
from game.art.painter import Painter
from game.art.palette import WHITE, Colour, faded, rgb
from game.art.raster import Pixels
from game.sim.definition import Point
from game.sim.state import Floats, Records


class Weather(NamedTuple):
    """Specks that drift over the field."""

    colour: Colour
    specks: int
    half_size: Point
    wind: Point
    """In units a second. It carries smoke too."""


class Terrain(NamedTuple):
    ground: Callable[[], Pixels]
    draw_walls: Callable[[Painter, Records], None]
    draw_props: Callable[[Painter, Floats, Floats, np.random.Generator], None]
    """Draws what stands round the field. Nothing on the field is for show, unless it is flat."""
    border: Colour
    ink: Colour
    """The colour of markings, which stands out from the ground."""
    shadow: Colour
    sun: Point
    """How far the shadow of a wall falls."""
    weather: Weather


TERRAINS = {
    "yard": Terrain(
        textures.concrete,
        walls.steel,
        props.freight,
        border=rgb(0x8493A0),
        ink=WHITE,
        shadow=faded(rgb(0x050A12), 0.42),
        sun=(3, -4),
        weather=Weather(faded(rgb(0xCFE2F0), 0.3), 26, (7, 0.3), (-70, -300)),
    ),
    "desert": Terrain(
        textures.sand,
        walls.sandstone,
        props.rocks_and_cacti,
        border=rgb(0x8F6238),
        ink=rgb(0x2E1B0C),
        shadow=faded(rgb(0x4A2412), 0.42),
        sun=(8, -4),
        weather=Weather(faded(rgb(0xF7E2B8), 0.5), 70, (1.3, 0.6), (130, -14)),
    ),
    "snow": Terrain(
        textures.snow,
        walls.capped_slate,
        props.pines,
        border=rgb(0x5E7590),
        ink=rgb(0x16283F),
        shadow=faded(rgb(0x2A4C8A), 0.38),
        sun=(5, -7),
        weather=Weather(faded(WHITE, 0.9), 90, (1.2, 1.2), (-16, -30)),
    ),
    "foundry": Terrain(
        textures.iron,
        walls.hazard_striped,
        props.furnaces,
        border=rgb(0x6B6A70),
        ink=WHITE,
        shadow=faded(rgb(0x000000), 0.55),
        sun=(1, -3),
        weather=Weather(faded(rgb(0xFFB050), 0.8), 36, (0.9, 0.6), (7, 26)),
    ),
    "forest": Terrain(
        textures.grass,
        walls.mossy_stone,
        props.trees,
        border=rgb(0x6B4E2E),
        ink=WHITE,
        shadow=faded(rgb(0x06200F), 0.48),
        sun=(5, -5),
        weather=Weather(faded(rgb(0xD9E07A), 0.85), 22, (1.8, 0.9), (26, -15)),
    ),
}
