"""Where new genes come from: first genomes, and mutations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product

import numpy as np

from neat.compiling import cached_njit
from neat.genome import BIAS, MAX_LINKS, Floats, Gene, Genome, Ints, Link, check_names
from neat.mirror import Mirror
from neat.modes import add_mode, delete_mode
from neat.settings import Settings

_TRIES_FOR_PER_NEW_LINK = 20


@dataclass(frozen=True)
class Mutator:
    inputs: Sequence[str]
    outputs: Sequence[str]
    settings: Settings
    rng: np.random.Generator
    mirror: Mirror = field(default_factory=Mirror)

    def __post_init__(self) -> None:
        check_names(self.inputs, self.outputs)

    def first_genome(self) -> Genome:
        """Return a genome with random links from every input to every output, and no hidden node."""
        return self._random_genome((*self.inputs, BIAS), self.outputs)

    def random_genes(self, sources: Iterable[str], targets: Iterable[str]) -> list[Gene]:
        return list(self._random_genome(sources, targets).genes())

    def _random_genome(self, sources: Iterable[str], targets: Iterable[str]) -> Genome:
        blank = _fully_linked(tuple(sources), tuple(targets))
        weights = self.rng.normal(0, self.settings.initial_weight_spread, len(blank.weights))
        return replace(blank, weights=self._perhaps_symmetric(blank, weights))

    def mutate(self, genome: Genome, mode_use: Callable[[], Ints] | None = None) -> Genome:
        """Return a mutated genome. `mode_use` tells how much each of its modes has acted."""
        if changed := self._change_modes(genome, mode_use) or self.grow(genome):
            return changed
        if self.rng.random() < self.settings.toggle_link_chance:
            return self.toggle_link(genome)
        if self.rng.random() < self.settings.mutate_weights_chance:
            return self.perturbed(genome, self.weight_steps(genome))
        return genome

    def grow(self, genome: Genome) -> Genome | None:
        """Return the genome with a new node or link, or None if neither mutation is drawn."""
        if self._spare_links(genome) >= 2:
            if self.rng.random() < self.settings.add_node_chance:
                return self.add_node(genome)
            if self.rng.random() < self.settings.add_link_chance:
                return self.add_link(genome)
        return None

    def weight_steps(self, genome: Genome) -> Floats:
        settings, size = self.settings, len(genome.weights)
        steps, spread = self.rng.standard_normal(size), _weight_scale(genome) * settings.weight_step
        _keep_some(steps, spread, self.rng.random(size), settings.mutated_weight_share)
        return self._perhaps_symmetric(genome, steps)

    def perturbed(self, genome: Genome, steps: Floats) -> Genome:
        weights = genome.weights.copy()
        _add_within_limit(weights, steps, _weight_scale(genome) * self.settings.weight_limit)
        return Genome(genome.topology, weights, genome.enabled, genome.neurons)

    def toggle_link(self, genome: Genome) -> Genome:
        enabled = genome.enabled.copy()
        if len(enabled):
            enabled[self.rng.integers(len(enabled))] ^= True
        return Genome(genome.topology, genome.weights, enabled, genome.neurons)

    def add_link(self, genome: Genome) -> Genome:
        topology, rng = genome.topology, self.rng
        targets = (*topology.outputs(self.outputs), *topology.hidden)
        sources = (*self.inputs, BIAS, *targets)
        for _ in range(_TRIES_FOR_PER_NEW_LINK):
            source, target = sources[int(rng.random() * len(sources))], targets[int(rng.random() * len(targets))]
            delayed = rng.random() < self.settings.delayed_link_share or topology.graph.has_path(target, source)
            link = Link(source, target, delayed and source != BIAS)
            if link not in topology.links:
                return genome.with_genes([Gene(link, self._new_weight())])
        return genome

    def add_node(self, genome: Genome) -> Genome:
        """Split a link. The new path carries about the signal that the old one did, so the child is not crippled."""
        if not genome.link_count:
            return self.add_link(genome)
        chosen, enabled = genome.enabled.nonzero()[0][int(self.rng.random() * genome.link_count)], genome.enabled.copy()
        link, enabled[chosen] = genome.topology.links[chosen], False
        node = genome.topology.name_for_split(link)
        path = Gene(Link(link.source, node, link.delayed), 1.0), Gene(Link(node, link.target), genome.weights[chosen])
        return Genome(genome.topology, genome.weights, enabled, genome.neurons).with_genes(path)

    def _change_modes(self, genome: Genome, mode_use: Callable[[], Ints] | None) -> Genome | None:
        how, modes = self.settings.mode_mutation, genome.topology.modes
        if not how:
            return None
        if self.rng.random() < self.settings.add_mode_chance and len(modes) < self.settings.mode_limit:
            model = modes[self.rng.integers(len(modes))]
            larger = add_mode(genome, how, model, self.inputs, self.outputs, self.random_genes)
            return larger if self._spare_links(larger) >= 0 or len(modes) == 1 else None
        # A mode that is fed from the one before could not outlive it.
        if how != "previous" and self.rng.random() < self.settings.delete_mode_chance and mode_use and len(modes) > 1:
            return delete_mode(genome, modes[mode_use()[: len(modes)].argmin()], self.outputs)
        return None

    def _spare_links(self, genome: Genome) -> int:
        """Return how many links the genome may still gain. Useless ones cost nothing, so brains reach the limit."""
        a_mode = (len(self.inputs) + 1) * (len(self.outputs) + 1)
        limit = self.settings.link_limit + a_mode * (len(genome.topology.modes) - 1)
        return min(limit, MAX_LINKS) - len(genome.weights)

    def _new_weight(self) -> float:
        return self.rng.normal(0, self.settings.initial_weight_spread)

    def _perhaps_symmetric(self, genome: Genome, values: Floats) -> Floats:
        return self.mirror.symmetric(genome.topology, values) if self.rng.random() < self.settings.symmetry else values


@lru_cache
def _fully_linked(sources: tuple[str, ...], targets: tuple[str, ...]) -> Genome:
    """Return a genome of zero weights. First genomes share its topology, so that is compiled once."""
    return Genome.from_genes(Gene(Link(*ends), 0.0) for ends in product(sources, targets))


def _weight_scale(genome: Genome) -> int:
    return 2 if genome.neurons == "classic" else 1  # the logistic is half as steep as tanh


@cached_njit()
def _keep_some(steps: Floats, spread: float, draws: Floats, share: float) -> None:
    for gene in range(len(steps)):
        steps[gene] *= spread if draws[gene] < share else 0.0


@cached_njit()
def _add_within_limit(weights: Floats, steps: Floats, limit: float) -> None:
    """Take each step that stays within the limit. A weight from outside that is past it already can only shrink."""
    for gene in range(len(weights)):
        moved = weights[gene] + steps[gene]
        weights[gene] = moved if abs(moved) <= max(limit, abs(weights[gene])) else weights[gene]
