"""Novelty search in real time: a record of where the team has been, and the objective of going elsewhere.

After Lehman and Stanley, "Abandoning objectives" (2011), with a count of visits in place of their archive.
"""

import math
from typing import NamedTuple

import numpy as np

from game.sim.jit import kernel
from game.sim.objectives import OBJECTIVES, objective
from game.sim.rule_set import RuleSet
from game.sim.state import TICK, Floats, Ints, Records
from game.sim.world import World

_CELL_SIZE, _MOST_CELLS_A_SIDE = 55.0, 48
_TICKS_PER_SAMPLE = 5
"""A robot takes far longer than this to cross a cell."""


class Visits(NamedTuple):
    ticks: Floats
    """The time that robots have spent in each cell, in rows from the bottom of the field."""
    cell_size: float


class Exploration(RuleSet[World]):
    name = "exploration"
    _visits = Visits(np.zeros((0, 0)), _CELL_SIZE)

    def attach(self, world: World, earlier: object) -> None:
        cell_size = max(_CELL_SIZE, max(world.layout.size) / _MOST_CELLS_A_SIDE)
        shape = tuple(math.ceil(side / cell_size) for side in reversed(world.layout.size))
        if (shape, cell_size) != (self._visits.ticks.shape, self._visits.cell_size):
            self._visits = Visits(np.zeros(shape), cell_size)
        self.state = world.scene.bodies, *self._visits, np.zeros(1, np.int64)

    def snapshot(self) -> Visits:
        return self._visits._replace(ticks=self._visits.ticks.copy())


@kernel
def _novelty(seconds: float) -> float:
    """Return (1 + seconds) to the power of -3/4. Square roots are several times as fast as a power."""
    root = math.sqrt(1 + seconds)
    return 1 / (root * math.sqrt(root))


@objective(
    "Right: reward going where the team has seldom been, and reaching the goal. Left: reward keeping to known ground.",
    "novelty: 1 is untrodden ground",
    needs=Exploration.name,
)
def explore(state: tuple[Records, Floats, float, Ints], gains: Floats) -> None:
    bodies, ticks, cell_size, clock = state
    clock[0] += 1
    for robot in range(len(gains) if clock[0] % _TICKS_PER_SAMPLE == 0 else 0):
        if bodies[robot]["alive"]:
            row = min(max(int(bodies[robot]["y"] / cell_size), 0), ticks.shape[0] - 1)
            column = min(max(int(bodies[robot]["x"] / cell_size), 0), ticks.shape[1] - 1)
            ticks[row, column] += _TICKS_PER_SAMPLE
            gains[robot] += _TICKS_PER_SAMPLE * _novelty(ticks[row, column] * TICK)


EXPLORE = list(OBJECTIVES).index("explore")
"""The column of its scores."""
