"""Running many genomes at once: each is compiled into a row of arrays, and one kernel steps them all."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from neat.arithmetic import LANES, dot, squash
from neat.compiling import cached_njit, checksum_of
from neat.genome import (
    BIAS,
    MAX_MODES,
    PREFERENCE,
    Floats,
    Genome,
    Ints,
    Mask,
    Topology,
    check_names,
    in_mode,
    split_mode,
)
from neat.graph import DELAYED, SOURCE, TARGET

type Indices = NDArray[np.uint32]


_SLOT = np.dtype(
    [
        *((name, np.int64) for name in ("steps", "cells", "updates", "first_repeats", "modes", "mode")),
        ("span", float),
        ("has_preferences", bool),
        ("has_delays", bool),
        ("awake", bool),
        ("mode_use", np.int64, MAX_MODES),
    ],
    align=True,
)
_NEVER = 2**32 - 1
_MAX_FIRST_REPEATS = 19
_CELL, _END, _FIRST_UPDATE, _DENSE_END = _STEP_COLUMNS = range(4)
"""A node that reads many inputs has a weight for every input, up to `_DENSE_END`, and then its other links."""
_LEAST_LINKS_OF_A_DENSE_STEP = 8


class _Program(NamedTuple):
    """A topology as the kernel runs it. Each node keeps its value in a cell.

    The inputs and the bias come first, padded to whole vectors. Then come each mode's outputs and preference, the
    hidden nodes, and all of those again with their values of the previous tick.
    """

    cells: dict[str, int]
    size: int
    """The number of cells before those of the previous tick."""
    steps: Indices
    """For each computed node in evaluation order, its cell and the end of its links."""
    sources: Indices
    """The cell that each link reads, grouped by step."""
    genes: Indices
    """The gene behind each link."""
    most_weights: int
    has_delays: bool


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
        self._input_names, self._output_names = tuple(input_names), tuple(output_names)
        self._interface = repr((*input_names, BIAS, *output_names))
        self.selected_modes = np.zeros(size, np.int64)
        """Which of its modes, from 0, each slot is to use if it has no preferences. The count wraps round."""
        self.is_watched, self.was_positive = np.zeros(size, bool), np.zeros((size, len(input_names)), bool)
        """For a slot that is watched, whether each input has been above 0 since the slot was loaded."""
        self._loaded: dict[int, _Program] = {}
        self._slots = np.zeros(size, _SLOT)
        self._steps = np.zeros((size, 0, len(_STEP_COLUMNS)), np.uint32)
        self._updates, self._awake = self._slots["updates"], self._slots["awake"]
        self._sources = np.zeros((size, 0), np.uint32)
        self._weights = np.zeros((size, 0))
        self._values, self._input_cells = np.zeros((size, 0)), _padded(len(input_names) + 1)
        self._widen(0, 0, 0)

    def load(self, slot: int, genome: Genome) -> None:
        """Put a genome in a slot, with nothing in its memory."""
        topology = genome.topology
        if (program := topology.derived.get(self._interface)) is None:
            program = topology.derived[self._interface] = _compile(topology, self._input_names, self._output_names)
        self._loaded[slot] = program
        steps, links, cells = len(program.steps), program.most_weights, 2 * program.size
        if steps > self._steps.shape[1] or links > self._sources.shape[1] or cells > self._values.shape[1]:
            self._widen(steps, links, cells)
        own = self._steps[slot], self._sources[slot], self._weights[slot], self._values[slot]
        _load(program.steps, program.sources, program.genes, genome.weights, genome.enabled, self._input_cells, *own)
        repeats, span = 1, 2.0
        if genome.neurons == "classic":
            first = genome.first_updates
            order = topology.evaluation_order
            self._steps[slot, :steps, _FIRST_UPDATE] = [first.get(node, _NEVER) for node in order]
            repeats = min(1 + max(first.get(name, _NEVER) for name in self._output_names), _MAX_FIRST_REPEATS)
            span = 1.0
        modes = len(topology.modes), 0, span, topology.has_preferences
        self._slots[slot] = steps, program.size, 0, repeats, *modes, program.has_delays, True, 0
        self.was_positive[slot] = False

    def _widen(self, steps: int, links: int, cells: int) -> None:
        self._steps, self._values = _widened(self._steps, steps), _widened(self._values, cells)
        self._sources, self._weights = _widened(self._sources, links), _widened(self._weights, links)
        programs = self._slots, self._steps, self._sources, self._weights
        watch = self.is_watched, self.was_positive
        self.arrays: tuple[Any, ...] = self._columns, self.selected_modes, *programs, self._values, *watch
        """The last arguments of `step_networks`. Loading a large genome replaces them."""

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
        self._updates[slot], self._awake[slot] = 0, True

    def sleep(self, slot: int) -> None:
        """Spend no time on a slot until it is started anew."""
        self._awake[slot] = False

    def step(self, inputs: Floats, outputs: Floats) -> None:
        """Read `inputs` and fill `outputs`. Each has a row for every slot."""
        if (inputs.shape, outputs.shape) != self._shapes:
            raise ValueError(f"expected arrays of shapes {self._shapes}")
        if outputs.dtype.kind != "f":
            raise TypeError(f"outputs are from -1 to 1, so their array must hold floats, not {outputs.dtype}")
        _step(inputs, outputs, *self.arrays)

    def snapshot(self) -> Self:
        """Return a copy whose activations and modes stay as they are now. It cannot be stepped."""
        frozen = copy.copy(self)
        frozen._loaded, frozen._slots, frozen._values = dict(self._loaded), self._slots.copy(), self._values.copy()
        del frozen.arrays, frozen._updates, frozen._awake
        return frozen

    def activations(self, slot: int) -> dict[str, float]:
        """Return the value of each of a loaded slot's nodes after the last step."""
        values = self._values[slot].tolist()
        return {node: values[cell] for node, cell in self._loaded[slot].cells.items()}


