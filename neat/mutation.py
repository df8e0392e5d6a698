"""Where new genes come from: first genomes, and mutations."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import compress, product

import numpy as np

from neat.alignment import weights_in
from neat.compiling import cached_njit
from neat.genome import BIAS, MAX_LINKS, MAX_MODES, Floats, Gene, Genome, Ints, Link, Topology, check_names, in_mode
from neat.graph import SOURCE, TARGET
from neat.mirror import Mirror
from neat.modes import SHARED, SWITCHES, Experience, ModeMutation, add_mode, delete_modes, modules_of_links
from neat.pruning import grown_links, without_link
from neat.settings import Settings

_TRIES_FOR_A_NEW_LINK = 20
_MORE_INPUTS_OF_A_NEW_NODE, _MOST_NODES_OF_AN_IMMIGRANT = 5, 6
_MAX_PRUNE_CHANCE, _SELF_LOOP_SHARE = 0.5, 0.5
_LEAST_USE_OF_A_MODE, _SWITCH_MUTATION_SHARE = 0.02, 0.1


@dataclass(frozen=True)
class Mutator:
    inputs: Sequence[str]
    outputs: Sequence[str]
    settings: Settings
    rng: np.random.Generator
    mirror: Mirror = field(default_factory=Mirror)
    idle: frozenset[str] = frozenset()
    """Inputs and outputs that do nothing for now. Their links are left alone, as unselected ones drift and forget."""

    def __post_init__(self) -> None:
        check_names(self.inputs, self.outputs)

    def first_genome(self) -> Genome:
        """Return a genome with random links from every input to every output, and no hidden node."""
        return self._random_genome((*self.inputs, BIAS), self.outputs)

    def immigrant(self, native: Genome) -> Genome:
        """Return a random genome that keeps what another has learned for the idle inputs and outputs.

        It may have hidden nodes. With none, it could never beat brains that are stuck for want of one.
        """
        genome = self.with_idle_weights_of(native, self.first_genome())
        for _ in range(self.rng.integers(_MOST_NODES_OF_AN_IMMIGRANT + 1) if self.settings.add_node_chance else 0):
            genome = self.add_node(genome)
        return genome

    def with_idle_weights_of(self, native: Genome, genome: Genome) -> Genome:
        """Return a genome with another's weights on the links of idle inputs and outputs."""
        weights, idle = genome.weights.copy(), self._idle_links(genome.topology)
        weights[idle] = weights_in(native, genome)[idle]
        return Genome(genome.topology, weights, genome.enabled, genome.neurons)

    def random_genes(self, sources: Iterable[str], targets: Iterable[str]) -> list[Gene]:
        return list(self._random_genome(sources, targets).genes())

    def random_link(self, target: str) -> Gene:
        """Return a gene with a random weight, from a random input to the target."""
        sources = self._live_inputs
        return Gene(Link(sources[self.rng.integers(len(sources))], target), self._new_weight())

    def _random_genome(self, sources: Iterable[str], targets: Iterable[str]) -> Genome:
        blank = _fully_linked(tuple(sources), tuple(targets))
        weights = self.rng.normal(0, self.settings.initial_weight_spread, len(blank.weights))
        return replace(blank, weights=self._perhaps_symmetric(blank, weights))

    def mutate(self, genome: Genome, experience: Callable[[], Experience] | None = None) -> Genome:
        """Return a mutated genome. Without its `experience`, no mode is deleted."""
        if changed := self._change_modes(genome, experience) or self.grow(genome) or self._perhaps_prune(genome):
            return changed
        if self.rng.random() < self.settings.toggle_link_chance:
            return self.toggle_link(genome)
        return self.perturbed(genome, self.weight_steps(genome))

    def hypermutate(self, genome: Genome) -> Genome:
        """Return a genome with new structure, or with a large change of weights."""
        changed = self._perhaps_prune(genome) or self.grow(genome, self.settings.hypermutation_growth)
        return changed or self.perturbed(genome, self.settings.hypermutation_step * self.weight_steps(genome))

    def grow(self, genome: Genome, eagerness: float = 1) -> Genome | None:
        """Return the genome with a new node or link, or None if neither mutation is drawn."""
        if self.rng.random() < eagerness * self.settings.add_node_chance:
            return self.add_node(genome) if self._spare_links(genome) >= 2 + _MORE_INPUTS_OF_A_NEW_NODE else None
        if self.rng.random() < eagerness * self.settings.add_link_chance:
            return self.add_link(genome) if self._spare_links(genome) >= 1 else None
        return None

    def _perhaps_prune(self, genome: Genome) -> Genome | None:
        """Remove the weaker of two grown links. The more there are, the likelier this is, so growth levels off."""
        grown = grown_links(genome.topology)
        if self.rng.random() >= min(self.settings.prune_chance * len(grown), _MAX_PRUNE_CHANCE):
            return None
        pair = grown[self.rng.integers(len(grown), size=2)]
        weaker = pair[np.abs(genome.weights[pair] * genome.enabled[pair]).argmin()]
        return None if weaker in self._idle_links(genome.topology) else without_link(genome, weaker)

    def weight_steps(self, genome: Genome) -> Floats:
        """Return steps for some of the weights, and at least one. Their size varies widely from child to child."""
        settings, rng, size = self.settings, self.rng, len(genome.weights)
        spread = _weight_scale(genome) * settings.weight_step * math.exp(settings.step_variety * rng.standard_normal())
        # Full steps would wreck a brain of small weights, such as one that was fitted to examples.
        spread *= _relative_weight_size(
            genome.weights, idle := self._idle_links(genome.topology), settings.initial_weight_spread
        )
        _keep_some(steps := rng.standard_normal(size), spread, rng.random(size), settings.mutated_weight_share)
        steps[idle] = 0
        return self._perhaps_symmetric(genome, steps)

    def _idle_links(self, topology: Topology) -> Ints:
        if (links := topology.derived.get(self.idle)) is None:
            is_idle = np.fromiter(map(self._idle_nodes.__contains__, topology.graph.numbers), bool)
            edges = topology.graph.edges
            links = topology.derived[self.idle] = (is_idle[edges[:, SOURCE]] | is_idle[edges[:, TARGET]]).nonzero()[0]
        return links

    @cached_property
    def _idle_nodes(self) -> set[str]:
        return {in_mode(name, mode) for name in self.idle for mode in range(1, MAX_MODES + 1)}

    @cached_property
    def _live_inputs(self) -> tuple[str, ...]:
        return *(name for name in self.inputs if name not in self.idle), BIAS

    def perturbed(self, genome: Genome, steps: Floats) -> Genome:
        """Return the genome with changed weights. Of several modes only one changes, so the others' skills are kept."""
        weights, topology = genome.weights.copy(), genome.topology
        if len(modes := topology.modes) > 1 and self.settings.mutate_one_mode:
            is_switch = topology.has_preferences and self.rng.random() < _SWITCH_MUTATION_SHARE
            chosen, modules = SWITCHES if is_switch else self._any_of(modes), modules_of_links(topology)
            steps = steps * ((modules == chosen) | (modules == SHARED))
        _add_within_limit(weights, steps, _weight_scale(genome) * self.settings.weight_limit)
        return Genome(genome.topology, weights, genome.enabled, genome.neurons)

    def toggle_link(self, genome: Genome) -> Genome:
        enabled = genome.enabled.copy()
        if len(enabled) and (gene := self.rng.integers(len(enabled))) not in self._idle_links(genome.topology):
            enabled[gene] ^= True
        return Genome(genome.topology, genome.weights, enabled, genome.neurons)

    def add_link(self, genome: Genome) -> Genome:
        topology, rng = genome.topology, self.rng
        targets = (*topology.outputs(name for name in self.outputs if name not in self.idle), *topology.hidden)
        sources = (*self._live_inputs, *targets)
        for _ in range(_TRIES_FOR_A_NEW_LINK if targets else 0):
            source, target = sources[int(rng.random() * len(sources))], targets[int(rng.random() * len(targets))]
            delayed = rng.random() < self.settings.delayed_link_share or topology.graph.has_path(target, source)
            source = target if delayed and rng.random() < _SELF_LOOP_SHARE else source  # the simplest memory
            link = Link(source, target, delayed and source != BIAS)
            if link not in topology.links:
                return genome.with_genes([Gene(link, self._new_weight())])
        return genome

    def add_node(self, genome: Genome) -> Genome:
        """Put a node on a link, or beside it. It reads other inputs too, since with one it computes little new."""
        rng, enabled, in_use = self.rng, genome.enabled.copy(), genome.enabled.copy()
        in_use[self._idle_links(genome.topology)] = False
        if not len(candidates := in_use.nonzero()[0]):
            return self.add_link(genome)
        chosen = candidates[int(rng.random() * len(candidates))]
        link, enabled[chosen] = genome.topology.links[chosen], rng.random() < 0.5
        node, weights = genome.topology.name_for_split(link), (1.0, genome.weights[chosen])
        if enabled[chosen]:
            # The node must be able to outweigh the other links into its target.
            targets, limit = genome.topology.graph.edges[:, TARGET], self.settings.weight_limit
            strength = math.hypot(*genome.weights[in_use & (targets == targets[chosen])])
            weights = self._new_weight(), min(max(rng.normal(0, 1.5 * strength), -limit), limit)
        genes = [*map(Gene, (Link(link.source, node, link.delayed), Link(node, link.target)), weights, strict=True)]
        sources = [name for name in self._live_inputs if name != link.source]
        for index in rng.permutation(len(sources))[:_MORE_INPUTS_OF_A_NEW_NODE].tolist():
            genes.append(Gene(Link(sources[index], node), self._new_weight()))
        return Genome(genome.topology, genome.weights, enabled, genome.neurons).with_genes(genes)

    def with_two_modes(self, genome: Genome) -> Genome:
        """Return a genome of one mode with a copy of that mode, and preference neurons. Any other stays as it is."""
        return add_mode(genome, "duplicate", modes[0], self) if len(modes := genome.topology.modes) == 1 else genome

    def _any_of[T](self, options: Sequence[T]) -> T:
        return options[int(self.rng.random() * len(options))]

    def _change_modes(self, genome: Genome, experience: Callable[[], Experience] | None) -> Genome | None:
        how, modes = self.settings.mode_mutation, genome.topology.modes
        if not how:
            return None
        if self.rng.random() < self.settings.add_mode_chance:
            return self._with_new_mode(genome, how, experience() if experience else Experience(np.ones(MAX_MODES, int)))
        # A mode that is fed from the one before could not outlive it.
        if how != "previous" and experience and len(modes) > 1 and self.rng.random() < self.settings.delete_mode_chance:
            return delete_modes(genome, [modes[experience().mode_use[: len(modes)].argmin()]], self.outputs)
        return None

    def _with_new_mode(self, genome: Genome, how: ModeMutation, experience: Experience) -> Genome | None:
        """Add a mode, if there is room. Modes that hardly act go first, since they would be in its way."""
        use, latch = experience.mode_use[: len(genome.topology.modes)], None
        if how != "previous":
            if unused := [*compress(genome.topology.modes, use < _LEAST_USE_OF_A_MODE * use.sum())]:
                genome = delete_modes(genome, unused, self.outputs)
            if self.rng.random() < self.settings.latch_chance:
                latch = self._any_of(experience.cues or self._live_inputs)
        if len(modes := genome.topology.modes) >= self.settings.mode_limit:
            return None
        larger = add_mode(genome, how, self._any_of(modes), self, latch)
        return larger if self._spare_links(larger) >= 0 or len(modes) == 1 else None

    def _spare_links(self, genome: Genome) -> int:
        """Return how many links the genome may still gain."""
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
def _relative_weight_size(weights: Floats, idle: Ints, usual_spread: float) -> float:
    """Return the root mean square of the weights in use, as a share of half the usual spread, from 0.2 to 1."""
    if len(weights) == len(idle) or not usual_spread:
        return 1.0
    squares = 0.0
    for weight in weights:
        squares += weight**2
    for gene in idle:
        squares -= weights[gene] ** 2
    return min(max(math.sqrt(max(squares, 0.0) / (len(weights) - len(idle))) * 2 / usual_spread, 0.2), 1.0)


@cached_njit()
def _keep_some(steps: Floats, spread: float, draws: Floats, share: float) -> None:
    lowest = 1.0
    for draw in draws:
        lowest = min(lowest, draw)
    for gene in range(len(steps)):
        steps[gene] *= spread if draws[gene] <= max(share, lowest) else 0.0


@cached_njit()
def _add_within_limit(weights: Floats, steps: Floats, limit: float) -> None:
    """Take each step that stays within the limit. A weight from outside that is past it already can only shrink."""
    for gene in range(len(weights)):
        moved = weights[gene] + steps[gene]
        weights[gene] = moved if abs(moved) <= max(limit, abs(weights[gene])) else weights[gene]
