"""The broad phase of collision detection: finding the pairs of shapes that are near enough to touch.

pymunk's own indexes spent nearly half of its step on this. The game knows more than they do: its bodies are round, its
walls stand still, and many bodies pass through each other.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from game.sim.geometry import squared_distance_to
from game.sim.jit import kernel
from game.sim.state import Floats, Ints, Mask, Records, record

_MARGIN = 0.01
"""Added to every radius, so that rounding cannot hide a contact."""
_GAP_BETWEEN_COPIES = 1000.0

_PROXY = record(
    # The circle round a body, where the coming step will put it. `offset` keeps the copies of a field apart.
    "x y radius offset"
    # The body touches no wall while it stays within `clearance` of this anchor.
    " anchor_x anchor_y clearance",
    flags="alive solid slips_through may_meet_walls is_paired",
)
_LEFT, _X, _Y, _RADIUS = _SWEEP_ROWS = range(4)


class BroadPhase(NamedTuple):
    proxies: Records
    order: Ints
    """The bodies from left to right, as they were in the last step."""
    sweep: Floats
    """The circles in that order, with a row for each quantity."""
    pairs: Ints
    """The pairs that were found. Bodies are numbered first, and then walls."""


def new_broad_phase(radii: Floats, solid: Mask, copy_of: Ints, width: float, walls: int) -> BroadPhase:
    proxies, count = np.zeros(len(radii), _PROXY), len(radii)
    proxies["radius"], proxies["solid"] = radii + _MARGIN, solid
    proxies["offset"] = copy_of * (width + _GAP_BETWEEN_COPIES)
    most_pairs = int(np.square(np.bincount(copy_of)).sum()) // 2 + count * walls + 1
    order = np.argsort(copy_of, kind="stable")
    return BroadPhase(proxies, order, np.zeros((len(_SWEEP_ROWS), count)), np.empty((most_pairs, 2), np.int64))


@kernel
def find_pairs(phase: BroadPhase, bodies: Records, walls: Records) -> int:
    """Fill in the pairs, mark the bodies that are in one, and return how many there are."""
    proxies, count, any_solid = phase.proxies, 0, False
    for index, proxy in enumerate(proxies):
        proxy["is_paired"], proxy["slips_through"] = False, bodies[index]["slips_through"]
        any_solid |= proxy["solid"]
        if proxy["alive"]:
            proxy["may_meet_walls"] = _has_left_its_clearing(proxy, bodies[index])
            if proxy["may_meet_walls"]:
                count = _pair_with_walls(phase, index, walls, count)
    if any_solid:
        _sort(phase)
        count = _sweep(phase, count)
    for pair in range(count):
        first, second = phase.pairs[pair, 0], phase.pairs[pair, 1]
        proxies[first]["is_paired"] = proxies[second if second < len(proxies) else first]["is_paired"] = True
    return count


@kernel
def _has_left_its_clearing(proxy: Any, body: Any) -> bool:
    """Return whether either end of a body's coming move is beyond its clearance."""
    start = (body["x"] - proxy["anchor_x"]) ** 2 + (body["y"] - proxy["anchor_y"]) ** 2
    end = (proxy["x"] - proxy["anchor_x"]) ** 2 + (proxy["y"] - proxy["anchor_y"]) ** 2
    return bool(max(start, end) >= proxy["clearance"] ** 2)


@kernel
def _pair_with_walls(phase: BroadPhase, index: int, walls: Records, count: int) -> int:
    proxy, clearance = phase.proxies[index], math.inf
    for number, wall in enumerate(walls):
        gap = math.sqrt(squared_distance_to(wall, proxy["x"], proxy["y"])) - wall["radius"] - proxy["radius"]
        phase.pairs[count, 0], phase.pairs[count, 1] = index, len(phase.proxies) + number
        count, clearance = count + (gap < 0), min(clearance, gap)
    proxy["anchor_x"], proxy["anchor_y"], proxy["clearance"] = proxy["x"], proxy["y"], max(clearance, 0.0)
    return count


@kernel
def _sort(phase: BroadPhase) -> None:
    """Sort the circles by their left edges. Insertion suits that, because the order changes little in a step."""
    order, sweep = phase.order, phase.sweep
    for place in range(len(order)):
        index, hole = order[place], np.uint64(place)
        proxy = phase.proxies[index]
        left = proxy["x"] + proxy["offset"] - proxy["radius"]
        while hole > 0 and sweep[_LEFT, hole - _ONE] > left:
            order[hole], sweep[_LEFT, hole] = order[hole - _ONE], sweep[_LEFT, hole - _ONE]
            hole -= _ONE
        order[hole], sweep[_LEFT, hole] = index, left
    for place in range(len(order)):
        proxy = phase.proxies[order[place]]
        sweep[_X, place], sweep[_RADIUS, place] = proxy["x"] + proxy["offset"], proxy["radius"]
        meets_bodies = proxy["alive"] and not proxy["slips_through"]
        sweep[_Y, place] = proxy["y"] if meets_bodies else math.nan  # which is near nothing


_ONE = np.uint64(1)
"""Unsigned indexes spare numba's test for negative ones."""


@kernel
def _sweep(phase: BroadPhase, count: int) -> int:
    """Pair each circle with those that start before it ends, if they overlap and one of them is solid."""
    order, sweep, pairs, proxies = phase.order, phase.sweep, phase.pairs, phase.proxies
    start, end = count, np.uint64(count)
    for place in range(len(order)):
        x, y, radius, other = sweep[_X, place], sweep[_Y, place], sweep[_RADIUS, place], np.uint64(place + 1)
        while other < len(order) and sweep[_LEFT, other] < x + radius and not math.isnan(y):
            # Every pair is written, and only a near one is kept. A branch here would be mispredicted.
            pairs[end, 0], pairs[end, 1] = place, other
            squared = (sweep[_X, other] - x) ** 2 + (sweep[_Y, other] - y) ** 2
            end, other = end + np.uint64(squared < (sweep[_RADIUS, other] + radius) ** 2), other + _ONE
    for pair in range(start, np.int64(end)):
        first, second = order[pairs[pair, 0]], order[pairs[pair, 1]]
        pairs[count, 0], pairs[count, 1] = first, second
        count += proxies[first]["solid"] | proxies[second]["solid"]
    return count