def _compile(topology: Topology, inputs: tuple[str, ...], outputs: tuple[str, ...]) -> _Program:
    numbers, edges = topology.graph
    # A link may read an output of a mode that nothing feeds. That gets a cell too, which stays 0.
    others = numbers.keys() - inputs
    read = {split_mode(node)[1] for node in others}.difference(topology.modes)
    fixed = _fixed_cells(inputs, outputs, (*topology.modes, *sorted(read)))
    first_hidden, order = max(fixed.values()) + 1, topology.evaluation_order
    cells = fixed | {node: cell for cell, node in enumerate(topology.hidden, first_hidden)}
    if unknown := [node for node in order if cells.get(node, 0) <= cells[BIAS]]:
        raise ValueError(f"the genome has a link into {min(unknown)!r}, which is not one of this bank's outputs")
    if unknown := [node for node in others if node not in cells]:
        raise ValueError(f"the genome reads {min(unknown)!r}, which is not one of this bank's inputs or outputs")
    size, nodes = first_hidden + len(topology.hidden), np.array([numbers[node] for node in order], np.int64)
    steps, (sources, genes) = np.empty((len(order), 2), np.uint32), np.empty((2, len(edges)), np.uint32)
    cell_of = np.fromiter(map(cells.__getitem__, numbers), np.int64)
    dense_steps, has_delays = _group_links(edges, nodes, cell_of, size, steps, sources, genes)
    return _Program(cells, size, steps, sources, genes, len(edges) + dense_steps * _padded(len(inputs) + 1), has_delays)


@cached_njit()
def _group_links(
    edges: Ints, nodes: Ints, cell_of: Ints, size: int, steps: Indices, sources: Indices, genes: Indices
) -> tuple[int, bool]:
    """Fill in a program's arrays. Return how many of its steps may be dense, and whether any link is delayed."""
    end, dense_steps, has_delays = 0, 0, False
    for step in range(len(nodes)):
        start = end
        for gene in range(len(edges)):
            if edges[gene, TARGET] == nodes[step]:
                sources[end], genes[end] = cell_of[edges[gene, SOURCE]] + size * edges[gene, DELAYED], gene
                end, has_delays = end + 1, has_delays or edges[gene, DELAYED] > 0
        steps[step, _CELL], steps[step, _END] = cell_of[nodes[step]], end
        dense_steps += end - start >= _LEAST_LINKS_OF_A_DENSE_STEP
    return dense_steps, has_delays


@lru_cache
def _fixed_cells(inputs: tuple[str, ...], outputs: tuple[str, ...], modes: tuple[int, ...]) -> dict[str, int]:
    nodes = (in_mode(name, mode) for mode in modes for name in (*outputs, PREFERENCE))
    cells = (*enumerate((*inputs, BIAS)), *enumerate(nodes, _padded(len(inputs) + 1)))
    return {node: cell for cell, node in cells}


@register_jitable
def _padded(cells: int) -> int:
    return (cells + LANES - 1) // LANES * LANES


