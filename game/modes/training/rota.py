"""Brains playing each of a level's tasks in turn, one life after another. Training and exams both run on this."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.modes.training.drill import Drill
from game.sim.level import MOST_TASKS, Level
from game.sim.roster import Rivals
from game.sim.state import Floats
from game.sim.team import Lineup
from neat import Genome


class Life(NamedTuple):
    slot: int
    task: int
    scores: Floats
    """In the order of `OBJECTIVES`."""
    met_goal: bool
    ticks: int
    distance: float
    """Round a track."""


class Rota:
    """Each task has a world of its own, with a place for every brain. A brain is alive in one of them at a time."""

    def __init__(
        self, level: Level, lineup: Lineup, rng: np.random.Generator, rivals: Rivals, tasks_open: int = MOST_TASKS
    ) -> None:
        self.level = level
        self.drills = [Drill(task, lineup, rng, rivals) for task in level.all_tasks]
        self.tasks_open = min(tasks_open, len(self.drills))
        """In a course, the later tasks wait."""
        self.task_of = [slot % self.tasks_open for slot in range(len(lineup.genomes))]
        for task, drill in enumerate(self.drills):
            drill.world.blue_brains.orders[:] = task
        self._withdraw_absentees()

    def tick(self) -> list[Life]:
        """Returns the lives that ended. Those brains have already begun their next."""
        lives = []
        for task in range(self.tasks_open):
            drill = self.drills[task]
            for slot in drill.tick():
                life = drill.scorecard.lives[slot]
                lives.append(
                    Life(slot, task, drill.scores(slot), drill.meets_goal(slot), life["ticks"], life["furthest"])
                )
        for life in lives:
            self.start_life(life.slot, (life.task + 1) % self.tasks_open)
        return lives

    @property
    def ticks(self) -> int:
        return self.drills[0].world.ticks

    @property
    def usual_round_ticks(self) -> float:
        return sum(drill.usual_life_ticks for drill in self.drills[: self.tasks_open])

    @property
    def shortest_round_ticks(self) -> int:
        """A robot that dies early has not had its chance, unless lives are meant to vary."""
        return sum(drill.lifetime_ticks for drill in self.drills[: self.tasks_open] if not drill.lives_vary)

    def drill_of(self, slot: int) -> Drill:
        return self.drills[self.task_of[slot]]

    def start_life(self, slot: int, task: int | None = None) -> None:
        if task is not None and task != self.task_of[slot]:
            self.drill_of(slot).withdraw(slot)
            self.task_of[slot] = task
        self.drill_of(slot).start_life(slot)

    def load(self, slot: int, genome: Genome, as_predictor: bool = False) -> None:
        for task, drill in enumerate(self.drills):
            drill.load(slot, genome, task == self.task_of[slot], as_predictor)

    def mode_use(self, slot: int) -> NDArray[np.int64]:
        """A row for each task, with the ticks in which each of the brain's modes has acted."""
        return np.array([drill.world.blue_brains.mode_use[drill.robots_of(slot)].sum(axis=0) for drill in self.drills])

    def can_change_to(self, level: Level) -> bool:
        """Whether the worlds have the right places for it. If not, it takes a new rota."""
        own, new = ([task.bouts and task.bouts.robots for task in each.all_tasks] for each in (self.level, level))
        return own == new and level.course == self.level.course

    def change_level(self, level: Level, rivals: Rivals) -> None:
        rearranged = not level.same_fields_as(self.level)
        for drill, task in zip(self.drills, level.all_tasks, strict=True):
            drill.change_level(task, rivals)
        self.level = level
        if rearranged:
            self._withdraw_absentees()

    def _withdraw_absentees(self) -> None:
        for task, drill in enumerate(self.drills):
            for slot, own_task in enumerate(self.task_of):
                if own_task != task:
                    drill.withdraw(slot)
