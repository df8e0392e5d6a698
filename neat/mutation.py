"""Where new genes come from: first genomes, and mutations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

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
        return Genome.from_genes(self.random_genes((*self.inputs, BIAS), self.outputs))

    def random_genes(self, sources: Iterable[str], targets: Iterable[str]) -> list[Gene]:
        genome = Genome.from_genes(Gene(Link(*ends), self._new_weight()) for ends in product(sources, targets))
        return list(replace(genome, weights=self._perhaps_symmetric(genome, genome.weights)).genes())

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
        steps = self.rng.normal(0, _weight_scale(genome) * settings.weight_step, size)
        return self._perhaps_symmetric(genome, steps * (self.rng.random(size) < settings.mutated_weight_share))

    def perturbed(self, genome: Genome, steps: Floats) -> Genome:
        weights = genome.weights + steps
        # A weight that came from outside may be past the limit already. It can shrink, and is not cut down.
        limits = np.maximum(np.abs(genome.weights), _weight_scale(genome) * self.settings.weight_limit)
        weights = np.where(np.abs(weights) <= limits, weights, genome.weights)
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
            source, target = sources[rng.integers(len(sources))], targets[rng.integers(len(targets))]
            delayed = rng.random() < self.settings.delayed_link_share or topology.depends_on(source, target)
            link = Link(source, target, delayed and source != BIAS)
            if link not in topology.links:
                return Genome.from_genes([*genome.genes(), Gene(link, self._new_weight())], genome.neurons)
        return genome

    def add_node(self, genome: Genome) -> Genome:
        """Split a link. The new path carries about the signal that the old one did, so the child is not crippled."""
        if not genome.link_count:
            return self.add_link(genome)
        genes = list(genome.genes())
        chosen = int(self.rng.choice(np.flatnonzero(genome.enabled)))
        link, weight, _ = genes[chosen]
        node = genome.topology.name_for_split(link)
        genes[chosen] = Gene(link, weight, enabled=False)
        into_node, out_of_node = Link(link.source, node, link.delayed), Link(node, link.target)
        return Genome.from_genes([*genes, Gene(into_node, 1.0), Gene(out_of_node, weight)], genome.neurons)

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


def _weight_scale(genome: Genome) -> int:
    return 2 if genome.neurons == "classic" else 1  # the logistic is half as steep as tanh
