"""The links of a topology as a directed graph on numbered nodes, which kernels can walk."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neat.compiling import cached_njit

type Ints = NDArray[np.int64]
SOURCE, TARGET, DELAYED = range(3)


class Graph(NamedTuple):
    numbers: dict[str, int]
    """The number of each node."""
    edges: Ints
    """For each link, its source, its target and whether it is delayed."""

    def extended(self, links: Iterable[tuple[str, str, bool]]) -> Graph:
        numbers = self.numbers.copy()
        edges = [
            (numbers.setdefault(source, len(numbers)), numbers.setdefault(target, len(numbers)), delayed)
            for source, target, delayed in links
        ]
        return Graph(numbers, np.concatenate((self.edges, np.array(edges, np.int64).reshape(-1, 3))))

    def depths(self) -> Ints:
        """Return each node's depth: 0 if no link ends in it, and otherwise more than that of all it reads in a tick."""
        if not _find_depths(self.edges, depths := np.zeros(len(self.numbers), np.int64)):
            names, sorter = list(self.numbers), TopologicalSorter[str]()
            for source, target, _ in self.edges[self.edges[:, DELAYED] == 0].tolist():
                sorter.add(names[target], names[source])
            sorter.prepare()  # raises a CycleError that names the nodes of the loop
        return depths

    def has_path(self, source: str, target: str) -> bool:
        """Return whether a value can travel from one node to another within a tick."""
        if source not in self.numbers or target not in self.numbers:
            return source == target
        return _has_path(self.edges, self.numbers[source], self.numbers[target], np.zeros(len(self.numbers), bool))


EMPTY_GRAPH = Graph({}, np.zeros((0, 3), np.int64))


@cached_njit()
def _find_depths(edges: Ints, depths: Ints) -> bool:
    """Relax every edge until none changes. Only a loop keeps them changing for more rounds than there are nodes."""
    for _ in range(len(depths) + 1):
        is_settled = True
        for edge in range(len(edges)):
            least = 1 if edges[edge, DELAYED] else depths[edges[edge, SOURCE]] + 1
            if depths[edges[edge, TARGET]] < least:
                depths[edges[edge, TARGET]], is_settled = least, False
        if is_settled:
            return True
    return False


@cached_njit()
def _has_path(edges: Ints, source: int, target: int, reached: NDArray[np.bool_]) -> bool:
    reached[source] = is_spreading = True
    while is_spreading:
        is_spreading = False
        for edge in range(len(edges)):
            if reached[edges[edge, SOURCE]] and not edges[edge, DELAYED] and not reached[edges[edge, TARGET]]:
                reached[edges[edge, TARGET]] = is_spreading = True
    return bool(reached[target])
