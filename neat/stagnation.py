"""Telling how long it is since evolution made progress.

A child is compared with the others only at the moment when it matures, so fitness may change its scale over time.
"""

from dataclasses import dataclass

import numpy as np

from neat.compiling import cached_njit
from neat.genome import Floats, Mask


@dataclass
class Stagnation:
    is_compared: Mask
    """Whether each slot's brain has been compared with the best."""
    retired: Mask
    """The brains from before a restart. They do not breed, and all but the best make way for random ones."""
    births: int = 0
    """The number of births since the last progress."""
    gain: float = 0.0

    def reset(self) -> None:
        """Report progress."""
        self.births, self.gain = 0, 0.0

    def restart(self) -> None:
        self.retired[:] = True
        self.reset()

    def count_birth(self, slot: int) -> None:
        self.births += 1
        self.is_compared[slot] = self.retired[slot] = False

    def look_for_progress(self, fitness: Floats, mature: Mask, least_gain: float) -> None:
        """Reset the count once children have raised the best fitness by a share of its lead over the mean."""
        gain, lead = _compare_newly_mature(fitness, mature, self.is_compared)
        self.gain += gain
        if self.gain > least_gain * lead:
            self.reset()


@cached_njit()
def _compare_newly_mature(fitness: Floats, mature: Mask, is_compared: Mask) -> tuple[float, float]:
    """Return how far the newly mature have raised the best fitness, and how far that is above the mean."""
    earlier_best, best, total, count = -np.inf, -np.inf, 0.0, 0
    for slot in range(len(fitness)):
        if mature[slot]:
            earlier_best = max(earlier_best, fitness[slot]) if is_compared[slot] else earlier_best
            best, is_compared[slot] = max(best, fitness[slot]), True
    for slot in range(len(fitness)):
        if mature[slot]:
            total, count = total + (best - fitness[slot]), count + 1
    return best - earlier_best, total / count
