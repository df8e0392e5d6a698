"""The Rule set role: state and stages that a kind of game adds to the field."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol

import numpy as np

from game.sim.pipeline import Step
from game.sim.state import Floats, Records

type Pose = tuple[float, float, float]
"""x, y and heading."""


class RuleSet[W](Protocol):
    """A rule set subclasses `RuleSet[World]`, and overrides only the steps that it has a part in."""

    name: ClassVar[str]
    state: Any = None
    """Its own record array, with a row for each unit. Objectives that need this rule set are given it."""
    replayed: Floats = np.zeros(0)
    """The state that a replay records, in whole numbers, and writes back. Its length is known before `attach`."""

    def attach(self, world: W, earlier: Any) -> None:
        """Make the state for a new or edited layout. `earlier` is the rule set that this one replaces, or None."""
        return

    def change_task(self, task: Any) -> None:
        """Take up an edit that left the layout as it was, such as a new goal."""
        return

    def start_pose(self, world: W, unit: int) -> Pose | None:
        """Return where a robot starts a life, or None to leave that to its spawn."""
        return None

    def on_spawn(self, world: W, unit: int) -> None:
        """Reset the state of a unit that starts a life."""
        return

    def brings_back(self, world: W, enemy: int) -> bool:
        """Return True to decide when a destroyed enemy returns. Otherwise it does so after two seconds."""
        return False

    # Each of these gives the steps that the rule set adds to a part of the tick. They are asked again after an edit.

    def after_sensing(self, world: W) -> Iterable[Step]:
        """Steps that change the readings before controllers see them."""
        return ()

    def before_physics(self, world: W) -> Iterable[Step]:
        """Steps that change the velocities that the bodies want."""
        return ()

    def measure(self, world: W) -> Iterable[Step]:
        """Steps that bring the state up to date with where the bodies are. They also run after each edit."""
        return ()

    def after_tick(self, world: W) -> Iterable[Step]:
        """Steps that keep score."""
        return ()

    def end_lives(self, world: W, lives: Records) -> Iterable[Step]:
        """Steps that set the `ending` of the running lives that these rules end, and then stop the run."""
        return ()

    def meets_goal(self, slot: int) -> bool | None:
        """Return whether a life has met the task's goal, or None if the goal is not about these rules."""
        return None

    def snapshot(self) -> Any:
        """Return a copy of what drawing needs."""
        return None
