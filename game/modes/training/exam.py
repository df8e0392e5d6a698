"""A level run with learning off."""

from dataclasses import dataclass

import numpy as np

from game.modes.training.drill import rivals_for
from game.modes.training.rota import Life, Rota
from game.sim.level import Level, in_task
from game.sim.objectives import OBJECTIVES
from game.sim.team import Team

LIVES_EACH = 4


@dataclass(frozen=True)
class ExamResult:
    share: float | None
    """Of the lives that met the goal, in the task that went worst. None if the level has no goal."""
    objectives: dict[str, float]
    lives: int
    shares: list[float | None]
    """By task."""


class Exam:
    """Each brain's first few lives in each task count, so that those who die quickly weigh no more than the rest."""

    def __init__(self, level: Level, team: Team, seed: int) -> None:
        self.rota = Rota(level, team.lineup(), np.random.default_rng(seed), rivals_for(level))
        self._lived = np.zeros((len(team.brains), len(level.all_tasks)), int)
        self.lives: list[Life] = []

    @property
    def progress(self) -> float:
        return len(self.lives) / (LIVES_EACH * self._lived.size)

    def tick(self) -> None:
        for life in self.rota.tick():
            self._lived[life.slot, life.task] += 1
            if self._lived[life.slot, life.task] <= LIVES_EACH:
                self.lives.append(life)

    def finish(self) -> ExamResult:
        while self.progress < 1:
            self.tick()
        shares, objectives = [], dict[str, float]()
        for index, task in enumerate(self.rota.level.all_tasks):
            lives = [life for life in self.lives if life.task == index]
            means = np.mean([life.scores for life in lives], axis=0).tolist()
            objectives |= {in_task(name, index): mean for name, mean in zip(OBJECTIVES, means, strict=True)}
            shares.append(sum(life.met_goal for life in lives) / len(lives) if task.goal else None)
        worst = min((share for share in shares if share is not None), default=None)
        return ExamResult(worst, objectives, len(self.lives), shares)
