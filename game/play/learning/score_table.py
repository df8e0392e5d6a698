"""Turning the scores of lives into fitness. Raw scores are kept, so a moved slider re-ranks all brains at once."""

import math
from collections.abc import Mapping

import numpy as np

from game.model.level import in_task
from game.model.team import Brain
from game.sim.jit import kernel
from game.sim.objectives import OBJECTIVES
from game.sim.state import Floats, Ints, Mask
from neat import Population

_DOUBT = 0.7
"""Standard deviations that are taken off after one life, and less after more. A high first score is partly luck."""


def tasks_scored(scores: Mapping[str, float]) -> int:
    """Return the number of tasks in which a brain has scores."""
    return max(len({name.partition("@")[2] for name in scores}), 1)


class ScoreTable:
    """What each slot's brain has scored."""

    def __init__(self, size: int, tasks: int = 1) -> None:
        self.scores = np.zeros((size, tasks, len(OBJECTIVES)))
        """An exponential moving average, in which the latest life in a task counts for half."""
        self.lives = np.zeros(size, np.int64)
        """How many times each brain has been through all the open tasks."""
        self.lives_by_task = np.zeros((size, tasks), np.int64)
        self.outdated = np.zeros((size, tasks), bool)
        """Whether a score was earned, at least in part, before its task last changed."""
        self.tasks_open = tasks
        self._names = [in_task(name, task) for task in range(tasks) for name in OBJECTIVES]
        self._by_name = self.scores.reshape(size, -1)

    def add_life(self, slot: int, task: int, scores: Floats, spans_a_change: bool = False) -> None:
        """Add a life's scores. An outdated score is kept until the brain has lived a whole life in the changed task."""
        if self.outdated[slot, task] and not spans_a_change:
            self.scores[slot, task] = scores
        self.outdated[slot, task] = spans_a_change
        self.lives[slot] = _add_life(self.scores, self.lives_by_task, slot, task, self.tasks_open, scores)

    def mark_outdated(self, task: int) -> None:
        self.outdated[:, task] = self.lives_by_task[:, task] > 0

    def open_tasks(self, count: int) -> None:
        """Set how many of the first tasks a brain must have played to be judged."""
        if count != self.tasks_open:
            self.tasks_open, self.lives[:] = count, self.lives_by_task[:, :count].min(axis=1)

    def clear(self, slots: int | slice) -> None:
        self.scores[slots] = self.lives[slots] = self.lives_by_task[slots] = self.outdated[slots] = 0

    def restore(self, slot: int, scores: Mapping[str, float], lives: int) -> None:
        """Restore saved scores. If they lack an objective that was added since, the brain is judged again."""
        names = self._names[: self.tasks_open * len(OBJECTIVES)]
        if scores.keys() >= set(names):
            self._by_name[slot, : len(names)] = [scores[name] for name in names]
            self.lives[slot] = self.lives_by_task[slot, : self.tasks_open] = lives

    def brains_of(self, population: Population, fitness: Mapping[int, float]) -> list[Brain]:
        """Return the brains to save, without outdated scores. `fitness` is by brain id."""
        # Just after a course has opened a task, no brain has played it. The earlier ones still tell how far it got.
        tasks = self.tasks_open if self.lives.any() else max(self.tasks_open - 1, 1)
        ages, names = population.ages.tolist(), self._names[: tasks * len(OBJECTIVES)]
        lives = (self.lives_by_task[:, :tasks].min(axis=1) * ~self.outdated.any(axis=1)).tolist()
        brains = []
        for slot, (member, species) in enumerate(zip(population.members, population.species.tolist(), strict=True)):
            scores = dict(zip(names, self._by_name[slot].tolist(), strict=False)) if lives[slot] else None
            brains.append(Brain(member, species, ages[slot], lives[slot], scores, fitness.get(member.id)))
        return brains

    def mature(self, ages: Ints, least_age: int) -> Mask:
        _find_mature(ages, self.lives, least_age, mature := np.empty(len(ages), bool))
        return mature

    def judge(self, weights: Floats, ages: Ints, least_age: int) -> tuple[Floats, Mask]:
        """Return each brain's weighted sum of z-scores, and whether it is mature. Only mature brains set the scale."""
        fitness, mature = np.zeros(len(ages)), self.mature(ages, least_age)
        _add_z_scores(self._by_name, weights.ravel(), mature, self.lives, fitness)
        return fitness, mature


@kernel
def _add_life(averages: Floats, lives: Ints, slot: int, task: int, tasks: int, scores: Floats) -> int:
    for objective, score in enumerate(scores):
        step = score - averages[slot, task, objective]
        averages[slot, task, objective] += step * (0.5 if lives[slot, task] else 1.0)
    lives[slot, task] += 1
    rounds = lives[slot, task]
    for count in lives[slot, :tasks]:
        rounds = min(rounds, count)
    return int(rounds)


@kernel
def _find_mature(ages: Ints, lives: Ints, least_age: int, mature: Mask) -> None:
    for slot in range(len(mature)):
        mature[slot] = (ages[slot] >= least_age) & (lives[slot] > 0)


@kernel
def _add_z_scores(scores: Floats, weights: Floats, mature: Mask, lives: Ints, fitness: Floats) -> None:
    strongest = 0.0
    for objective, weight in enumerate(weights):
        if not weight:
            continue
        # Scores are measured from one of them, so that equal scores give exactly 0.
        count, total, squares, origin = 0, 0.0, 0.0, 0.0
        for slot in range(len(mature)):
            origin = scores[slot, objective] if mature[slot] else origin
        for slot in range(len(mature)):
            offset = scores[slot, objective] - origin if mature[slot] else 0.0
            count, total, squares = count + mature[slot], total + offset, squares + offset**2
        if count and squares - total**2 / count > 1e-18:
            mean, scale = origin + total / count, weight / math.sqrt((squares - total**2 / count) / count)
            for slot in range(len(mature)):
                fitness[slot] += scale * (scores[slot, objective] - mean) if mature[slot] else 0.0
            strongest = max(strongest, abs(weight))
    for slot in range(len(mature)):
        fitness[slot] -= strongest * _DOUBT / lives[slot] if mature[slot] else 0.0
