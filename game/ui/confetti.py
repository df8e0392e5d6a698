"""Confetti, for a first win over a rung of the ladder."""

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.ui import widgets
from game.ui.theme import px
from game.ui.widgets import Rect

SECONDS = 4.5
_CHANCE = np.random.default_rng(0).random((110, 4)).tolist()


def draw_confetti(rect: Rect, seconds: float, colours: tuple[palette.Colour, ...]) -> None:
    """Draw confetti that has been falling through a rectangle for so long."""
    canvas = imgui.get_background_draw_list()
    canvas.push_clip_rect(rect[:2], (rect.right, rect.bottom))
    for index, (across, delay, pace, phase) in enumerate(_CHANCE):
        x = rect.x + across * rect.width + px(18) * np.sin(3 * seconds + 9 * phase)
        y = rect.y + rect.height * (seconds - 1.5 * delay) * (0.36 + 0.25 * pace)
        dx, dy = px(5) * np.cos(6 * seconds * pace + 9 * phase), px(5) * np.sin(4 * seconds + 9 * phase)
        canvas.add_line((x - dx, y - dy), (x + dx, y + dy), widgets.packed(colours[index % len(colours)]), px(5))
    canvas.pop_clip_rect()
