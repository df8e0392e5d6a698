"""The shape of a closed road through some control points: its centre line, its walls and its checkpoints."""

import math
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.sim.definition import Point
from game.sim.state import Floats, Ints

type Places = NDArray[np.complex128]
"""Points as complex numbers, x + iy."""

WALL_RADIUS = 3.0
_SPACING, _CHECKPOINT_SPACING = 8.0, 90.0
_STEPS_PER_SPAN = 24
_TURN_PER_WALL = math.radians(10)


class Road:
    def __init__(self, corners: tuple[Point, ...], width: float) -> None:
        self.width = width
        curve = _spline(np.array([complex(*corner) for corner in corners]))
        self.halfway_points = [(at.real, at.imag) for at in curve[_STEPS_PER_SPAN // 2 :: _STEPS_PER_SPAN].tolist()]
        """The point of the road that is halfway between each control point and the next."""
        arcs = np.concatenate([[0], np.abs(np.diff(curve)).cumsum()])
        self.length = float(arcs[-1])
        count = max(round(self.length / _SPACING), 8)
        self.spacing = self.length / count
        self.centre: Places = np.interp(np.arange(count) * self.spacing, arcs, curve)
        """Evenly spaced points of the centre line, beginning at the start line."""
        chords = np.roll(self.centre, -1) - np.roll(self.centre, 1)
        self.ahead: Places = np.exp(1j * np.angle(chords))

    @cached_property
    def checkpoints(self) -> Ints:
        """Indices into the centre line. The first is the start."""
        count = max(round(self.length / _CHECKPOINT_SPACING), 3)
        return np.arange(count) * len(self.centre) // count

    @cached_property
    def curvature(self) -> Floats:
        """The curvature at each point, in radians per unit. A left turn is positive."""
        return np.angle(np.roll(self.ahead, -1) / self.ahead) / self.spacing

    @cached_property
    def walls(self) -> list[tuple[float, float, float, float, float]]:
        edges = (self._edge(side) for side in (1, -1))
        ends = (pair for edge in edges for pair in zip(edge.tolist(), np.roll(edge, -1).tolist(), strict=True))
        return [(start.real, start.imag, end.real, end.imag, WALL_RADIUS) for start, end in ends]

    @cached_property
    def narrowest(self) -> tuple[float, Point]:
        """The least distance between two stretches of the centre line that are not of one bend, and where that is."""
        count, near = len(self.centre), self._steps_in(2 * self.width)
        least, place = (math.inf if count > 2 * near else 0.0), self.centre[0]
        for step in range(near, count // 2 + 1, 2):
            gaps = np.abs(self.centre - np.roll(self.centre, -step))
            if gaps.min() < least:
                least, place = float(gaps.min()), self.centre[gaps.argmin()]
        return least, (place.real, place.imag)

    def _steps_in(self, distance: float) -> int:
        return math.ceil(distance / self.spacing)

    def _edge(self, side: int) -> Places:
        """Return the corners of one wall. In a tight bend the offset curve loops onto the road, and is cut."""
        reach = self.width / 2 + WALL_RADIUS
        edge, near = self.centre + side * reach * 1j * self.ahead, self._steps_in(2 * self.width)
        clearance = np.min([np.abs(edge - np.roll(self.centre, step)) for step in range(-near, near + 1)], axis=0)
        edge = edge[clearance > 0.97 * reach]
        if len(edge) < 3:
            return edge
        steps = np.roll(edge, -1) - edge
        turned = np.abs(np.angle(steps * np.roll(steps, 1).conj())) + np.abs(steps) * _TURN_PER_WALL / 110
        return edge[np.diff(turned.cumsum() // _TURN_PER_WALL, prepend=-1) > 0]


road_through = lru_cache(maxsize=64)(Road)


def _spline(corners: Places) -> Places:
    """Return a closed centripetal Catmull-Rom spline, which neither loops nor overshoots between control points."""
    onward = np.roll(corners, -1) - corners
    spans = np.sqrt(np.abs(onward)) + 1e-9
    before, spans_before = np.roll(onward, 1), np.roll(spans, 1)
    tangents = before / spans_before - (before + onward) / (spans_before + spans) + onward / spans
    leaving, arriving = (tangents * spans)[:, None], (np.roll(tangents, -1) * spans)[:, None]
    t = np.linspace(0, 1, _STEPS_PER_SPAN, endpoint=False)
    eased = corners[:, None] + onward[:, None] * t**2 * (3 - 2 * t)
    curve = eased + leaving * t * (1 - t) ** 2 - arriving * t**2 * (1 - t)
    return np.append(curve.ravel(), corners[0])
