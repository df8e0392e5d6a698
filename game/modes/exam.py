"""A level run with learning off."""

from dataclasses import dataclass

import numpy as np

from game.modes.drill import Drill, Life, rivals_for
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES
from game.sim.team import Team

LIVES_EACH = 4


@dataclass(frozen=True)
class ExamResult:
    share: float | None
    """Of the lives that met the goal. None if the level has no goal."""
    objectives: dict[str, float]
    lives: int


class Exam:
    """Each robot's first few lives count, so that those who die quickly weigh no more than the rest."""

    def __init__(self, level: Level, team: Team, seed: int) -> None:
        self._drill = Drill(level, team.lineup(), np.random.default_rng(seed), rivals_for(level))
        self._lived = [0] * len(team.brains)
        self._lives: list[Life] = []

    @property
    def progress(self) -> float:
        return len(self._lives) / (LIVES_EACH * len(self._lived))

    def tick(self) -> None:
        for life in self._drill.tick():
            self._lived[life.robot] += 1
            if self._lived[life.robot] <= LIVES_EACH:
                self._lives.append(life)

    def finish(self) -> ExamResult:
        while self.progress < 1:
            self.tick()
        means = np.mean([life.scores for life in self._lives], axis=0).tolist()
        share = sum(life.met_goal for life in self._lives) / len(self._lives)
        return ExamResult(
            share if self._drill.level.goal else None, dict(zip(OBJECTIVES, means, strict=True)), len(self._lives)
        )
