"""Choosing random places for starts and for roaming pieces."""

import math

import numpy as np

from game.sim.definition import Point
from game.sim.enemies import Enemy
from game.sim.geometry import clear_share, is_clear
from game.sim.jit import kernel
from game.sim.pieces import Roaming
from game.sim.state import BODY, Floats, Records, to_ticks

_TRIES = 24
_ROAMING_CLEARANCE = 25.0
_NO_BODIES = np.zeros(0, BODY)


def random_place(
    rng: np.random.Generator,
    walls: Records,
    bodies: Records,
    centre: Point,
    radius: float,
    clearance: float,
    square: bool = False,
) -> Point:
    """Return a random place in a circle or square that is not in or behind a wall, nor on a body if there is room."""
    return _first_free_place(rng.random((_TRIES, 2)), walls, bodies, *centre, radius, clearance, square)


@kernel
def _first_free_place(
    draws: Floats,
    walls: Records,
    bodies: Records,
    centre_x: float,
    centre_y: float,
    radius: float,
    clearance: float,
    square: bool,
) -> tuple[float, float]:
    crowded_place = centre_x, centre_y
    for draw in range(len(draws)):
        distance, angle = radius * math.sqrt(draws[draw, 0]), math.tau * draws[draw, 1]
        x, y = centre_x + distance * math.cos(angle), centre_y + distance * math.sin(angle)
        if square:
            x, y = centre_x + radius * (2 * draws[draw, 0] - 1), centre_y + radius * (2 * draws[draw, 1] - 1)
        if not is_clear(walls, x, y, clearance) or clear_share(walls, centre_x, centre_y, x, y) < 1:
            continue
        for body in bodies:
            squared = (body["x"] - x) ** 2 + (body["y"] - y) ** 2
            if body["alive"] and body["solid"] and squared < (body["radius"] + clearance) ** 2:
                crowded_place = x, y
                break
        else:
            return x, y
    return crowded_place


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
        self.at = self._left = self._heading_for = piece.at
        self.moves = isinstance(piece, Roaming) and piece.motion != "still"
        self._ticks = 0

    def advance(self, rng: np.random.Generator, walls: Records) -> None:
        piece = self.piece
        assert isinstance(piece, Roaming)
        if self._ticks == 0:
            place = random_place(rng, walls, _NO_BODIES, piece.at, piece.roam, _ROAMING_CLEARANCE)
            reachable = piece.motion == "jump" or clear_share(walls, *self.at, *place) == 1
            self._left, self._heading_for = self.at, place if reachable else piece.at
        ticks_per_leg = to_ticks(piece.every)
        share = (self._ticks + 1) / ticks_per_leg if piece.motion == "drift" else 1.0
        (x, y), (to_x, to_y) = self._left, self._heading_for
        self.at = x + (to_x - x) * share, y + (to_y - y) * share
        self._ticks = (self._ticks + 1) % ticks_per_leg
