"""The breeding methods of sparring. Crowds discover tactics, and lineages refine them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from game.play.league.sparring_battles import BattleReport
from neat import Genome
from neat.alignment import averaged
from neat.mutation import Mutator
from neat.sparse import sparse_mutation

CHILDREN = 24
_FOUNDING_MUTATIONS, _CROWD_PARENT_SHARE, _MEMORY = 15, 0.24, 0.3
_MIN_STAT_WEIGHTS, _MAX_STAT_WEIGHTS = (1, -0.7, 1), (1, 0, 2.4)
"""The weights of damage dealt, damage taken and nearness. Nearness leads robots to an enemy that hides."""
_EXPLORATION_BONUS, _STAGNATION_PENALTY = 0.2, 0.015


def _child_of(parent: Genome, mutator: Mutator) -> Genome:
    return sparse_mutation(parent, mutator, mutator.rng.geometric(0.55))


class Crowd:
    """Different brains that fight as one team, with a robot each. So one battle tests them all.

    A brain is judged by its robot's statistics. Each crowd weighs those differently, and so finds another tactic.
    """

    def __init__(self, founders: Sequence[Genome], mutator: Mutator, size: int) -> None:
        self._mutator, rng = mutator, mutator.rng
        self._stat_weights, self._fitness = rng.uniform(_MIN_STAT_WEIGHTS, _MAX_STAT_WEIGHTS), np.zeros(size)
        picks = rng.integers(len(founders), size=size)
        self.brains = [sparse_mutation(founders[pick], mutator, _FOUNDING_MUTATIONS) for pick in picks]
        """The parents, best first, and then their children."""

    def breed(self, reports: Sequence[BattleReport]) -> int:
        """Select parents from the reports, breed the next generation, and return the number of births."""
        for report in reports:
            robot_stats = self._stat_weights @ report.robot_stats
            self._fitness += (robot_stats - robot_stats.mean()) / (robot_stats.std() + 0.05)
        best = np.argsort(-self._fitness, kind="stable")[: math.ceil(_CROWD_PARENT_SHARE * len(self.brains))]
        parents, births = [self.brains[place] for place in best], len(self.brains) - len(best)
        picks = self._mutator.rng.integers(len(best), size=(births, 2)).min(axis=1)
        self.brains = parents + [_child_of(parents[pick], self._mutator) for pick in picks]
        self._fitness = np.pad(_MEMORY * self._fitness[best], (0, births))
        return births


@dataclass
class Lineage:
    """A line of descent whose brains are judged by how a team of copies of each fights. It tends to keep its tactic."""

    founders: Sequence[Genome]
    elite: list[Genome] = field(default_factory=list)
    generations: int = 0
    score: float = 0.0
    best_score: float = -math.inf
    stagnant_for: int = 0

    @property
    def priority(self) -> float:
        """The score, plus a bonus for a young lineage, minus a penalty for one that has stopped improving."""
        if not self.generations:
            return math.inf
        return self.score + _EXPLORATION_BONUS / math.sqrt(self.generations) - _STAGNATION_PENALTY * self.stagnant_for

    def children(self, mutator: Mutator) -> list[Genome]:
        if not (elite := self.elite):
            return list(self.founders[:CHILDREN])
        parents = [elite[min(mutator.rng.geometric(0.6), len(elite)) - 1] for _ in range(CHILDREN - 1)]
        return [averaged(elite[:2]), *(_child_of(parent, mutator) for parent in parents)]

    def advance(self, elite: list[Genome], score: float) -> None:
        self.elite, self.generations = elite, self.generations + 1
        self.score += (score - self.score) * (1 if self.generations == 1 else 0.5)
        self.stagnant_for = 0 if self.score > self.best_score else self.stagnant_for + 1
        self.best_score = max(self.best_score, self.score)
