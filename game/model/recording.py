"""What a driver sensed and did, tick by tick, for a team to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from game.model.level import Task
from game.rules.track.piece import Track
from game.rules.track.racing_line import RacingLineImitation
from game.sim.senses import inputs_of
from game.sim.state import TICKS_PER_SECOND, Floats, Ints

MAX_TAKES, MAX_TICKS = 100, 300 * TICKS_PER_SECOND
TakeSource = Literal["player", "script"]


@dataclass(frozen=True, eq=False)
class Take:
    """One life. Each array has a row for each tick."""

    senses: tuple[str, ...]
    readings: Floats
    actions: Floats
    poses: Floats
    """x, y and heading."""
    level: str
    track: Track | None = None
    driver: TakeSource = "player"

    @classmethod
    def on(
        cls, task: Task, senses: tuple[str, ...], readings: Floats, actions: Floats, poses: Floats, driver: TakeSource
    ) -> Self:
        return cls(senses, readings, actions, poses, task.name, task.track, driver)

    @property
    def seconds(self) -> float:
        return len(self.actions) / TICKS_PER_SECOND

    def readings_of(self, inputs: Sequence[str], ticks: Ints) -> Floats:
        """Return some ticks' readings of the given inputs. An input that was not recorded reads 0."""
        columns = {name: column for column, name in enumerate(inputs_of(self.senses))}
        return np.pad(self.readings[ticks], ((0, 0), (0, 1)))[:, [columns.get(name, -1) for name in inputs]]


type Recording = tuple[Take, ...]


def fits(recording: Sequence[Take]) -> bool:
    return len(recording) <= MAX_TAKES and sum(len(take.actions) for take in recording) <= MAX_TICKS


def racing_line_rules(recording: Recording, task: Task) -> RacingLineImitation | None:
    """Return rules that compare cars with the takes that were driven on the task's track, if there are any."""
    paths = [take.poses for take in recording if take.track == task.track]
    return RacingLineImitation(paths, task.track) if task.track and paths else None
