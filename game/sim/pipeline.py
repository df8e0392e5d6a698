"""Running the steps of a tick in order, for many ticks in one call. Python runs only where a step needs it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from game.sim.jit import Call, kernel
from game.sim.native import call_predicate
from game.sim.state import Ints


class When(NamedTuple):
    """A step that runs a stage, and then a Python function in the ticks in which the stage returns true."""

    stage: Call
    then: Callable[[], object]


def stop_when(stage: Call) -> When:
    """Return a step that makes a tick the last of its run if the stage returns true."""
    return When(stage, lambda: True)


type Step = Call | When | Callable[[], object]
"""A Python function that returns true makes its tick the last of the run."""


class Pipeline:
    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = list(steps)
        calls = [step.stage if isinstance(step, When) else step for step in self.steps]
        self._handlers = [step.then if isinstance(step, When) else step for step in self.steps]
        rows = [
            (call.address, call.arguments_address, call is not step) if isinstance(call, Call) else (0, 0, True)
            for call, step in zip(calls, self.steps, strict=True)
        ]
        self._table = np.array(rows, np.int64).reshape(-1, 3)

    def run(self, ticks: int = 1) -> int:
        """Run up to so many ticks, and return how many were run."""
        table, handlers, size = self._table, self._handlers, len(self._handlers)
        position, end = 0, ticks * size
        while (position := _run_until_python(table, position, end)) < end:
            if handlers[position % size]():
                end = position - position % size + size
            position += 1
        return end // size


def _run_until_python(table: Ints, start: int, end: int) -> int:
    """Run the steps from position `start`, which counts on from tick to tick. Return the first that needs Python."""
    index = start % len(table)
    for position in range(start, end):
        address, arguments, has_handler = table[index, 0], table[index, 1], table[index, 2]
        if not address or (call_predicate(address, (arguments,)) & 1 and has_handler):
            return position
        index = index + 1 if index + 1 < len(table) else 0
    return end


_run_until_python = kernel(_run_until_python, nogil=True)