def _widened[S: np.generic](array: NDArray[S], width: int) -> NDArray[S]:
    if width <= array.shape[1]:
        return array
    wider = np.zeros((len(array), width + width // 4, *array.shape[2:]), array.dtype)
    wider[:, : array.shape[1]] = array
    return wider


@cached_njit()
def _load(
    steps: Indices,
    sources: Indices,
    genes: Indices,
    weights: Floats,
    enabled: Mask,
    input_cells: int,
    slot_steps: Indices,
    slot_sources: Indices,
    slot_weights: Floats,
    slot_values: Floats,
) -> None:
    """Copy a program into a slot, without the links that carry nothing."""
    start = kept = 0
    for step in range(len(steps)):
        end, first, from_inputs = steps[step, _END], kept, 0
        for link in range(start, end):
            from_inputs += sources[link] < input_cells and enabled[genes[link]] and weights[genes[link]] != 0
        dense = input_cells if from_inputs >= _LEAST_LINKS_OF_A_DENSE_STEP else 0
        for kept in range(first, first + dense):
            slot_weights[kept] = 0.0
        kept = first + dense
        for link in range(start, end):
            weight = weights[genes[link]] if enabled[genes[link]] else 0.0
            if sources[link] < dense:
                slot_weights[first + sources[link]] = weight
            elif weight != 0:
                slot_sources[kept], slot_weights[kept], kept = sources[link], weight, kept + 1
        slot_steps[step, _CELL], slot_steps[step, _FIRST_UPDATE] = steps[step, _CELL], 0
        slot_steps[step, _DENSE_END], slot_steps[step, _END], start = first + dense, kept, end
    for cell in range(len(slot_values)):
        slot_values[cell] = 0.0


def step_networks(
    inputs: Floats,
    outputs: Floats,
    columns: Indices,
    selected_modes: Ints,
    slots: NDArray[np.void],
    steps: Indices,
    sources: Indices,
    weights: Floats,
    values: Floats,
    is_watched: Mask,
    was_positive: Mask,
) -> None:
    """The kernel of `NetworkBank.step`, for a caller that compiles it into a loop of its own."""
    # All inputs are copied first, because a vector cannot be read at once from cells that were just written.
    for slot, state in enumerate(slots):
        if state["awake"]:
            _take_inputs(state, values[slot], inputs[slot], columns)
    first_output, width = _padded(len(columns) + 1), outputs.shape[1] + 1
    for slot, state in enumerate(slots):
        if not state["awake"]:
            for output in range(outputs.shape[1]):
                outputs[slot, output] = 0.0
            continue
        cells, mode = values[slot], 0
        for node in range(len(columns) if is_watched[slot] else 0):
            was_positive[slot, node] |= cells[node] > 0
        for repeat in range(1 if state["updates"] else state["first_repeats"]):
            if repeat:
                _take_inputs(state, cells, inputs[slot], columns)
            _update(state, cells, steps[slot], sources[slot], weights[slot])
        if state["has_preferences"]:
            for rival in range(1, state["modes"]):
                if cells[first_output + (rival + 1) * width - 1] > cells[first_output + (mode + 1) * width - 1]:
                    mode = rival
        elif state["modes"] > 1:
            mode = selected_modes[slot] % state["modes"]
        state["mode"] = mode
        state["mode_use"][mode] += 1
        for output in range(outputs.shape[1]):
            value = cells[np.uint64(first_output + mode * width + output)]
            outputs[slot, output] = value if state["span"] == 2 else 2 * value - 1


@register_jitable(forceinline=True)
def _take_inputs(state: Any, cells: Floats, inputs: Floats, columns: Indices) -> None:
    size = np.uint64(state["cells"])  # with unsigned indexes, numba need not test for negative ones
    if not state["updates"]:
        for cell in range(size + size):
            cells[cell] = 0.0
    elif state["has_delays"]:
        for cell in range(size):
            cells[size + cell] = cells[cell]
    for node in range(len(columns)):
        cells[node] = inputs[columns[node]]
    cells[len(columns)] = 1.0


@register_jitable(forceinline=True, error_model="numpy")
def _update(state: Any, cells: Floats, steps: Indices, sources: Indices, weights: Floats) -> None:
    start = np.uint32(0)
    for index in range(state["steps"]):
        dense_end, end = steps[index, _DENSE_END], steps[index, _END]
        total = dot(weights[start:], cells, dense_end - start) if dense_end > start else 0.0
        for link in range(dense_end, end):
            total += weights[link] * cells[sources[link]]
        if state["updates"] >= steps[index, _FIRST_UPDATE]:
            cells[steps[index, _CELL]] = squash(total, state["span"])
        start = end
    state["updates"] += 1


step_networks.__qualname__ += checksum_of(Path(__file__).with_name("arithmetic.py"))
_step = cached_njit(error_model="numpy")(step_networks)


def step_sequence(inputs: Floats, outputs: Floats, *arrays: Any) -> None:
    """Step a bank of one slot through each row of `inputs` in turn."""
    for row in range(len(inputs)):
        _step(inputs[row : row + 1], outputs[row : row + 1], *arrays)


step_sequence.__qualname__ += checksum_of(Path(__file__).with_name("arithmetic.py"))
step_sequence = cached_njit()(step_sequence)
