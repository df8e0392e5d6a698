"""Drawing a track's road and markings, and ghosts. Its walls are barriers like any others."""

import numpy as np
from imgui_bundle import imgui

from game.rules.track.piece import Track
from game.sim.layout import Layout
from game.sim.state import Floats
from game.ui import palette, widgets
from game.ui.field import sprites
from game.ui.field.painter import Painter
from game.ui.palette import faded
from game.ui.widgets import Rect

_STATIONS_A_SLAB, _SQUARES_ACROSS = 3, 8


def draw_road(painter: Painter, track: Track) -> None:
    road = track.road
    starts = road.centre[::_STATIONS_A_SLAB]
    ends = np.roll(starts, -1)
    painter.lines(starts.real, starts.imag, ends.real, ends.imag, track.width / 2 + 2, palette.ASPHALT)
    gates, ahead = road.centre[road.checkpoints[1:]], road.ahead[road.checkpoints[1:]]
    painter.boxes(gates.real, gates.imag, 0.5, track.width / 2, faded(palette.STEEL, 0.13), np.angle(ahead))
    for side in (1j, -1j):
        tails = gates + ahead * (6 * side - 7)
        painter.lines(gates.real, gates.imag, tails.real, tails.imag, 1.1, faded(palette.STEEL, 0.3))
    square = track.width / _SQUARES_ACROSS
    lanes = np.arange(_SQUARES_ACROSS)
    squares = road.centre[0] + road.ahead[0] * square * ((lanes % 2 - 0.5) + 1j * (lanes - (_SQUARES_ACROSS - 1) / 2))
    painter.boxes(
        squares.real, squares.imag, square / 2, square / 2, faded(palette.TEXT, 0.85), np.angle(road.ahead[0])
    )


def draw_ghost(painter: Painter, layout: Layout, poses: Floats, ticks: float, colour: palette.Colour) -> None:
    """Where a recorded robot was after `ticks`. Past its end, it waits there."""
    at = min(max(ticks, 0), len(poses) - 1)
    first, second, share = poses[int(at)], poses[min(int(at) + 1, len(poses) - 1)], at % 1
    x, y = first[:2] + (second[:2] - first[:2]) * share
    sprite, radius = sprites.of_robot(layout.robot, blue=True), np.array([layout.robot.radius])
    sprites.stamp(painter, sprite, np.array([x]), np.array([y]), first[2:3], radius, colour)


def draw_path(painter: Painter, poses: Floats, colour: palette.Colour) -> None:
    points = poses[:: 4 + len(poses) // 400]
    painter.discs(points[:, 0], points[:, 1], 1.1, colour)


def draw_outline(track: Track, size: float, rect: Rect, colour: palette.Colour) -> None:
    """In a panel, as a small map."""
    scale, canvas = min(rect.width, rect.height) / size, imgui.get_window_draw_list()
    points = [
        imgui.ImVec2(rect.x + at.real * scale, rect.bottom - at.imag * scale) for at in track.road.centre[::2].tolist()
    ]
    for start, end in zip(points, (*points[1:], points[0]), strict=True):
        canvas.add_line(start, end, widgets.packed(colour), max(track.width * scale / 2, 1))
