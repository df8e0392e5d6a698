"""Evolving one lineage where a trial is dear and its result is noisy.

Children come in pairs that differ from the parent in opposite ways, and both of a pair face the same trial. The
difference between their results is then nearly free of luck, and the parent moves toward the better of every pair at
once. This is an evolution strategy with mirrored sampling.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from neat.genome import Genome
from neat.mutation import Mutator

_STRIDE = 0.4
"""How far the parent moves in a generation, as a share of the way to a child."""
_FADE = 0.1
"""By how much each weight shrinks in a generation. Luck alone would fill a brain with weights that do no good."""


class Climber:
    def __init__(self, genome: Genome, mutator: Mutator, idle_nodes: Collection[str] = ()) -> None:
        """Links that touch `idle_nodes` have no effect on the trials, and keep their weights."""
        self.parent, self._mutator, self._idle_nodes = genome, mutator, frozenset(idle_nodes)
        self._path: list[NDArray[np.float64]] = []
        self._steps = np.zeros((0, len(genome.weights)))

    def children(self, pairs: int) -> list[tuple[Genome, Genome]]:
        parent, mutator = self.parent, self._mutator
        in_play = parent.enabled & [self._idle_nodes.isdisjoint(link[:2]) for link in parent.topology.links]
        self._steps = np.array([mutator.weight_steps(parent) * in_play for _ in range(pairs)])
        return [(mutator.stepped(parent, step), mutator.stepped(parent, -step)) for step in self._steps]

    def climb(self, leads: NDArray[np.float64]) -> None:
        """`leads` says by how much the first of each pair of the latest children did better than the second."""
        step = (leads[:, None] * self._steps).sum(axis=0) / (np.linalg.norm(leads) + 1e-12)
        fading = self.parent.weights.clip(-_FADE, _FADE) * self._steps.any(axis=0)
        self.parent = self._mutator.stepped(self.parent, _STRIDE * step - fading)
        self._path.append(self.parent.weights)

    def settle(self) -> Genome:
        """The mean of the parents since the last call. Luck shakes each of them, and shakes their mean less."""
        path, self._path = self._path or [self.parent.weights], []
        return replace(self.parent, weights=np.mean(path, axis=0))

    def grow(self) -> None:
        self.parent, self._path = self._mutator.grow(self.parent) or self.parent, []
