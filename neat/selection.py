"""Choosing the brain to remove and the parents of its successor. Random draws come in as numbers from 0 to 1.

Neither depends on the scale or the sign of fitness.
"""

import numpy as np

from neat.compiling import cached_njit
from neat.genome import Floats, Ints, Mask

_CHEAP_LINKS = 40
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


def ranks_of(fitness: Floats, mature: Mask) -> Floats:
    """Return the share of mature brains that each one is at least as fit as. An immature brain has 0."""
    _rank(fitness, fitness.argsort(), mature, ranks := np.zeros(len(fitness)))
    return ranks


@cached_njit()
def _rank(fitness: Floats, worst_first: Ints, mature: Mask, ranks: Floats) -> None:
    count = fitter = 0
    for is_mature in mature:
        count += is_mature
    rank, previous = 1.0, np.inf
    for slot in worst_first[::-1]:
        if mature[slot]:
            rank = rank if fitness[slot] == previous else 1 - fitter / count
            ranks[slot], previous, fitter = rank, fitness[slot], fitter + 1


@cached_njit()
def standardise(fitness: Floats, mature: Mask, grown: Ints, parsimony: float) -> tuple[Floats, int]:
    """Return fitness in mean deviations below the champion, less a cost for grown links, and the champion's slot.

    The first few links cost next to nothing, so that new structure can be tried.
    """
    champion, count, mean, spread = -1, 0, 0.0, 0.0
    for slot in range(len(mature)):
        if mature[slot]:
            champion, count = slot if champion < 0 or fitness[slot] > fitness[champion] else champion, count + 1
    for slot in range(len(mature)):
        mean += (fitness[slot] - fitness[champion]) / count if mature[slot] else 0.0
    for slot in range(len(mature)):
        spread += abs(fitness[slot] - fitness[champion] - mean) / count if mature[slot] else 0.0
    merits = np.zeros(len(mature))
    for slot in range(len(mature)):
        cost = parsimony * grown[slot] ** 2 / (grown[slot] + _CHEAP_LINKS)
        merits[slot] = (fitness[slot] - fitness[champion]) / (spread or 1.0) - cost if mature[slot] else 0.0
    return merits, champion


@cached_njit()
def find_worst(merits: Floats, mature: Mask, species: Ints, champion: int, sharing: float, draw: float) -> int:
    """Return the mature slot with the lowest shared fitness. The champion is spared, however large its species.

    Sharing divides e to the power of fitness by the species' size, so it needs no zero point. In logarithms, a brain
    loses `sharing` for each factor of e in that size.
    """
    heads, sizes = _heads(species), np.zeros(len(species))
    for head in heads:
        sizes[head] += 1
    lowest, count, tied = np.inf, 0, np.empty(len(mature), np.int64)
    for slot in range(len(mature)):
        if mature[slot] and slot != champion:
            shared = merits[slot] - sharing * np.log(sizes[heads[slot]])
            if shared <= lowest:
                count = 1 if shared < lowest else count + 1
                lowest, tied[count - 1] = shared, slot
    # Among equals, chance decides: otherwise one slot would take every birth while nothing tells brains apart.
    return tied[int(draw * count)]


@cached_njit()
def draw_species(ranks: Floats, species: Ints, pressure: float, draw: float) -> Ints:
    """Return the ranked slots of a species. It is drawn by the rank of its best member, to the power of `pressure`."""
    heads, chances = _heads(species), np.zeros(len(ranks))
    for slot in range(len(ranks)):
        chances[heads[slot]] = max(chances[heads[slot]], ranks[slot])
    for slot in range(len(ranks)):
        chances[slot] = chances[slot] ** pressure if chances[slot] else 0.0
    drawn, members, count = _roulette(chances, draw), np.empty(len(ranks), np.int64), 0
    for slot in range(len(ranks)):
        members[count] = slot
        count += heads[slot] == drawn and ranks[slot] > 0
    return members[:count]


@cached_njit()
def tournament(ranks: Floats, slots: Ints, draws: Floats) -> int:
    """Return the fittest of some of the slots: one for each draw."""
    winner = slots[int(draws[0] * len(slots))]
    for draw in draws:
        entrant = slots[int(draw * len(slots))]
        winner = entrant if ranks[entrant] > ranks[winner] else winner
    return winner


@cached_njit()
def _roulette(chances: Floats, draw: float) -> int:
    total, last = 0.0, 0
    for chance in chances:
        total += chance
    total *= draw
    for index in range(len(chances)):
        if chances[index] and total >= 0:
            total, last = total - chances[index], index
    return last


@cached_njit()
def _heads(species: Ints) -> Ints:
    """Return the first slot of each slot's species."""
    firsts, heads, count = np.empty_like(species), np.empty_like(species), 0
    for slot in range(len(species)):
        index, firsts[count] = 0, slot
        while species[firsts[index]] != species[slot]:
            index += 1
        count, heads[slot] = max(count, index + 1), firsts[index]
    return heads
