"""From lives to fitness. Raw scores are kept, so a moved slider re-ranks every brain at once."""

import math

import numpy as np
from numpy.typing import NDArray

from game.sim.jit import kernel
from game.sim.objectives import OBJECTIVES
from game.sim.state import Floats


class Ledger:
    """What each slot's brain has scored."""

    def __init__(self, size: int) -> None:
        self.scores = np.zeros((size, len(OBJECTIVES)))
        """A forgetting average: the latest life counts for half."""
        self.lives = np.zeros(size, np.int64)

    def add_life(self, slot: int, scores: Floats) -> None:
        _add_life(self.scores, self.lives, slot, scores)

    def forget(self, slots: int | slice) -> None:
        self.scores[slots] = self.lives[slots] = 0

    def judge(self, weights: Floats, ages: NDArray[np.int64], maturity: int) -> tuple[Floats, NDArray[np.bool_]]:
        """Each brain's weighted sum of z-scores, and whether it is mature. Only mature brains set the scale."""
        fitness, mature = np.zeros(len(ages)), (ages >= maturity) & (self.lives > 0)
        _add_z_scores(self.scores, weights, mature, fitness)
        return fitness, mature


@kernel
def _add_life(averages: Floats, lives: NDArray[np.int64], slot: int, scores: Floats) -> None:
    for objective, score in enumerate(scores):
        averages[slot, objective] += (score - averages[slot, objective]) * (0.5 if lives[slot] else 1.0)
    lives[slot] += 1


@kernel
def _add_z_scores(scores: Floats, weights: Floats, mature: NDArray[np.bool_], fitness: Floats) -> None:
    for objective, weight in enumerate(weights):
        count, mean, squares = 0, 0.0, 0.0
        for slot in range(len(mature) if weight else 0):
            if mature[slot]:  # Welford's method, which gives exactly 0 for equal scores
                count += 1
                step = scores[slot, objective] - mean
                mean += step / count
                squares += step * (scores[slot, objective] - mean)
        if squares > 1e-18:
            scale = weight / math.sqrt(squares / count)
            for slot in range(len(mature)):
                if mature[slot]:
                    fitness[slot] += scale * (scores[slot, objective] - mean)
