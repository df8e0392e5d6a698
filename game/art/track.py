"""The road of a track. Its walls are drawn like any others."""

from functools import lru_cache

import numpy as np

from game.art import palette
from game.art.painter import Painter, Shapes
from game.art.palette import faded
from game.art.poses import Poses
from game.art.rule_art import RuleArt
from game.rules.track.piece import Track
from game.sim.frame import FieldFrame

_STATIONS_PER_SLAB, _SQUARES_ACROSS = 3, 8


class TrackArt(RuleArt):
    def draw_floor(self, painter: Painter, field: FieldFrame, state: Track, poses: Poses) -> None:
        painter.add(_road_of(state))


@lru_cache(maxsize=16)
def _road_of(track: Track) -> Shapes:
    road, painter = track.road, Painter()
    starts = road.centre[::_STATIONS_PER_SLAB]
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
    colour, angle = faded(palette.TEXT, 0.85), np.angle(road.ahead[0])
    painter.boxes(squares.real, squares.imag, square / 2, square / 2, colour, angle)
    return painter.take()
