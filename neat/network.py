"""Running many genomes at once: each is compiled into a row of arrays, and one kernel steps them all."""

import copy
import math
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from neat.compiling import cached_njit
from neat.genome import (
    BIAS,
    MAX_MODES,
    PREFERENCE,
    Floats,
    Genome,
    Ints,
    Topology,
    check_names,
    in_mode,
    split_mode,
)

Indices = NDArray[np.uint32]
_Scalar = TypeVar("_Scalar", bound=np.generic)


_STEP = np.dtype([("cell", np.uint32), ("links_end", np.uint32), ("first_update", np.uint32)])
_SLOT = np.dtype(
    [
        *((name, np.int64) for name in ("steps", "cells", "updates", "first_repeats", "modes", "mode")),
        ("span", float),
        ("has_preferences", bool),
        ("awake", bool),
        ("mode_use", np.int64, MAX_MODES),
    ],
    align=True,
)
_NEVER = 2**32 - 1
_MAX_FIRST_REPEATS = 19


class _Program(NamedTuple):
    """A topology as the kernel runs it. Node k keeps its value in cell 2k, and its previous value in cell 2k + 1.

    The inputs come first, then the bias, then each mode's outputs and preference, then the hidden nodes.
    """

    cells: dict[str, int]
    steps: NDArray[np.void]
    """One step for each computed node, in evaluation order."""
    sources: Indices
    """The cell that each link reads, grouped by step."""
    genes: NDArray[np.intp]
    """The gene behind each link."""


_programs: WeakKeyDictionary[Topology, dict[tuple[str, ...], _Program]] = WeakKeyDictionary()


class NetworkBank:
    """A fixed number of network slots over one list of inputs and outputs, of which each genome may use any part.

    Outputs are from -1 to 1. An empty or sleeping slot gives 0, and so does a tanh output that nothing links to.
    """

    def __init__(
        self, input_names: Sequence[str], output_names: Sequence[str], size: int, table: Sequence[str] | None = None
    ) -> None:
        """`table` names the columns that `step` will be given, if those are more than the inputs."""
        check_names(input_names, output_names)
        table = list(input_names if table is None else table)
        self._columns = np.array([table.index(name) for name in input_names], np.uint32)
        self._shapes = (size, len(table)), (size, len(output_names))
        self._input_names, self._output_names = input_names, output_names
        self._fixed_nodes = (*input_names, BIAS, *output_names)
        self.selected_modes = np.zeros(size, np.int64)
        """Which of its modes, from 0, each slot is to use if it has no preferences. The count wraps round."""
        self._loaded: dict[int, _Program] = {}
        self._slots = np.zeros(size, _SLOT)
        self._steps = np.zeros((size, 0), _STEP)
        self._sources = np.zeros((size, 0), np.uint32)
        self._weights = np.zeros((size, 0))
        self._values = np.zeros((size, 2 * len(self._fixed_nodes)))

    def load(self, slot: int, genome: Genome) -> None:
        """Put a genome in a slot, with nothing in its memory."""
        compiled = _programs.setdefault(genome.topology, {})
        if self._fixed_nodes not in compiled:
            compiled[self._fixed_nodes] = _compile(genome.topology, self._input_names, self._output_names)
        program = self._loaded[slot] = compiled[self._fixed_nodes]
        steps, links = len(program.steps), len(program.sources)
        self._steps, self._values = _widened(self._steps, steps), _widened(self._values, 2 * len(program.cells))
        self._sources, self._weights = _widened(self._sources, links), _widened(self._weights, links)
        self._steps[slot, :steps], self._sources[slot, :links] = program.steps, program.sources
        self._weights[slot, :links] = (genome.weights * genome.enabled)[program.genes]
        repeats, span = 1, 2.0
        if genome.neurons == "classic":
            first = genome.first_updates
            order = genome.topology.evaluation_order
            self._steps["first_update"][slot, :steps] = [first.get(node, _NEVER) for node in order]
            repeats = min(1 + max(first.get(name, _NEVER) for name in self._output_names), _MAX_FIRST_REPEATS)
            span = 1.0
        modes, has_preferences = len(genome.topology.modes), genome.topology.has_preferences
        self._slots[slot] = steps, len(program.cells), 0, repeats, modes, 0, span, has_preferences, True, 0
        self._values[slot] = 0

    @property
    def active_modes(self) -> Ints:
        """Which of its modes, from 0, acted in each slot at the last step."""
        return self._slots["mode"]

    @property
    def mode_use(self) -> Ints:
        """For each slot, the steps in which each of its modes has acted since it was loaded."""
        return self._slots["mode_use"]

    def reset(self, slot: int) -> None:
        """Start a loaded slot anew: awake, and with nothing in its memory."""
        state = self._slots[slot]
        state["updates"], state["awake"] = 0, True
        self._values[slot] = 0

    def sleep(self, slot: int) -> None:
        """Spend no time on a slot until it is started anew."""
        self._slots[slot]["awake"] = False

    def step(self, inputs: Floats, outputs: Floats) -> None:
        """Read `inputs` and fill `outputs`. Each has a row for every slot."""
        if (inputs.shape, outputs.shape) != self._shapes:
            raise ValueError(f"expected arrays of shapes {self._shapes}")
        if outputs.dtype.kind != "f":
            raise TypeError(f"outputs are from -1 to 1, so their array must hold floats, not {outputs.dtype}")
        programs = self._slots, self._steps, self._sources, self._weights
        _step(inputs, self._columns, self.selected_modes, *programs, self._values, outputs)

    def snapshot(self) -> Self:
        """Return a copy whose activations and modes stay as they are now. It cannot be stepped."""
        frozen = copy.copy(self)
        frozen._loaded, frozen._slots, frozen._values = dict(self._loaded), self._slots.copy(), self._values.copy()
        return frozen

    def activations(self, slot: int) -> dict[str, float]:
        """Return the value of each of a loaded slot's nodes after the last step."""
        values = self._values[slot].tolist()
        return {node: values[cell] for node, cell in self._loaded[slot].cells.items()}


