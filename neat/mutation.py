"""Where new genes come from: first genomes, and the four mutations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neat.genome import BIAS, Gene, Genome, Link
from neat.settings import Settings

_TRIES_FOR_A_NEW_LINK = 20


@dataclass(frozen=True)
class Mutator:
    inputs: Sequence[str]
    outputs: Sequence[str]
    settings: Settings
    rng: np.random.Generator

    def first_genome(self) -> Genome:
        """Random links from inputs straight to outputs, and no hidden node."""
        links = [Link(source, target) for source in (*self.inputs, BIAS) for target in self.outputs]
        return Genome.from_genes(
            Gene(link, self._new_weight()) for link in links if self.rng.random() < self.settings.initial_link_share
        )

    def mutate(self, genome: Genome) -> Genome:
        settings, rng = self.settings, self.rng
        if len(genome.weights) + 2 <= settings.link_limit:
            if rng.random() < settings.add_node_chance:
                return self.add_node(genome)
            if rng.random() < settings.add_link_chance:
                return self.add_link(genome)
        if rng.random() < settings.toggle_link_chance:
            return self.toggle_link(genome)
        if rng.random() < settings.mutate_weights_chance:
            return self.perturb_weights(genome)
        return genome

    def perturb_weights(self, genome: Genome) -> Genome:
        settings, size = self.settings, len(genome.weights)
        scale = 2 if genome.neurons == "classic" else 1  # the logistic is half as steep as tanh
        steps = self.rng.normal(0, scale * settings.weight_step, size)
        weights = genome.weights + steps * (self.rng.random(size) < settings.mutated_weight_share)
        # A weight that came from outside may be past the limit already. It can shrink, and is not cut down.
        allowed = np.abs(weights) <= np.maximum(np.abs(genome.weights), scale * settings.weight_limit)
        return Genome(genome.topology, np.where(allowed, weights, genome.weights), genome.enabled, genome.neurons)

    def toggle_link(self, genome: Genome) -> Genome:
        enabled = genome.enabled.copy()
        if len(enabled):
            enabled[self.rng.integers(len(enabled))] ^= True
        return Genome(genome.topology, genome.weights, enabled, genome.neurons)

    def add_link(self, genome: Genome) -> Genome:
        topology, rng = genome.topology, self.rng
        targets = (*self.outputs, *topology.hidden)
        sources = (*self.inputs, BIAS, *targets)
        for _ in range(_TRIES_FOR_A_NEW_LINK):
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

    def _new_weight(self) -> float:
        return self.rng.normal(0, self.settings.initial_weight_spread)
