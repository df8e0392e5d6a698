"""Drawing recorded paths: the player's takes, and record laps."""

import numpy as np

from game.art import palette, sprites
from game.art.painter import Painter
from game.art.sprite import stances_of
from game.sim.layout import Layout
from game.sim.state import Floats


def draw_ghost(painter: Painter, layout: Layout, poses: Floats, ticks: float, colour: palette.Colour) -> None:
    """Draw a recorded robot where it was after `ticks`. After the end of its path, it stays there."""
    at = min(max(ticks, 0), len(poses) - 1)
    first, second, share = poses[int(at)], poses[min(int(at) + 1, len(poses) - 1)], at % 1
    x, y = first[:2] + (second[:2] - first[:2]) * share
    stances, colours = stances_of(np.array([x]), y, first[2], layout.robot.radius), np.array([colour])
    sprites.of_robot(layout.robot).draw(painter, stances, colours, colours)


def draw_path(painter: Painter, poses: Floats, colour: palette.Colour) -> None:
    points = poses[:: 4 + len(poses) // 400]
    painter.discs(points[:, 0], points[:, 1], 1.1, colour)
