"""Choosing the brain to remove and the parents of its successor. Random draws come in as numbers from 0 to 1."""

import numpy as np
from numpy.typing import NDArray

from neat.compiling import cached_njit
from neat.genome import Floats, Ints, Mask

_MAX_FITNESS = 1e300
"""Sums and differences of larger values would overflow."""


def finite_fitness(fitness: Floats, mature: Mask) -> Floats:
    """Return ordinary numbers that keep every brain in its place in the ranking."""
    if _is_ordinary(fitness):
        return fitness
    if len(unknown := np.flatnonzero(np.isnan(fitness) & mature)):
        raise ValueError(f"the fitness of slot {unknown[0]} is NaN; give -inf to a brain whose trial failed")
    is_ordinary = np.abs(fitness) < _MAX_FITNESS
    ordinary = fitness[is_ordinary & mature] if (is_ordinary & mature).any() else np.zeros(1)
    low, high = ordinary.min(), ordinary.max()
    margin = high - low or max(abs(low), 1.0)
    return np.where(is_ordinary, fitness, np.where(fitness > 0, high + margin, low - margin))


@cached_njit()
def _is_ordinary(fitness: Floats) -> bool:
    is_ordinary = True
    for value in fitness:
        is_ordinary &= abs(value) < _MAX_FITNESS
    return is_ordinary


@cached_njit()
def find_worst(fitness: Floats, mature: Mask, species: Ints, share_fitness: bool, draw: float) -> int:
    """Return the mature slot with the lowest shared fitness. The champion is spared, however large its species."""
    sizes, floor, champion = _species_sizes(species, mature, False), np.inf, -1
    for slot in range(len(mature)):
        if mature[slot]:
            floor = min(floor, fitness[slot])
            champion = slot if champion < 0 or fitness[slot] > fitness[champion] else champion
    lowest, count, tied = np.inf, 0, np.empty(len(mature), np.int64)
    for slot in range(len(mature)):
        shared = (fitness[slot] - floor) / (sizes[slot] if share_fitness else 1)
        if mature[slot] and slot != champion and shared <= lowest:
            count = 1 if shared < lowest else count + 1
            lowest, tied[count - 1] = shared, slot
    # Among equals, chance decides: otherwise one slot would take every birth while nothing tells brains apart.
    return tied[int(draw * count)]


@cached_njit()
def draw_parents(fitness: Floats, eligible: Mask, species: Ints, mates_widely: bool, draws: Floats) -> tuple[int, int]:
    """Return a parent and a mate, which may be the same.

    Each row of `draws` but the last picks a species with its first number, and holds a tournament in it with the
    others. The fittest winner is the parent. The last row finds a mate in its species, or among all.
    """
    sizes, slots, count = _species_sizes(species, eligible, True), np.empty(len(species), np.int64), 0
    for slot in range(len(species)):
        slots[count] = slot
        count += eligible[slot]
    slots, relatives, first = slots[:count], np.empty(count, np.int64), -1
    for row in range(len(draws) - 1):
        # A species' shared fitness adds up to its mean, so drawing a member by the one draws a species by the other.
        drawn = species[_roulette(fitness, slots, sizes, draws[row, 0])]
        winner = _tournament(fitness, _members_of(drawn, species, slots, relatives), sizes, draws[row])
        first = winner if first < 0 or fitness[winner] > fitness[first] else first
    mates = slots if mates_widely else _members_of(species[first], species, slots, relatives)
    return first, _tournament(fitness, mates, sizes, draws[-1])


@cached_njit()
def _members_of(wanted: int, species: Ints, slots: Ints, found: Ints) -> Ints:
    count = 0
    for slot in slots:
        found[count] = slot
        count += species[slot] == wanted
    return found[:count]


@cached_njit()
def _tournament(fitness: Floats, slots: Ints, sizes: Ints, draws: Floats) -> int:
    """Return the fittest of an entrant for each draw but the first two. With no entrants, use roulette."""
    winner = _roulette(fitness, slots, sizes, draws[1]) if len(draws) == 2 else slots[int(draws[2] * len(slots))]
    for index in range(3, len(draws)):
        entrant = slots[int(draws[index] * len(slots))]
        winner = entrant if fitness[entrant] > fitness[winner] else winner
    return winner


@cached_njit()
def _roulette(fitness: Floats, slots: Ints, sizes: Ints, draw: float) -> int:
    """Return a slot that is drawn in proportion to its shared fitness, counted from the lowest."""
    floor, total = np.inf, 0.0
    for slot in slots:
        floor = min(floor, fitness[slot])
    for slot in slots:
        total += (fitness[slot] - floor + 1e-9) / sizes[slot]
    total *= draw
    for slot in slots:
        total -= (fitness[slot] - floor + 1e-9) / sizes[slot]
        if total < 0:
            return slot
    return slots[-1]


@cached_njit()
def _species_sizes(species: Ints, mask: Mask, only_masked: bool) -> NDArray[np.int64]:
    """Return the size of each slot's species. Each is counted at its first slot."""
    sizes, heads, own_head = np.zeros(len(species), np.int64), np.empty_like(species), np.empty_like(species)
    count = 0
    for slot in range(len(species)):
        head, heads[count] = 0, slot
        while species[heads[head]] != species[slot]:
            head += 1
        count, own_head[slot] = max(count, head + 1), heads[head]
        sizes[heads[head]] += mask[slot] or not only_masked
    for slot in range(len(species)):
        sizes[slot] = sizes[own_head[slot]]
    return sizes
