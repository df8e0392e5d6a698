"""How near training is to a level's goal. With several tasks, each one that has a goal must meet it."""

from collections import deque

from game.modes.training.rota import Life
from game.sim.level import Level

GOAL_WINDOW = 50


class GoalWatch:
    def __init__(self, level: Level) -> None:
        self._recent: list[deque[bool]] = [deque(maxlen=GOAL_WINDOW) for _ in level.all_tasks]
        self.reopen(level)

    def reopen(self, level: Level) -> None:
        """After a change. Earlier lives stay on the chart, and do not count toward passing."""
        self.passed_at: float | None = None
        self._needed = {index: task.goal.share for index, task in enumerate(level.all_tasks) if task.goal}
        self._fresh_lives = [0] * len(self._recent)

    @property
    def exists(self) -> bool:
        return bool(self._needed)

    @property
    def share(self) -> float:
        """In the task that lags most, of those that have been played."""
        return min((self.share_in(task) for task in self._needed if self._recent[task]), default=0.0)

    def share_in(self, task: int) -> float:
        """Of the last 50 lives, those that met the goal. Lives that have yet to be lived count as misses."""
        return sum(self._recent[task]) / GOAL_WINDOW

    def count(self, life: Life, seconds: float) -> None:
        self._recent[life.task].append(life.met_goal)
        self._fresh_lives[life.task] += 1
        if self.passed_at is None and self._needed and all(map(self.is_met, self._needed)):
            self.passed_at = seconds

    def is_met(self, task: int) -> bool:
        return self._fresh_lives[task] >= GOAL_WINDOW and self.share_in(task) >= self._needed[task]
