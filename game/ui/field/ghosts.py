"""Drawing recorded paths: the player's takes, and record laps."""

import numpy as np

from game.sim.layout import Layout
from game.sim.state import Floats
from game.ui import palette
from game.ui.field import sprites
from game.ui.graphics.painter import Painter


def draw_ghost(painter: Painter, layout: Layout, poses: Floats, ticks: float, colour: palette.Colour) -> None:
    """Draw a recorded robot where it was after `ticks`. After the end of its path, it stays there."""
    at = min(max(ticks, 0), len(poses) - 1)
    first, second, share = poses[int(at)], poses[min(int(at) + 1, len(poses) - 1)], at % 1
    x, y = first[:2] + (second[:2] - first[:2]) * share
    sprite, radius = sprites.of_robot(layout.robot, blue=True), np.array([layout.robot.radius])
    sprites.draw(painter, sprite, np.array([x]), np.array([y]), first[2:3], radius, colour)


def draw_path(painter: Painter, poses: Floats, colour: palette.Colour) -> None:
    points = poses[:: 4 + len(poses) // 400]
    painter.discs(points[:, 0], points[:, 1], 1.1, colour)
