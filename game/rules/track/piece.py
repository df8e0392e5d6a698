"""A race track, as a piece of a level."""

import math
from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from game.rules.track.road import Road, road_through
from game.sim.definition import Point, setting
from game.sim.pieces import Capsule, Piece, Spawn
from game.sim.state import Records, record

MAX_POINTS = 60
_LONGEST = 16_000
_MIN_GAP = 0.75
"""The minimum distance between two stretches, in road widths. Below 1 their walls overlap, but cars can pass."""
_LOOK_AHEAD = 4
"""The next checkpoint takes over this many stations early, so that its bearing never swings as a car passes."""

STATION = record("x y ahead_x ahead_y", ints="next_checkpoint")


class Track(Piece):
    """A closed road through its control points. The first is the start, and cars drive toward the second."""

    is_area: ClassVar[bool] = True

    corners: tuple[Point, ...] = Field(alias="points", max_length=MAX_POINTS)
    width: float = setting(70.0, 30, 160, "From wall to wall.")

    @field_validator("corners")
    @classmethod
    def _without_a_closing_point(cls, corners: tuple[Point, ...]) -> tuple[Point, ...]:
        return corners[:-1] if corners[1:] and corners[0] == corners[-1] else corners

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if len(self.corners) < 3:
            raise ValueError("needs at least three points")
        for before, corner in zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True):
            if not 1 <= math.dist(before, corner) <= 6000:
                raise ValueError(f"its point ({corner[0]:g}, {corner[1]:g}) is on top of the one before, or far off")
        if self.road.length > _LONGEST:
            raise ValueError(f"is longer than {_LONGEST:,} units")
        gap, (x, y) = self.road.narrowest
        if gap < _MIN_GAP * self.width:
            raise ValueError(f"the road runs into itself near ({x:.0f}, {y:.0f})")
        return self

    @property
    def road(self) -> Road:
        return road_through(self.corners, self.width)

    def points(self) -> dict[str, Point]:
        return {str(index): corner for index, corner in enumerate(self.corners)}

    def with_points(self, points: Mapping[str, Point]) -> Self:
        return self.changed(corners=tuple((self.points() | dict(points)).values()))

    def outline(self) -> Capsule:
        return (*self.corners[0], *self.corners[0], 0)

    def distance_to(self, point: Point) -> float:
        return float(abs(self.road.centre - complex(*point)).min() - self.width / 2)

    def start(self) -> Spawn:
        return Spawn(at=self.corners[0], radius=self.width / 4)

    def checkpoints(self) -> list[Point]:
        return [(place.real, place.imag) for place in self.road.centre[self.road.checkpoints].tolist()]

    def stations(self) -> Records:
        """Return the centre line as a record array for kernels. Each of its points is called a station."""
        road = self.road
        stations = np.zeros(len(road.centre), STATION)
        stations["x"], stations["y"] = road.centre.real, road.centre.imag
        stations["ahead_x"], stations["ahead_y"] = road.ahead.real, road.ahead.imag
        ahead = (np.arange(len(stations)) + _LOOK_AHEAD) % len(stations)
        stations["next_checkpoint"] = road.checkpoints.searchsorted(ahead, "right") % len(road.checkpoints)
        return stations
