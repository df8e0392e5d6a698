"""Where a piece's handles are, and what dragging one does."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.sim.definition import Point
from game.sim.enemies import Turret
from game.sim.pieces import Crate, Line, Piece

GRID, ANGLE_STEP = 10.0, 15.0
_ARM = 34.0
"""How far a handle for turning stands out from its piece."""


class Handle(NamedTuple):
    at: Point
    tip: str
    drag: Callable[[Point, bool], Piece]
    """Returns the piece as it is with the handle dragged to a point, with or without snapping."""
    places_a_point: bool = False
    turns: bool = False
    adds: bool = False


def turned(piece: Piece, degrees: float) -> Piece:
    points = piece.points()
    if len(points) == 2:
        first, second = (complex(*point) for point in points.values())
        middle, turn = (first + second) / 2, complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        ends = [middle + (end - middle) * turn for end in (first, second)]
        return piece.changed(**{name: rounded((end.real, end.imag)) for name, end in zip(points, ends, strict=True)})
    if isinstance(piece, Crate | Turret):
        return piece.changed(facing=round((piece.facing + degrees) % 360, 1))
    return piece


def rounded(point: Point) -> Point:
    """Round a point, so that it is easy to read in a saved level."""
    return round(point[0], 1), round(point[1], 1)


def handles_of(piece: Piece) -> list[Handle]:
    points = piece.points()
    handles = [_point_handle(piece, name, point) for name, point in points.items()] if len(points) == 2 else []
    match piece:
        case Line():
            middle = (piece.start[0] + piece.to[0]) / 2, (piece.start[1] + piece.to[1]) / 2
            normal = _bearing(piece.start, piece.to) + 90
            handles.append(_turn_handle(piece, middle, normal, _ARM + piece.outline()[4]))
        case Crate():
            handles.append(_size_handle(piece, "size", piece.at, piece.facing + 45, piece.size, math.sqrt(0.5)))
            handles.append(_turn_handle(piece, piece.at, piece.facing, piece.size / 2 + _ARM))
        case Turret():
            handles.append(_size_handle(piece, "range", piece.at, piece.facing, piece.range))
            handles.append(_turn_handle(piece, piece.at, piece.facing, _ARM + 11))
            handles.append(_arc_handle(piece))
        case _ if "radius" in type(piece).model_fields:
            handles.append(_size_handle(piece, "radius", points["at"], 0, dict(piece)["radius"]))
    return handles


def _point_handle(piece: Piece, name: str, point: Point) -> Handle:
    return Handle(point, "Drag to move this end.", lambda to, _: piece.changed(**{name: to}), places_a_point=True)


def _turn_handle(piece: Piece, centre: Point, degrees: float, distance: float) -> Handle:
    def drag(to: Point, snap: bool) -> Piece:
        return turned(piece, _stepped(_bearing(centre, to), ANGLE_STEP if snap else 0.1) - degrees)

    return Handle(_out_from(centre, degrees, distance), "Drag to turn.", drag, turns=True)


def _size_handle(piece: Piece, name: str, centre: Point, degrees: float, size: float, reach: float = 1) -> Handle:
    def drag(to: Point, snap: bool) -> Piece:
        low, high = piece.bounds(name)
        size = _stepped(math.dist(centre, to) / reach, GRID / 2 if snap else 1)
        return piece.changed(**{name: min(max(size, low), high)})

    return Handle(_out_from(centre, degrees, max(size * reach, 8)), f"Drag to change the {name}.", drag)


def _arc_handle(turret: Turret) -> Handle:
    def drag(to: Point, snap: bool) -> Piece:
        off_centre = abs((_bearing(turret.at, to) - turret.facing + 180) % 360 - 180)
        return turret.changed(arc=_stepped(2 * off_centre, 10 if snap else 1))

    at = _out_from(turret.at, turret.facing + turret.arc / 2, turret.range * 0.7)
    return Handle(at, "Drag to widen the arc.", drag)


def _bearing(origin: Point, point: Point) -> float:
    return math.degrees(math.atan2(point[1] - origin[1], point[0] - origin[0]))


def _out_from(origin: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)


def _stepped(value: float, step: float) -> float:
    return round(value / step) * step
