"""Telling whether a team is stuck. One life is too noisy for that, so this goes by averages."""

from collections.abc import Sequence

import numpy as np

from game.model.level import Task
from game.play.learning.score_table import ScoreTable
from game.rules.exploration import EXPLORE
from game.sim.environment import Life
from game.sim.state import Floats

_LIVES_AVERAGED, _RELAPSE = 50, 0.8
_LEAST_GAIN_IN_SCORE, _LEAST_GAIN_TOWARD_GOAL = 0.5, 0.1
"""The first is in standard deviations, and the second is a share of the way."""
_LEAST_GAIN_IN_HYPERVOLUME, _HYPERVOLUMES_AVERAGED = 0.03, 5


class GoalProgress:
    """Only a goal that the sliders pursue counts. Under other sliders, missing the goal says nothing about the team."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._needed = {index: task.goal.share for index, task in enumerate(tasks) if task.goal and task.pursues_goal}
        self._shares, self._shortfalls = dict.fromkeys(self._needed, 0.0), dict.fromkeys(self._needed, 0.0)
        self._lives = dict.fromkeys(self._needed, 0)
        self.shortfall = 0.0
        """How far the worst task is from its goal: 1 if no life meets it, and 0 if it is met or there is none."""
        self._best_means: Floats | None = None
        self._least_shortfall = 1.0

    def count(self, life: Life) -> None:
        if (task := life.task) not in self._needed:
            return
        lives = self._lives[task] = min(self._lives[task] + 1, _LIVES_AVERAGED)
        share = self._shares[task] = self._shares[task] + (life.met_goal - self._shares[task]) / lives
        # Once the goal is met, only a clear relapse counts, so that noise does not switch the pace to and fro.
        has_met = lives == _LIVES_AVERAGED and not self._shortfalls[task]
        needed = self._needed[task]
        self._shortfalls[task] = 0.0 if share >= needed * (_RELAPSE if has_met else 1) else 1 - share / needed
        self.shortfall = max(self._shortfalls.values())

    def has_advanced(self, table: ScoreTable, weights: Floats) -> bool:
        """Return whether the team is clearly better than when this was last true."""
        if self.shortfall <= self._least_shortfall - _LEAST_GAIN_TOWARD_GOAL:
            self._least_shortfall = self.shortfall
            return True
        if not len(scores := table.scores[table.lives > 0]):
            return True
        means, spreads = scores.mean(axis=0), scores.std(axis=0)
        if self._best_means is not None:
            gains = weights * (means - self._best_means) / np.where(spreads > 1e-9, spreads, np.inf)
            gains[:, EXPLORE] = 0  # novelty falls by itself, which is no setback
            if gains.sum() <= _LEAST_GAIN_IN_SCORE:
                return False
        self._best_means = means
        return True


class FrontProgress:
    """Under Pareto training there is no one goal, and progress is a growing hypervolume."""

    def __init__(self) -> None:
        self._average = self._best = 0.0

    def has_advanced(self, hypervolume: float) -> bool:
        """Return whether the front is clearly further out than when this was last true."""
        self._average += (hypervolume - self._average) / _HYPERVOLUMES_AVERAGED
        if has_advanced := self._average > (1 + _LEAST_GAIN_IN_HYPERVOLUME) * self._best:
            self._best = self._average
        return has_advanced
