"""What battles, races and games of territory have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.model.level import Task
from game.model.outcome import Outcome, ahead
from game.play.session import LoggedSession
from game.sim.controller import Controller
from game.sim.frame import FieldFrame
from game.sim.rule_set import RuleSet
from game.sim.world import World

_TICKS_PER_RUN = 1000


@dataclass(frozen=True)
class MatchFrame[S]:
    field: FieldFrame
    names: tuple[str, str]
    outcome: Outcome | None
    status: S
    """What this kind of match has to show."""


class Match[C, S](LoggedSession[C, MatchFrame[S]], RuleSet[World]):
    """A session that is also a rule set of its own world. A subclass keeps the score, and stops the run at the end."""

    def __init__(self, task: Task, names: tuple[str, str], teams: Sequence[Controller], seed: int) -> None:
        LoggedSession.__init__(self)
        self.names, self.seed = names, seed
        self.outcome: Outcome | None = None
        # A level's enemies would fight for red, so they are left out of matches.
        self.world = World(task.changed(enemies=()), np.random.default_rng(seed), teams, extra_rules=[self])

    def finish(self) -> Outcome:
        while not self.outcome:
            self.advance(_TICKS_PER_RUN)
        return self.outcome

    def frame(self) -> MatchFrame[S]:
        return MatchFrame(self.world.frame(), self.names, self.outcome, self.status())

    def status(self) -> S:
        raise NotImplementedError

    def advance(self, ticks: int = 1) -> None:
        if not self.outcome:
            self.ticks += self.world.whole_tick.run(max(ticks, 0))

    def _end_on_points(self, blue: float, red: float) -> None:
        self.outcome = Outcome(winner=ahead(blue, red), ending="points", ticks=self.world.ticks, points=(blue, red))
