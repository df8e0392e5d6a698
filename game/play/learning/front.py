"""The objectives that a level's sliders pick out, as the axes of a Pareto front."""

from typing import NamedTuple

import numpy as np

from game.model.level import Level
from game.sim.classes import CLASSES, RIFLEMAN
from game.sim.objectives import OBJECTIVES
from game.sim.state import Floats


class Axis(NamedTuple):
    title: str
    task: int
    objective: int
    worst: float
    best: float
    """The best raw score. For a slider that is pushed left, it is below `worst`."""


class Axes:
    def __init__(self, level: Level, tasks_open: int, robot_class: str = RIFLEMAN) -> None:
        self.all: list[Axis] = []
        for index, task in enumerate(level.tasks[:tasks_open]):
            for place, (name, objective) in enumerate(OBJECTIVES.items()):
                if slider := task.sliders.get(name):
                    low, high = objective.bounds(
                        task.model_copy(update={"robot": CLASSES[robot_class].chassis(task.robot)}), task.lifetime
                    )
                    title = f"{task.name}: {objective.title.lower()}" if level.has_many_tasks else objective.title
                    ends = (low, max(high, low + 1e-9))[:: 1 if slider > 0 else -1]
                    self.all.append(Axis(title + " (reversed)" * (slider < 0), index, place, *ends))
        self._columns = [axis.task * len(OBJECTIVES) + axis.objective for axis in self.all]
        self._worst = np.array([axis.worst for axis in self.all])
        self._span = np.array([axis.best - axis.worst for axis in self.all])

    def points(self, scores: Floats) -> Floats:
        """Normalise scores by brain, task and objective. Return a row for each brain, from 0 (worst) to 1 (best)."""
        by_brain = scores.reshape(len(scores), scores.shape[1] * scores.shape[2])
        return (by_brain[:, self._columns] - self._worst) / self._span
