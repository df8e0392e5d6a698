"""How near training is to a level's goal. With several tasks, each one that has a goal must meet it."""

import math
from collections import deque
from collections.abc import Iterable

from game.model.level import Level
from game.sim.environment import Life
from game.sim.state import TICKS_PER_SECOND

GOAL_WINDOW = 50


class GoalTracker:
    def __init__(self, level: Level) -> None:
        self.recent: list[deque[bool]] = [deque(maxlen=GOAL_WINDOW) for _ in level.tasks]
        """By task, whether each of the latest lives met the goal."""
        self._fresh_lives, self._changed_at = [0] * len(self.recent), [-math.inf] * len(self.recent)
        self.reopen(level, tick=0, tasks=())

    def reopen(self, level: Level, tick: int, tasks: Iterable[int]) -> None:
        """Start again after tasks have changed. Earlier lives stay on the chart, but do not count for passing."""
        self.passed_at: float | None = None
        self._needed = {index: task.goal.share for index, task in enumerate(level.tasks) if task.goal}
        for task in tasks:
            self._fresh_lives[task], self._changed_at[task] = 0, tick

    @property
    def exists(self) -> bool:
        return bool(self._needed)

    @property
    def share(self) -> float:
        """The share of lives that met the goal, in the worst of the tasks that have been played."""
        return min((self.share_in(task) for task in self._needed if self.recent[task]), default=0.0)

    def share_in(self, task: int) -> float:
        """Return the share of the last 50 lives that met the goal. If there are fewer, the rest count as misses."""
        return sum(self.recent[task]) / GOAL_WINDOW

    def count(self, life: Life, tick: int) -> None:
        self.recent[life.task].append(life.met_goal)
        is_fresh = tick - life.ticks >= self._changed_at[life.task]
        self._fresh_lives[life.task] = self._fresh_lives[life.task] + 1 if is_fresh else 0
        if self.passed_at is None and self._needed and all(map(self.is_met, self._needed)):
            self.passed_at = tick / TICKS_PER_SECOND

    def is_met(self, task: int) -> bool:
        return self._fresh_lives[task] >= GOAL_WINDOW and self.share_in(task) >= self._needed[task]
