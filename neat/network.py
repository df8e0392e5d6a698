"""Running many genomes at once: each is compiled into a row of arrays, and one kernel steps them all."""

import copy
import math
from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Any, NamedTuple, Self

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
    Mask,
    Topology,
    check_names,
    in_mode,
    split_mode,
)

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


class _Program(NamedTuple):
    """A topology as the kernel runs it. Node k keeps its value in cell 2k, and its previous value in cell 2k + 1.

    The inputs come first, then the bias, then each mode's outputs and preference, then the hidden nodes.
    """

    cells: dict[str, int]
    steps: Indices
    """For each computed node in evaluation order: its cell, the end of its links, and the first update that sets it."""
    sources: Indices
    """The cell that each link reads, grouped by step."""
    genes: NDArray[np.intp]
    """The gene behind each link."""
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
        self._loaded: dict[int, _Program] = {}
        self._slots = np.zeros(size, _SLOT)
        self._steps = np.zeros((size, 0, 3), np.uint32)
        self._updates, self._awake = self._slots["updates"], self._slots["awake"]
        self._sources = np.zeros((size, 0), np.uint32)
        self._weights = np.zeros((size, 0))
        self._values = np.zeros((size, 2 * (len(input_names) + 1 + len(output_names))))
        self._widen(0, 0, 0)

    def load(self, slot: int, genome: Genome) -> None:
        """Put a genome in a slot, with nothing in its memory."""
        topology = genome.topology
        if (program := topology.derived.get(self._interface)) is None:
            program = topology.derived[self._interface] = _compile(topology, self._input_names, self._output_names)
        self._loaded[slot] = program
        steps, links = len(program.steps), len(program.sources)
        if (
            steps > self._steps.shape[1]
            or links > self._sources.shape[1]
            or 2 * len(program.cells) > self._values.shape[1]
        ):
            self._widen(steps, links, 2 * len(program.cells))
        own = self._steps[slot], self._sources[slot], self._weights[slot], self._values[slot]
        _load(program.steps, program.sources, program.genes, genome.weights, genome.enabled, *own)
        repeats, span = 1, 2.0
        if genome.neurons == "classic":
            first = genome.first_updates
            order = topology.evaluation_order
            self._steps[slot, :steps, 2] = [first.get(node, _NEVER) for node in order]
            repeats = min(1 + max(first.get(name, _NEVER) for name in self._output_names), _MAX_FIRST_REPEATS)
            span = 1.0
        modes, has_preferences = len(topology.modes), topology.has_preferences
        self._slots[slot] = (
            steps,
            len(program.cells),
            0,
            repeats,
            modes,
            0,
            span,
            has_preferences,
            program.has_delays,
            True,
            0,
        )

    def _widen(self, steps: int, links: int, cells: int) -> None:
        self._steps, self._values = _widened(self._steps, steps), _widened(self._values, cells)
        self._sources, self._weights = _widened(self._sources, links), _widened(self._weights, links)
        programs = self._slots, self._steps, self._sources, self._weights
        self.arrays: tuple[Any, ...] = self._columns, self.selected_modes, *programs, self._values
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
    sources, targets, delays = topology.columns
    # A link may read an output of a mode that nothing feeds. That gets a cell too, which stays 0.
    read = {split_mode(source)[1] for source in set(sources).difference(inputs)}
    fixed = _fixed_cells(inputs, outputs, (*topology.modes, *sorted(read.difference(topology.modes))))
    cells = fixed | {node: 2 * index for index, node in enumerate(topology.hidden, len(fixed))}
    if unknown := set(sources).difference(cells):
        raise ValueError(f"the genome reads {min(unknown)!r}, which is not one of this bank's inputs or outputs")
    places = {node: place for place, node in enumerate(topology.evaluation_order)}
    if unknown := {node for node in places if cells.get(node, 0) <= cells[BIAS]}:
        raise ValueError(f"the genome has a link into {min(unknown)!r}, which is not one of this bank's outputs")
    own_steps = np.fromiter(map(places.__getitem__, targets), np.intp)
    genes, steps = own_steps.argsort(kind="stable"), np.zeros((len(places), 3), np.uint32)
    steps[:, 0], steps[:, 1] = [*map(cells.__getitem__, places)], np.bincount(own_steps).cumsum()
    read_cells = np.fromiter(map(add, map(cells.__getitem__, sources), delays, strict=True), np.uint32)
    return _Program(cells, steps, read_cells[genes], genes, any(delays))


@lru_cache
def _fixed_cells(inputs: tuple[str, ...], outputs: tuple[str, ...], modes: tuple[int, ...]) -> dict[str, int]:
    nodes = (*inputs, BIAS, *(in_mode(name, mode) for mode in modes for name in (*outputs, PREFERENCE)))
    return {node: 2 * index for index, node in enumerate(nodes)}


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
    genes: NDArray[np.intp],
    weights: Floats,
    enabled: Mask,
    slot_steps: Indices,
    slot_sources: Indices,
    slot_weights: Floats,
    slot_values: Floats,
) -> None:
    """Copy a program into a slot, without the links that carry nothing."""
    start = kept = 0
    for step in range(len(steps)):
        for link in range(start, steps[step, 1]):
            slot_sources[kept], slot_weights[kept] = sources[link], weights[genes[link]]
            kept += enabled[genes[link]] and weights[genes[link]] != 0
        start = steps[step, 1]
        slot_steps[step, 0], slot_steps[step, 1], slot_steps[step, 2] = steps[step, 0], kept, 0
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
) -> None:
    """The kernel of `NetworkBank.step`, for a caller that compiles it into a loop of its own."""
    bias = len(columns)
    for slot in range(len(slots)):
        state = slots[slot]
        if not state["awake"]:
            for output in range(outputs.shape[1]):
                outputs[slot, output] = 0.0
            continue
        span = state["span"]  # of a neuron's values: one formula gives tanh with 2, and the logistic with 1
        cells = values[slot]
        if not state["updates"]:
            for cell in range(2 * state["cells"]):
                cells[cell] = 0.0
        for _ in range(1 if state["updates"] else state["first_repeats"]):
            if state["has_delays"]:
                for node in range(state["cells"]):
                    cells[2 * node + 1] = cells[2 * node]
            for node in range(bias):
                cells[2 * node] = inputs[slot, columns[node]]
            cells[2 * bias] = 1.0
            start = np.uint32(0)
            for index in range(state["steps"]):
                cell, end, first_update = steps[slot, index, 0], steps[slot, index, 1], steps[slot, index, 2]
                total = 0.0
                for link in range(start, end):
                    total += weights[slot, link] * cells[sources[slot, link]]
                if state["updates"] >= first_update:
                    cells[cell] = 1.0 - span / (math.exp(span * total) + 1.0)
                start = end
            state["updates"] += 1
        width, mode = outputs.shape[1] + 1, 0
        if state["has_preferences"]:
            for rival in range(1, state["modes"]):
                if cells[2 * (bias + (rival + 1) * width)] > cells[2 * (bias + (mode + 1) * width)]:
                    mode = rival
        elif state["modes"] > 1:
            mode = selected_modes[slot] % state["modes"]
        state["mode"] = mode
        state["mode_use"][mode] += 1
        for output in range(outputs.shape[1]):
            value = cells[2 * (bias + 1 + mode * width + output)]
            outputs[slot, output] = value if span == 2 else 2 * value - 1


_step = cached_njit(error_model="numpy")(step_networks)
