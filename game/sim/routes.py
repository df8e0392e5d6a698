"""How far a robot has to drive round walls to reach a target. Only hints use this; robots never sense it."""

import math
from collections.abc import Sequence

import numpy as np

from game.sim.definition import Point
from game.sim.geometry import is_in_sight, is_within
from game.sim.jit import kernel
from game.sim.layout import Layout
from game.sim.state import POINT, Floats, Ints, Mask, Records

_MAX_CELLS_PER_SIDE = 500
_WORST_DETOUR = 1.0824
"""A route of straight and diagonal steps is at most this many times as long as the line that it follows."""


def shortest_route(layout: Layout, targets: Sequence[Point], within: float) -> float:
    """Return the distance from the spawn's centre to a place with a target in sight and `within` reach.

    The search runs on a grid and errs on the short side. So where it gives infinity, there is no way at all.
    """
    cell = max(0.8 * layout.robot.radius, max(layout.size) / _MAX_CELLS_PER_SIDE)
    slack = cell / math.sqrt(2)  # from a cell's centre to its corner
    shape = int(layout.size[0] / cell) + 1, int(layout.size[1] / cell) + 1
    barriers, is_open, lengths = layout.fixed_barriers(), np.ones(shape, bool), np.full(shape, np.inf)
    _close_cells(is_open, barriers, cell, layout.robot.radius - slack)
    start_x, start_y = (int(along / cell) for along in layout.spawn.at)
    # A spawn may be so near a wall that the cells round its centre are closed. Robots are pushed clear of that wall.
    if not is_open[start_x, start_y]:
        return max(min(math.dist(layout.spawn.at, target) for target in targets) - within, 0)
    _fill_distances(lengths, is_open, start_x, start_y, np.zeros(is_open.size + 1, np.int64), np.zeros(shape, bool))
    steps = _nearest_arrival(lengths, barriers, np.array(list(targets), POINT), cell, within + slack)
    return max(steps * cell / _WORST_DETOUR - 2 * slack, 0)


@kernel
def _close_cells(is_open: Mask, barriers: Records, cell: float, margin: float) -> None:
    """Close each cell that has no room anywhere in it for the centre of a robot."""
    for barrier in barriers:
        reach = barrier["radius"] + margin
        x, to_x = barrier["x"], barrier["x"] + barrier["along_x"] * barrier["length"]
        y, to_y = barrier["y"], barrier["y"] + barrier["along_y"] * barrier["length"]
        left, right = int((min(x, to_x) - reach) / cell), int((max(x, to_x) + reach) / cell) + 1
        bottom, top = int((min(y, to_y) - reach) / cell), int((max(y, to_y) + reach) / cell) + 1
        for column in range(max(left, 0), min(right, is_open.shape[0]) if reach > 0 else 0):
            for row in range(max(bottom, 0), min(top, is_open.shape[1])):
                if is_within(barrier, (column + 0.5) * cell, (row + 0.5) * cell, margin):
                    is_open[column, row] = False


@kernel
def _fill_distances(
    lengths: Floats,
    is_open: Mask,
    start_x: int,
    start_y: int,
    queue: Ints,
    is_queued: Mask,
) -> None:
    """Fill in the length, in cells, of the shortest route to each cell, by Bellman-Ford with a ring queue."""
    width, height = lengths.shape
    lengths[start_x, start_y], queue[0] = 0.0, start_x * height + start_y
    head, tail = 0, 1
    while head != tail:
        x, y = divmod(queue[head], height)
        head, is_queued[x, y] = (head + 1) % len(queue), False
        for to_x in range(max(x - 1, 0), min(x + 2, width)):
            for to_y in range(max(y - 1, 0), min(y + 2, height)):
                length = lengths[x, y] + (math.sqrt(2) if to_x != x and to_y != y else 1.0)
                is_way = is_open[to_x, to_y] and (is_open[to_x, y] or is_open[x, to_y])
                if is_way and length < lengths[to_x, to_y] - 1e-9:
                    lengths[to_x, to_y] = length
                    if not is_queued[to_x, to_y]:
                        queue[tail], is_queued[to_x, to_y] = to_x * height + to_y, True
                        tail = (tail + 1) % len(queue)


@kernel
def _nearest_arrival(lengths: Floats, barriers: Records, targets: Records, cell: float, within: float) -> float:
    nearest = math.inf
    for target in targets:
        left, right = int((target["x"] - within) / cell), int((target["x"] + within) / cell) + 1
        bottom, top = int((target["y"] - within) / cell), int((target["y"] + within) / cell) + 1
        for column in range(max(left, 0), min(right, lengths.shape[0])):
            for row in range(max(bottom, 0), min(top, lengths.shape[1])):
                x, y = (column + 0.5) * cell, (row + 0.5) * cell
                is_better = lengths[column, row] < nearest and math.hypot(x - target["x"], y - target["y"]) <= within
                if is_better and is_in_sight(barriers, x, y, target["x"], target["y"]):
                    nearest = lengths[column, row]
    return nearest
