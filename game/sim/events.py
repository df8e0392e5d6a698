"""The event log, which drawing, sound and replays read."""

from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from game.sim.jit import kernel, stage
from game.sim.state import Ints, Records, record

EVENT = record("x y to_x to_y", ints="tick kind unit other")
_CAPACITY = 4096


class Event(IntEnum):
    """A shot or a shell runs from (x, y) to (to_x, to_y). Every other event has one place, given twice.

    The `other` unit is the one that a shot was aimed at, or the killer.
    """

    MISS = 0
    HIT = 1
    DEATH = 2
    BIRTH = 3
    SMITE = 4
    SHELL = 5


class EventLog(NamedTuple):
    """A ring of the latest events. A reader remembers how many it has seen, and misses those that it lets pile up."""

    ring: Records
    total: Ints

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(_CAPACITY, EVENT), np.zeros(1, np.int64))

    @property
    def seen_all(self) -> int:
        """What to pass to `since` to get only events that are still to come."""
        return int(self.total[0])

    def snapshot(self) -> EventLog:
        return EventLog(self.ring.copy(), self.total.copy())

    def since(self, seen: int) -> Records:
        return self.ring[np.arange(max(seen, self.seen_all - _CAPACITY), self.seen_all) % _CAPACITY]


@kernel
def report(
    log: EventLog, tick: int, kind: int, unit: int, other: int, x: float, y: float, to_x: float, to_y: float
) -> None:
    event = log.ring[log.total[0] % len(log.ring)]
    event["tick"], event["kind"], event["unit"], event["other"] = tick, kind, unit, other
    event["x"], event["y"], event["to_x"], event["to_y"] = x, y, to_x, to_y
    log.total[0] += 1


@stage
def report_at_unit(log: EventLog, bodies: Records, clock: Ints, kind: int, unit: int, other: int) -> None:
    x, y = bodies[unit]["x"], bodies[unit]["y"]
    report(log, clock[0], kind, unit, other, x, y, x, y)
