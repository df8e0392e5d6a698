"""Turning what a player does into a trainee's controls: held keys, or a path that was drawn with the mouse."""

import cmath
from collections.abc import Sequence
from typing import Any

from game.sim.chassis import Chassis
from game.sim.definition import Point
from game.sim.state import TICK

_FIRST_TURN_RATE, _LAST_TURN_RATE, _SECONDS_TO_FULL_TURN = 70.0, 150.0, 0.5
"""In degrees a second. At its full 340, a robot has turned a quarter too far before a person can let go of the key."""
_LOOK_AHEAD, _LOOK_AHEAD_SECONDS = 26.0, 0.2


class GentleSteering:
    """A tap makes a small correction, and a held key turns faster. A car needs its full lock, and soon gets it."""

    def __init__(self, robot: Chassis) -> None:
        shares = (min(rate / max(robot.turn_rate, 1), 1) for rate in (_FIRST_TURN_RATE, _LAST_TURN_RATE))
        self._first, self._last = (0.55, 1.0) if robot.wheels else shares
        self._key, self._held_for = 0.0, 0.0

    def turn_for(self, key: float) -> float:
        """Return the turn control for one more tick with a key held, from -1 to 1."""
        self._key, self._held_for = key, (self._held_for + TICK) * (key == self._key)
        return key * (self._first + (self._last - self._first) * min(self._held_for / _SECONDS_TO_FULL_TURN, 1))


class PathFollower:
    """Pure pursuit: it steers for the first point of the path that is a little way off, and stops at the last."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.ahead = [complex(*point) for point in points]

    def controls_for(self, body: Any) -> tuple[float, float]:
        """Return the drive and turn controls."""
        place, speed = complex(body["x"], body["y"]), abs(complex(body["vx"], body["vy"]))
        while self.ahead and abs(self.ahead[0] - place) < max(_LOOK_AHEAD, _LOOK_AHEAD_SECONDS * speed):
            del self.ahead[0]
        if not self.ahead:
            return 0.0, 0.0
        angle = cmath.phase((self.ahead[0] - place) / cmath.rect(1, body["heading"]))
        turn = min(max(2 * angle, -1.0), 1.0)
        if body["grip"]:
            return (-1.0 if abs(angle) > 0.3 and speed > 0.4 * body["speed"] else 1.0), turn
        return min(max(1.6 - abs(angle), 0.0), 1.0), turn
