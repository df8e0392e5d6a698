"""A race track, and keeping count of how far round it each car is."""

import math
from collections.abc import Mapping
from typing import Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from game.sim.chassis import Chassis, Gun, Wheels
from game.sim.definition import Point, setting
from game.sim.geometry import in_frame
from game.sim.jit import stage
from game.sim.pieces import Piece, Spawn
from game.sim.road import Road, road_through
from game.sim.state import Records, Scene, record

CAR = Chassis(radius=6, speed=280, reverse=0.25, turn_rate=230, solid=False, gun=Gun(range=0), wheels=Wheels())
MOST_POINTS = 60
_LONGEST = 16_000
_LEAST_GAP = 0.75
"""Between two stretches, in widths. Below 1 their walls cut into each other's road, and leave enough to drive on."""
_LOOK_AHEAD = 4
"""A checkpoint gives way to the next this many stations before a car gets to it, so that its bearing never swings."""

STATION = record("x y ahead_x ahead_y", ints="next_checkpoint")


class Track(Piece):
    """A closed road through its control points. The first is the start, and cars drive toward the second."""

    corners: tuple[Point, ...] = Field(alias="points", max_length=MOST_POINTS)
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
        if gap < _LEAST_GAP * self.width:
            raise ValueError(f"the road runs into itself near ({x:.0f}, {y:.0f})")
        return self

    @property
    def road(self) -> Road:
        return road_through(self.corners, self.width)

    def points(self) -> dict[str, Point]:
        return {str(index): corner for index, corner in enumerate(self.corners)}

    def with_points(self, points: Mapping[str, Point]) -> Self:
        return self.changed(corners=tuple((self.points() | dict(points)).values()))

    def start(self) -> Spawn:
        return Spawn(at=self.corners[0], radius=self.width / 4)

    def checkpoints(self) -> list[Point]:
        return [(place.real, place.imag) for place in self.road.centre[self.road.checkpoints].tolist()]

    def stations(self) -> Records:
        """The centre line, for kernels."""
        road = self.road
        stations = np.zeros(len(road.centre), STATION)
        stations["x"], stations["y"] = road.centre.real, road.centre.imag
        stations["ahead_x"], stations["ahead_y"] = road.ahead.real, road.ahead.imag
        ahead = (np.arange(len(stations)) + _LOOK_AHEAD) % len(stations)
        stations["next_checkpoint"] = road.checkpoints.searchsorted(ahead, "right") % len(road.checkpoints)
        return stations


@stage
def follow_road(scene: Scene, stations: Records, spacing: float) -> None:
    """A car's station only ever steps to a neighbour, so there is no short cut. Only new ground is a gain."""
    count = len(stations)
    for unit, sight in enumerate(scene.sights):
        body = scene.bodies[unit]
        if not body["alive"]:
            continue
        for direction in (1, -1):
            while True:
                here, there = stations[sight["station"] % count], stations[(sight["station"] + direction) % count]
                to_here = (here["x"] - body["x"]) ** 2 + (here["y"] - body["y"]) ** 2
                if (there["x"] - body["x"]) ** 2 + (there["y"] - body["y"]) ** 2 >= to_here:
                    break
                sight["station"] += direction
        here = stations[sight["station"] % count]
        along, sight["offset"] = in_frame(
            body["x"] - here["x"], body["y"] - here["y"], here["ahead_x"], here["ahead_y"]
        )
        progress = sight["station"] * spacing + min(max(along, -spacing), spacing)
        sight["gain"] = max(progress - sight["furthest"], 0.0) if body["age"] else 0.0
        sight["furthest"] = max(progress, sight["furthest"])
        sight["flags_start"], sight["flags_end"] = here["next_checkpoint"], here["next_checkpoint"] + 1
