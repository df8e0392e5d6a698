"""The game's colours. Red and orange belong to the enemy, so no colouring of the player's robots has them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Colour = tuple[float, float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], alpha


def shaded(colour: Colour, brightness: float) -> Colour:
    return colour[0] * brightness, colour[1] * brightness, colour[2] * brightness, colour[3]


def with_alphas(colours: ArrayLike, alphas: ArrayLike) -> NDArray[np.float64]:
    """Return a colour for each alpha, from either one colour or as many colours as alphas."""
    rows = np.empty((np.size(alphas), 4))
    rows[:] = colours
    rows[:, 3] = alphas
    return rows


def ramp(stops: tuple[Colour, ...], shares: ArrayLike) -> NDArray[np.float64]:
    """Return the colours at `shares` of the way along evenly spaced stops."""
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(np.asarray(shares), places, channel) for channel in zip(*stops, strict=True)], axis=-1)


CLEAR: Colour = (0.0, 0.0, 0.0, 0.0)
WHITE, BLACK = rgb(0xFFFFFF), rgb(0x000000)

PANEL, RAISED, HOVERED, EDGE = rgb(0x111923), rgb(0x1E2A38), rgb(0x2C3D50), rgb(0x34475C)
WELL, DIMMED = rgb(0x0A1017), faded(BLACK, 0.55)
TEXT, MUTED = rgb(0xE8EEF4), rgb(0x93A5B8)
ACCENT, ACCENT_BRIGHT, ON_ACCENT = rgb(0xF2B63C), rgb(0xFFD070), rgb(0x1A1405)
GOOD = rgb(0x35C9A0)

STEEL, STEEL_DARK, WOOD = rgb(0xB4C3CF), rgb(0x5C6E7E), rgb(0xA8875A)
SANDBAGS, BARRICADE, MUD = rgb(0xC9BC8E), rgb(0xB5794A), rgb(0x57422C)
ASPHALT, JAMMER, GHOST = rgb(0x2B3038), rgb(0xB58CF0), faded(WHITE, 0.35)
BLUE, RED, FLAG = rgb(0x56B4E9), rgb(0xF5483A), rgb(0xF0E442)
SIDES, ALLY = (BLUE, RED), rgb(0x3A6C96)

SPECIES = tuple(map(rgb, (0x56B4E9, 0xBCE84A, 0x12C496, 0xA98CF5, 0xF2F2F2, 0x3B72F0, 0x8C9AA8)))
MODES = SPECIES[:6]
SQUAD_COLOURS = {
    "sky": BLUE,
    "cobalt": rgb(0x4A80F5),
    "violet": rgb(0xA184F5),
    "teal": rgb(0x22C7C7),
    "jade": rgb(0x2BC77A),
    "lime": rgb(0xB0E03C),
    "slate": rgb(0x8C9FB4),
    "ice": rgb(0xDDF1FF),
}
TRIMS = {
    "white": rgb(0xF4F7FA),
    "silver": rgb(0xC0CAD4),
    "lemon": rgb(0xF4FA8C),
    "mint": rgb(0xA4F5CC),
    "aqua": rgb(0x9CEBFF),
    "lilac": rgb(0xD6C6FF),
}
ENEMY_TRIM = rgb(0x2A2226)
"""Enemies have black turrets and the player's robots pale ones, which tells them apart without any sense of hue."""
FIRE, SPARK, SMOKE = rgb(0xFF8A2A), rgb(0xFFF0B0), rgb(0x24221F)
MEDALS = {"bronze": rgb(0xC98B5A), "silver": rgb(0xCBD5DE), "gold": rgb(0xFFD24A)}

# These rise steadily in lightness, so they read without any sense of hue.
LOW_TO_HIGH = tuple(map(rgb, (0x4A4FB0, 0x2A9D9A, 0x8FD15A, 0xEEFA6A)))
HEAT = faded(rgb(0x3B1C6B), 0), faded(rgb(0x7A2A8C), 0.5), faded(rgb(0xD65A4A), 0.62), faded(rgb(0xFCD96A), 0.72)
UNJUDGED = rgb(0x76838F)
