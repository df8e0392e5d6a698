"""Lining two genomes up by their historical markings, to compare them or to mate them."""

from collections.abc import Sequence

import numpy as np

from neat.compiling import cached_njit
from neat.genome import Floats, Genome, Ints, Mask
from neat.settings import Settings


def distance(first: Genome, second: Genome, settings: Settings) -> float:
    """Return the compatibility distance. Markings have no order in time, so excess and disjoint genes cost the same."""
    markings, other_markings = first.topology.markings, second.topology.markings
    unmatched, weight_difference = _compare(markings, first.weights, other_markings, second.weights)
    return settings.unmatched_gene_cost * unmatched + settings.weight_difference_cost * weight_difference


def crossover(fitter: Genome, other: Genome, settings: Settings, rng: np.random.Generator) -> Genome:
    """Return a child. Matching genes are picked at random or averaged, and the rest come from the fitter parent."""
    weights, enabled, average = (
        fitter.weights.copy(),
        fitter.enabled.copy(),
        rng.random() < settings.average_genes_chance,
    )
    others = other.topology.markings, other.weights, other.enabled
    _blend(fitter.topology.markings, weights, enabled, *others, rng.random(len(weights)), average)
    return Genome(fitter.topology, weights, enabled, fitter.neurons)


def averaged(genomes: Sequence[Genome]) -> Genome:
    """Return a genome with the first one's links, each with the mean of its weights in the genomes that have it."""
    first = genomes[0]
    totals, counts = np.zeros((2, len(first.weights)))
    for other in genomes:
        partners = _match(first.topology.markings, other.topology.markings)
        totals[partners >= 0] += other.weights[partners[partners >= 0]]
        counts += partners >= 0
    return Genome(first.topology, totals / counts, first.enabled, first.neurons)


def weights_in(other: Genome, genome: Genome) -> Floats:
    """Return the weight in `other` of each of a genome's links, or 0 where it is missing or switched off."""
    return np.append(other.weights * other.enabled, 0)[_match(genome.topology.markings, other.topology.markings)]


def difference(genome: Genome, one: Genome, another: Genome) -> Floats:
    """Return, for each of a genome's links, its weight in `one` less that in `another`. It is 0 if either lacks it."""
    return _subtract(
        genome.topology.markings, one.topology.markings, one.weights, another.topology.markings, another.weights
    )


@cached_njit()
def _subtract(markings: Ints, ones: Ints, weights: Floats, others: Ints, other_weights: Floats) -> Floats:
    in_one, in_other, differences = _match(markings, ones), _match(markings, others), np.zeros(len(markings))
    for gene in range(len(markings)):
        if in_one[gene] >= 0 and in_other[gene] >= 0:
            differences[gene] = weights[in_one[gene]] - other_weights[in_other[gene]]
    return differences


@cached_njit()
def _match(markings: Ints, others: Ints) -> Ints:
    """Return the index of each of the sorted `markings` in the sorted `others`, or -1."""
    partners = np.empty(len(markings), np.int64)
    other = 0
    for gene in range(len(markings)):
        while other < len(others) and others[other] < markings[gene]:
            other += 1
        partners[gene] = other if other < len(others) and others[other] == markings[gene] else -1
    return partners


@cached_njit()
def _compare(markings: Ints, weights: Floats, other_markings: Ints, other_weights: Floats) -> tuple[int, float]:
    partners = _match(markings, other_markings)
    matched, difference = 0, 0.0
    for gene in range(len(markings)):
        if partners[gene] >= 0:
            matched += 1
            difference += abs(weights[gene] - other_weights[partners[gene]])
    return len(markings) + len(other_markings) - 2 * matched, difference / max(matched, 1)


@cached_njit()
def _blend(
    markings: Ints,
    weights: Floats,
    enabled: Mask,
    other_markings: Ints,
    other_weights: Floats,
    other_enabled: Mask,
    draws: Floats,
    average: bool,
) -> None:
    for gene, partner in enumerate(_match(markings, other_markings)):
        if partner >= 0:
            is_taken = draws[gene] < 0.5
            enabled[gene] = other_enabled[partner] if is_taken else enabled[gene]
            picked = other_weights[partner] if is_taken else weights[gene]
            weights[gene] = (weights[gene] + other_weights[partner]) / 2 if average else picked
