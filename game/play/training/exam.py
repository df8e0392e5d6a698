"""A level run with learning off."""

from dataclasses import dataclass

import numpy as np

from game.model.level import Level, Task, in_task
from game.model.team import Lineup, SquadTeams
from game.play.scheduler import TaskScheduler, controllers_for
from game.play.session import Session
from game.sim.classes import RIFLEMAN, Deployment
from game.sim.controllers import Idle
from game.sim.environment import Life
from game.sim.frame import FieldFrame
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND
from game.sim.world import World

LIVES_EACH = 4


@dataclass(frozen=True)
class ExamResult:
    share: float | None
    """The share of lives that met the goal, in the task that went worst. It is None if the level has no goal."""
    objectives: dict[str, float]
    lives: int
    shares: list[float | None]
    """The share of lives that met the goal in each task."""


class Exam(Session[None, FieldFrame]):
    """An exam. Only each brain's first few lives in each task count, so that early deaths get no extra weight.

    It can be advanced past its end, as a preview.
    """

    def __init__(self, level: Level, lineup: Lineup, seed: int, squads: SquadTeams) -> None:
        self.scheduler = TaskScheduler(
            level, controllers_for(lineup), np.random.default_rng(seed), squads, allies=lineup.allies
        )
        self._lived = np.zeros((len(lineup.genomes), len(level.tasks)), int)
        self.lives: list[Life] = []

    @property
    def progress(self) -> float:
        return len(self.lives) / (LIVES_EACH * self._lived.size)

    def advance(self, ticks: int = 1) -> None:
        while ticks > 0:
            ran, lives = self.scheduler.run(ticks)
            ticks -= ran
            for life in lives:
                self._lived[life.slot, life.task] += 1
                if self._lived[life.slot, life.task] <= LIVES_EACH:
                    self.lives.append(life)

    def frame(self) -> FieldFrame:
        """Return the field of one task. The tasks run at the same time, and are shown one after another."""
        environments = self.scheduler.environments
        return environments[min(int(self.progress * len(environments)), len(environments) - 1)].world.frame()

    def finish(self) -> ExamResult:
        while self.progress < 1:
            self.advance(TICKS_PER_SECOND)
        shares, objectives = [], dict[str, float]()
        for index, task in enumerate(self.scheduler.level.tasks):
            lives = [life for life in self.lives if life.task == index]
            means = np.mean([life.scores for life in lives], axis=0).tolist()
            objectives |= {in_task(name, index): mean for name, mean in zip(OBJECTIVES, means, strict=True)}
            shares.append(sum(life.met_goal for life in lives) / len(lives) if task.goal else None)
        worst = min((share for share in shares if share is not None), default=None)
        return ExamResult(worst, objectives, len(self.lives), shares)


def preview(task: Task, brains: int, robot_class: str = RIFLEMAN) -> FieldFrame:
    """Return a task's field, with robots standing at their starts."""
    count = task.robots_per_brain if task.is_copied else brains
    robots = Idle(count, deployments=[Deployment(robot_class)] * count)
    return World(task, np.random.default_rng(0), [robots]).frame()
