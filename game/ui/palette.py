"""The game's colours. Those that must be told apart are from Okabe and Ito's set for colour-blind readers."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Colour = tuple[float, float, float, float]


def _rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], alpha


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
WHITE, BLACK = _rgb(0xFFFFFF), _rgb(0x000000)

PANEL, RAISED, HOVERED, EDGE = _rgb(0x111923), _rgb(0x1E2A38), _rgb(0x2C3D50), _rgb(0x34475C)
WELL, DIMMED = _rgb(0x0A1017), faded(BLACK, 0.55)
TEXT, MUTED = _rgb(0xE8EEF4), _rgb(0x93A5B8)
ACCENT, ACCENT_BRIGHT, ON_ACCENT = _rgb(0xF2B63C), _rgb(0xFFD070), _rgb(0x1A1405)
GOOD = _rgb(0x35C9A0)

GROUND, STEEL, STEEL_DARK, WOOD = _rgb(0x22313A), _rgb(0xB4C3CF), _rgb(0x5C6E7E), _rgb(0xA8875A)
SANDBAGS, BARRICADE, MUD = _rgb(0xC9BC8E), _rgb(0xB5794A), _rgb(0x8A6A45)
ASPHALT, JAMMER, GHOST = _rgb(0x151C23), _rgb(0xB58CF0), faded(WHITE, 0.35)
BLUE, RED, FLAG = _rgb(0x56B4E9), _rgb(0xF0682A), _rgb(0xF0E442)
SIDES, ALLY = (BLUE, RED), _rgb(0x3C7396)

# No species is red, which is kept for enemies.
SPECIES = tuple(map(_rgb, (0x56B4E9, 0xE6B030, 0x12B88A, 0xD98AB8, 0xF2F2F2, 0x3B7DE0, 0x9AA0A6)))
MODES = tuple(map(_rgb, (0x56B4E9, 0xF0E442, 0xD98AB8, 0x12B88A, 0xF2F2F2, 0x3B7DE0)))
MEDALS = {"bronze": _rgb(0xC98B5A), "silver": _rgb(0xCBD5DE), "gold": _rgb(0xFFD24A)}

# These rise steadily in lightness, so they read without any sense of hue.
LOW_TO_HIGH = tuple(map(_rgb, (0x4A4FB0, 0x2A9D9A, 0x8FD15A, 0xFDF06A)))
HEAT = faded(_rgb(0x3B1C6B), 0), faded(_rgb(0x7A2A8C), 0.5), faded(_rgb(0xD65A4A), 0.62), faded(_rgb(0xFCD96A), 0.72)
UNJUDGED = _rgb(0x76838F)
