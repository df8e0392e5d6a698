"""The Environment role: a place in which brains live, are scored, and start again."""

from typing import NamedTuple, Protocol

from game.sim.pipeline import Pipeline
from game.sim.senses import Interface
from game.sim.state import Ending, Floats


class Life(NamedTuple):
    """A life that has ended."""

    slot: int
    task: int
    scores: Floats
    """The life's scores, in the order of `OBJECTIVES`."""
    met_goal: bool
    ticks: int
    ending: Ending


class Environment(Protocol):
    """Has a slot for each brain. One tick is `observe`, a controller's `act`, and `step`."""

    interface: Interface
    """The names of the columns of the readings and of the actions."""

    def observe(self) -> Floats:
        """Begin a tick, and return a row of readings for each body that the caller controls."""

    def step(self, actions: Floats) -> tuple[Floats, list[Life]]:
        """Finish the tick. Return its scores by slot and objective, and the lives that ended in it.

        The caller then resets or withdraws each slot whose life has ended.
        """

    @property
    def whole_tick(self) -> Pipeline:
        """A tick in which the environment's own controller acts. A run of it stops when a life ends."""

    def ended_lives(self) -> list[Life]:
        """Return the lives that ended in the last tick."""

    def reset(self, slot: int) -> None:
        """Start a new life in a slot."""

    def withdraw(self, slot: int) -> None:
        """Leave a slot empty until it is reset."""
