"""Taking every brain through each of a level's tasks in turn. Training, exams and previews all run on this."""

from collections.abc import Callable

import numpy as np

from game.model.level import MAX_TASKS, Level, Task
from game.model.team import Lineup, SquadTeams, squad_controllers
from game.rules.exploration import Exploration
from game.sim.controller import Controller
from game.sim.environment import Life
from game.sim.field_environment import FieldEnvironment
from game.sim.pipeline import Pipeline

type ControllerFactory = Callable[[int, Task], Controller]
"""Makes the blue team's controller for a task, given the task's index."""


def controllers_for(lineup: Lineup) -> ControllerFactory:
    return lambda index, task: lineup.controller(task.robots_per_brain, mode=index)


class TaskScheduler:
    """Each task has an environment with a slot for every brain. A brain is alive in one of them at a time."""

    def __init__(
        self,
        level: Level,
        make_controller: ControllerFactory,
        rng: np.random.Generator,
        squads: SquadTeams,
        tasks_open: int = MAX_TASKS,
        allies: Lineup | None = None,
    ) -> None:
        """Any `allies` fight beside the team, in the tasks in which it shares one field and does not race."""
        self.level = level
        self.environments = [
            FieldEnvironment(
                task,
                make_controller(index, task),
                rng,
                squad_controllers(squads),
                index,
                [Exploration()],
                allies.controller() if allies and not task.is_copied and task.match_kind == "battle" else None,
            )
            for index, task in enumerate(level.tasks)
        ]
        self.tasks_open = min(tasks_open, len(level.tasks))
        """The number of tasks that are played. In a course, the later ones open one at a time."""
        self.task_of = [slot % self.tasks_open for slot in range(len(self.environments[0].lives))]
        self._parts: list[Pipeline] = []
        self._withdraw_absentees()

    def tick(self) -> list[Life]:
        return self.run(1)[1]

    def run(self, ticks: int) -> tuple[int, list[Life]]:
        """Run up to so many ticks. Return how many, and the lives that ended in the last. Those start again."""
        environments, lives = self.environments[: self.tasks_open], []
        if (parts := [environment.whole_tick for environment in environments]) != self._parts:
            self._parts, self._whole_tick = parts, Pipeline(step for part in parts for step in part.steps)
        ticks = self._whole_tick.run(ticks)
        for environment in environments:
            lives += environment.ended_lives()
        for life in lives:
            self.start_life(life.slot, (life.task + 1) % self.tasks_open)
        return ticks, lives

    @property
    def usual_round_ticks(self) -> float:
        """How long a brain usually takes to get through all open tasks."""
        return sum(each.usual_life_ticks for each in self.environments[: self.tasks_open])

    @property
    def shortest_round_ticks(self) -> int:
        """The minimum age for judging a brain. An early death does not shorten it, unless lives are meant to vary."""
        return sum(each.lifetime_ticks for each in self.environments[: self.tasks_open] if not each.lives_vary)

    def environment_of(self, slot: int) -> FieldEnvironment:
        return self.environments[self.task_of[slot]]

    def start_life(self, slot: int, task: int | None = None) -> None:
        if task is not None and task != self.task_of[slot]:
            self.environment_of(slot).withdraw(slot)
            self.task_of[slot] = task
        self.environment_of(slot).reset(slot)

    def can_change_to(self, level: Level) -> bool:
        """Return whether the environments have the right slots for a level. If not, it takes a new scheduler."""
        if (len(level.tasks), level.course) != (len(self.level.tasks), self.level.course):
            return False
        return not any(map(Task.copies_differ_from, level.tasks, self.level.tasks, strict=False))

    def change_level(self, level: Level, squads: SquadTeams) -> None:
        rearranged = not level.same_fields_as(self.level)
        for environment, task in zip(self.environments, level.tasks, strict=True):
            environment.change_task(task, squad_controllers(squads))
        self.level = level
        if rearranged:
            self._withdraw_absentees()

    def _withdraw_absentees(self) -> None:
        for task, environment in enumerate(self.environments):
            for slot, own_task in enumerate(self.task_of):
                if own_task != task:
                    environment.withdraw(slot)