def _compile(topology: Topology, inputs: Sequence[str], outputs: Sequence[str]) -> _Program:
    # A link may read an output of a mode that nothing feeds. That gets a cell too, which stays 0.
    read = {split_mode(link.source)[1] for link in topology.links}
    modes = (*topology.modes, *sorted(read - set(topology.modes)))
    nodes = (*inputs, BIAS, *(in_mode(name, mode) for mode in modes for name in (*outputs, PREFERENCE)))
    cells = {node: 2 * index for index, node in enumerate((*nodes, *topology.hidden))}
    for source, target, _ in topology.links:
        if source not in cells:
            raise ValueError(f"the genome reads {source!r}, which is not one of this bank's inputs or outputs")
        if cells.get(target, 0) <= cells[BIAS]:
            raise ValueError(f"the genome has a link into {target!r}, which is not one of this bank's outputs")
    incoming: dict[str, list[int]] = {node: [] for node in topology.evaluation_order}
    for gene, link in enumerate(topology.links):
        incoming[link.target].append(gene)
    genes: list[int] = []
    steps = []
    for node, own_genes in incoming.items():
        genes += own_genes
        steps.append((cells[node], len(genes), 0))
    sources = np.array([cells[link.source] + link.delayed for link in topology.links], np.uint32)
    order = np.array(genes, np.intp)
    return _Program(cells, np.array(steps, _STEP), sources[order], order)


def _widened(array: NDArray[_Scalar], width: int) -> NDArray[_Scalar]:
    if width <= array.shape[1]:
        return array
    wider = np.zeros((len(array), width + width // 4), array.dtype)
    wider[:, : array.shape[1]] = array
    return wider


@cached_njit(error_model="numpy")
def _step(
    inputs: Floats,
    columns: Indices,
    selected_modes: Ints,
    slots: NDArray[np.void],
    steps: NDArray[np.void],
    sources: Indices,
    weights: Floats,
    values: Floats,
    outputs: Floats,
) -> None:
    bias = len(columns)
    for slot in range(len(slots)):
        state = slots[slot]
        if not state["awake"]:
            for output in range(outputs.shape[1]):
                outputs[slot, output] = 0.0
            continue
        span = state["span"]  # of a neuron's values: one formula gives tanh with 2, and the logistic with 1
        for _ in range(1 if state["updates"] else state["first_repeats"]):
            for node in range(state["cells"]):
                values[slot, 2 * node + 1] = values[slot, 2 * node]
            for node in range(bias):
                values[slot, 2 * node] = inputs[slot, columns[node]]
            values[slot, 2 * bias] = 1.0
            start = 0
            for index in range(state["steps"]):
                step, total = steps[slot, index], 0.0
                for link in range(start, step["links_end"]):
                    total += weights[slot, link] * values[slot, sources[slot, link]]
                if state["updates"] >= step["first_update"]:
                    values[slot, step["cell"]] = 1.0 - span / (math.exp(span * total) + 1.0)
                start = step["links_end"]
            state["updates"] += 1
        width, mode = outputs.shape[1] + 1, 0
        if state["has_preferences"]:
            for rival in range(1, state["modes"]):
                if values[slot, 2 * (bias + (rival + 1) * width)] > values[slot, 2 * (bias + (mode + 1) * width)]:
                    mode = rival
        elif state["modes"] > 1:
            mode = selected_modes[slot] % state["modes"]
        state["mode"] = mode
        state["mode_use"][mode] += 1
        for output in range(outputs.shape[1]):
            value = values[slot, 2 * (bias + 1 + mode * width + output)]
            outputs[slot, output] = value if span == 2 else 2 * value - 1
