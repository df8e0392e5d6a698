"""Running many genomes at once: each is compiled into a row of arrays, and one kernel steps them all."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numba import njit
from numpy.typing import NDArray

from neat.genome import BIAS, Genome, Topology

Floats = NDArray[np.float64]
Indices = NDArray[np.uint32]
_Scalar = TypeVar("_Scalar", bound=np.generic)


class _Program(NamedTuple):
    """A topology as the kernel runs it. Node k keeps its value in cell 2k, and its previous value in cell 2k + 1."""

    cells: dict[str, int]
    steps: Indices
    """One row a computed node, in order: its cell, and where its links end."""
    sources: Indices
    """The cell that each link reads, grouped by step."""
    genes: NDArray[np.intp]
    """The gene behind each link."""


class NetworkBank:
    """A fixed number of network slots over one list of inputs and outputs, of which each genome may use any part.

    A node's value is the tanh of its weighted sum. An empty slot, and an output that nothing links to, give 0.
    """

    def __init__(self, input_names: Sequence[str], output_names: Sequence[str], size: int) -> None:
        self._shapes = (size, len(input_names)), (size, len(output_names))
        self._fixed_nodes = (*input_names, BIAS, *output_names)
        self._programs: WeakKeyDictionary[Topology, _Program] = WeakKeyDictionary()
        self._loaded: dict[int, _Program] = {}
        self._step_counts = np.zeros(size, np.uint32)
        self._steps = np.zeros((size, 0, 2), np.uint32)
        self._sources = np.zeros((size, 0), np.uint32)
        self._weights = np.zeros((size, 0))
        self._values = np.zeros((size, 2 * len(self._fixed_nodes)))

    def load(self, slot: int, genome: Genome) -> None:
        """Put a genome in a slot, with nothing in its memory."""
        program = self._programs.get(genome.topology)
        if program is None:
            program = self._programs[genome.topology] = self._compile(genome.topology)
            self._steps = _widened(self._steps, len(program.steps))
            self._sources = _widened(self._sources, len(program.sources))
            self._weights = _widened(self._weights, len(program.sources))
            self._values = _widened(self._values, 2 * len(program.cells))
        self._loaded[slot] = program
        self._step_counts[slot] = len(program.steps)
        self._steps[slot, : len(program.steps)] = program.steps
        self._sources[slot, : len(program.sources)] = program.sources
        self._weights[slot, : len(program.sources)] = (genome.weights * genome.enabled)[program.genes]
        self.forget(slot)

    def forget(self, slot: int) -> None:
        """Clear what the slot's delayed links would read."""
        self._values[slot] = 0

    def step(self, inputs: Floats, outputs: Floats) -> None:
        """Read `inputs` and fill `outputs`. Each has a row for every slot."""
        if (inputs.shape, outputs.shape) != self._shapes:
            raise ValueError(f"expected arrays of shapes {self._shapes}")
        _step(inputs, self._step_counts, self._steps, self._sources, self._weights, self._values, outputs)

    def activations(self, slot: int) -> dict[str, float]:
        """The value of each of a loaded slot's nodes after the last step."""
        values = self._values[slot].tolist()
        return {node: values[cell] for node, cell in self._loaded[slot].cells.items()}

    def _compile(self, topology: Topology) -> _Program:
        cells = {node: 2 * index for index, node in enumerate((*self._fixed_nodes, *topology.hidden))}
        incoming: dict[str, list[int]] = {node: [] for node in topology.evaluation_order}
        for gene, link in enumerate(topology.links):
            incoming[link.target].append(gene)
        genes: list[int] = []
        steps = []
        for node, own_genes in incoming.items():
            genes += own_genes
            steps.append((cells[node], len(genes)))
        sources = np.array([cells[link.source] + link.delayed for link in topology.links], np.uint32)
        order = np.array(genes, np.intp)
        return _Program(cells, np.array(steps, np.uint32).reshape(-1, 2), sources[order], order)


def _widened(array: NDArray[_Scalar], width: int) -> NDArray[_Scalar]:
    if width <= array.shape[1]:
        return array
    wider = np.zeros((len(array), width + width // 4, *array.shape[2:]), array.dtype)
    wider[:, : array.shape[1]] = array
    return wider


@njit(cache=True, error_model="numpy")
def _step(
    inputs: Floats,
    step_counts: Indices,
    steps: Indices,
    sources: Indices,
    weights: Floats,
    values: Floats,
    outputs: Floats,
) -> None:
    bias = inputs.shape[1]
    for slot in range(len(inputs)):
        for node in range(values.shape[1] // 2):
            values[slot, 2 * node + 1] = values[slot, 2 * node]
        for node in range(bias):
            values[slot, 2 * node] = inputs[slot, node]
        values[slot, 2 * bias] = 1.0
        start = 0
        for step in range(step_counts[slot]):
            end = steps[slot, step, 1]
            total = 0.0
            for link in range(start, end):
                total += weights[slot, link] * values[slot, sources[slot, link]]
            values[slot, steps[slot, step, 0]] = 1.0 - 2.0 / (math.exp(2.0 * total) + 1.0)  # tanh, but quicker
            start = end
        for output in range(outputs.shape[1]):
            outputs[slot, output] = values[slot, 2 * (bias + 1 + output)]
