"""The Controller role: whatever turns readings into actions."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from game.sim.classes import Deployment
from game.sim.pipeline import Step
from game.sim.state import Floats


class Controller(Protocol):
    """Drives a group of bodies. Each body has a row in the readings and in the actions."""

    size: int
    senses: Sequence[str] = ()
    """The senses that it reads. No others are computed for its bodies."""
    deployments: Sequence[Deployment] = ()
    """The class and the starting place of each body. Without any, they are riflemen that start anywhere."""

    def act(self, readings: Floats, actions: Floats) -> None:
        """Fill in the actions for this tick."""
        return

    def step_for(self, readings: Floats, actions: Floats) -> Step:
        """Return `act` on these arrays as a step of the tick. A compiled step spares the tick a visit to Python."""
        return partial(self.act, readings, actions)

    def reset(self, row: int) -> None:
        """Clear the memory of a body that starts a new life."""
        return

    def suspend(self, row: int) -> None:
        """Spend no time on a body that has left the field, until it is reset."""
        return
