"""Rain, dust, snow, embers and leaves. They are drawn over the field, and nothing senses them."""

import math

import numpy as np

from game.art.camera import Bounds
from game.art.painter import Painter
from game.art.terrains import Weather

_PATCH = 720.0, 440.0
"""The specks repeat after this many units."""
_WIDEST_VIEW = 1700.0
"""From farther off they would be too small to see."""
_CHANCE = np.random.default_rng(0).random((3, 100))


def draw_weather(painter: Painter, weather: Weather, bounds: Bounds, seconds: float) -> None:
    if bounds.right - bounds.left > _WIDEST_VIEW:
        return
    across, up, pace = _CHANCE[:, : weather.specks]
    (width, height), flown = _PATCH, seconds * (0.7 + 0.6 * pace)
    x = (across * width + weather.wind[0] * flown + 5 * np.sin(1.7 * seconds + 40 * pace)) % width
    y = (up * height + weather.wind[1] * flown) % height
    (half_length, half_width), size = weather.half_size, 0.6 + 0.6 * pace
    angle = math.atan2(weather.wind[1], weather.wind[0])
    for left in np.arange(bounds.left // width * width, bounds.right, width).tolist():
        for bottom in np.arange(bounds.bottom // height * height, bounds.top, height).tolist():
            painter.boxes(
                left + x, bottom + y, half_length * size, half_width * size, weather.colour, angle, half_width * size
            )
