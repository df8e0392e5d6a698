"""Choosing random places for starts and for roaming pieces."""

import cmath
import ctypes
import math

import numpy as np

from game.sim.definition import Point
from game.sim.enemies import Enemy
from game.sim.geometry import clear_share, is_clear
from game.sim.jit import Call, kernel, stage
from game.sim.native import call_for_float
from game.sim.pieces import Roaming
from game.sim.pipeline import Step, When
from game.sim.state import NOBODY, Floats, Records, Scene, record, to_ticks

_TRIES = 24
_ROAMING_CLEARANCE = 25.0
_LEG = record("x y from_x from_y to_x to_y", ints="ticks")
"""The part of a roaming piece's way from one random place to the next."""


class Placer:
    """Finds random places that are not in or behind a wall, nor on a body if there is room."""

    def __init__(self, rng: np.random.Generator, walls: Records, bodies: Records) -> None:
        self.walls, self._place = walls, np.zeros(2)
        self._find = _find_place.bind(_uniform_source(rng), walls, bodies, self._place, 0, 0, 0.0, 0.0, 0.0, 0.0, 0)

    def place(
        self, centre: Point, radius: float, clearance: float, crowd: range = range(0), square: bool = False
    ) -> Point:
        """Return a place in a circle or a square. `crowd` has the rows of the bodies to avoid."""
        self._find(crowd.start, crowd.stop, *centre, radius, clearance, square)
        x, y = self._place.tolist()
        return x, y

    def toward(self, home: Point, front: Point, share: Point, reach: float) -> Point:
        """Return the place that is a share of `reach` forward and to the left of home. It stays short of any wall."""
        offset, forward = complex(*share), complex(*front) - complex(*home)
        offset *= reach / max(abs(offset), 1)
        angle = cmath.phase(offset * (forward or 1))
        return ring_place(self.walls, *home, abs(offset), angle, _ROAMING_CLEARANCE)[:2]


@stage
def _find_place(
    source: tuple[int, int],
    walls: Records,
    bodies: Records,
    place: Floats,
    first: int,
    end: int,
    centre_x: float,
    centre_y: float,
    radius: float,
    clearance: float,
    square: int,
) -> None:
    place[0], place[1], has_fallback = centre_x, centre_y, False
    for _ in range(_TRIES):
        across, up = _uniform(source), _uniform(source)
        distance, angle = radius * math.sqrt(across), math.tau * up
        x, y = centre_x + distance * math.cos(angle), centre_y + distance * math.sin(angle)
        if square:
            x, y = centre_x + radius * (2 * across - 1), centre_y + radius * (2 * up - 1)
        is_crowded = False
        for body in bodies[first:end]:
            squared = (body["x"] - x) ** 2 + (body["y"] - y) ** 2
            if squared < (body["radius"] + clearance) ** 2 and body["alive"] and body["solid"]:
                is_crowded = True
                break
        # A crowded place is only the fallback, and one of those is enough.
        is_wanted = not (is_crowded and has_fallback)
        if is_wanted and is_clear(walls, x, y, clearance) and clear_share(walls, centre_x, centre_y, x, y) == 1:
            place[0], place[1], has_fallback = x, y, True
            if not is_crowded:
                return


@kernel
def ring_place(
    walls: Records, x: float, y: float, radius: float, angle: float, clearance: float
) -> tuple[float, float, float]:
    """Return a place on a ring, or short of a wall that is in the way, and the heading toward the centre."""
    far = radius + clearance
    reach = max(far * clear_share(walls, x, y, x + far * math.cos(angle), y + far * math.sin(angle)) - clearance, 0.0)
    return x + reach * math.cos(angle), y + reach * math.sin(angle), angle % math.tau - math.pi


class Roamer:
    """The present place of a piece. A roaming piece stays in sight of its home, and never drifts through a wall."""

    def __init__(self, piece: Roaming | Enemy) -> None:
        self.piece = piece
        self._leg = np.array([(*piece.at, *piece.at, *piece.at, 0)], _LEG)
        self._place = self._leg.view(np.float64)[:2]

    @property
    def at(self) -> Point:
        return self._place.item(0), self._place.item(1)

    def steps(self, placer: Placer, scene: Scene, flag: int, units: range) -> list[Step]:
        """Return the steps that move the piece, and with it a `flag` or some `units`."""
        if not isinstance(piece := self.piece, Roaming) or piece.motion == "still":
            return []

        def choose_destination() -> None:
            place = placer.place(piece.at, piece.roam, _ROAMING_CLEARANCE)
            reachable = piece.motion == "jump" or clear_share(placer.walls, *self.at, *place) == 1
            self._leg[0] = *self.at, *self.at, *(place if reachable else piece.at), 0

        carried, timing = (flag, units.start, units.stop, units.step), (to_ticks(piece.every), piece.motion == "drift")
        move = _move_along.bind(self._leg, scene, carried, *map(int, timing))
        return [When(_starts_a_leg.bind(self._leg), choose_destination), move]


@stage
def _starts_a_leg(legs: Records) -> bool:
    return legs[0]["ticks"] == 0


@stage
def _move_along(legs: Records, scene: Scene, carried: tuple[int, int, int, int], ticks: int, drifts: int) -> None:
    leg, (flag, first, end, stride) = legs[0], carried
    share = (leg["ticks"] + 1) / ticks if drifts else 1.0
    leg["x"] = leg["from_x"] + (leg["to_x"] - leg["from_x"]) * share
    leg["y"] = leg["from_y"] + (leg["to_y"] - leg["from_y"]) * share
    leg["ticks"] = (leg["ticks"] + 1) % ticks
    if flag != NOBODY:
        scene.flags[flag]["x"], scene.flags[flag]["y"] = leg["x"], leg["y"]
    for unit in range(first, end, stride):
        scene.bodies[unit]["x"], scene.bodies[unit]["y"] = leg["x"], leg["y"]


def random_fill(rng: np.random.Generator, values: Floats) -> Call:
    """Return a call that does what `rng.random(out=values)` does. The caller must keep `rng` alive."""
    return _fill.bind(_uniform_source(rng), values.reshape(-1))


def _uniform_source(rng: np.random.Generator) -> tuple[int, int]:
    """Return the addresses through which a kernel draws from a generator."""
    interface = rng.bit_generator.ctypes
    return ctypes.cast(interface.next_double, ctypes.c_void_p).value or 0, interface.state_address


@kernel
def _uniform(source: tuple[int, int]) -> float:
    return call_for_float(source[0], (source[1],))


@stage
def _fill(source: tuple[int, int], values: Floats) -> None:
    for index in range(len(values)):
        values[index] = _uniform(source)
