"""Brains with several modes, after Schrum and Miikkulainen, "Evolving multimodal networks for multitask games" (2011).

A mode is a full set of outputs, and hidden nodes are shared. If a brain has preference neurons, the mode with the
highest acts. If it has none, it is told which mode to use.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np

from neat.genome import (
    BIAS,
    MAX_LINKS,
    MAX_MODES,
    PREFERENCE,
    Gene,
    Genome,
    Ints,
    Link,
    Topology,
    in_mode,
    is_hidden,
    split_mode,
)
from neat.graph import TARGET

ModeMutation = Literal["previous", "random", "duplicate"]

SHARED, SWITCHES = 0, -1
"""The modules of a brain other than its modes: the hidden nodes, and the preference neurons."""
_LATCH_WEIGHT, _RESTING_PREFERENCE = 5.0, 0.5


class Experience(NamedTuple):
    """What a brain has been through, which guides the changes to its children's modes."""

    mode_use: Ints
    """The steps in which each of its modes has acted."""
    cues: Sequence[str] = ()
    """The inputs that were positive in some of its trials, and never in others. They can tell the trials apart."""


class GeneSource(Protocol):
    """Where the random genes of a new mode come from."""

    @property
    def inputs(self) -> Sequence[str]: ...

    @property
    def outputs(self) -> Sequence[str]: ...

    def random_genes(self, sources: Iterable[str], targets: Iterable[str]) -> list[Gene]: ...

    def random_link(self, target: str) -> Gene: ...


def with_modes(genome: Genome, count: int, outputs: Sequence[str]) -> Genome:
    """Return a multitask genome with at least `count` modes. Each new one is a copy of its last."""
    while not genome.topology.has_preferences and len(genome.topology.modes) < min(count, MAX_MODES):
        larger = _with_genes(genome, _copy_of(genome, genome.topology.modes[-1], outputs))
        if len(larger.weights) == len(genome.weights):
            break
        genome = larger
    return genome


def add_mode(genome: Genome, how: ModeMutation, model: int, source: GeneSource, latch: str | None = None) -> Genome:
    """Return the genome with one more mode. `model` is the mode that a duplicate copies.

    A new preference neuron reads one input, so that the modes divide the work in a way that is easy to refine. With
    `latch`, it reads that input and excites itself: once the input has been positive, its mode acts for good.
    """
    topology, new, outputs = genome.topology, _free_mode(genome), source.outputs
    if new > MAX_MODES:
        return genome
    lacking = () if topology.has_preferences else topology.modes
    preference = in_mode(PREFERENCE, new)
    if latch:
        genes = [Gene(Link(BIAS, in_mode(PREFERENCE, mode)), _RESTING_PREFERENCE) for mode in lacking]
        switch = [
            Gene(link, _LATCH_WEIGHT) for link in (Link(latch, preference), Link(preference, preference, delayed=True))
        ]
    else:
        genes = [source.random_link(in_mode(PREFERENCE, mode)) for mode in lacking]
        switch = [source.random_link(preference)]
    if how == "previous":
        last = topology.modes[-1]
        genes += [Gene(Link(in_mode(name, last), in_mode(name, new)), 1.0) for name in (*outputs, PREFERENCE)]
    elif how == "random":
        genes += source.random_genes((*source.inputs, BIAS, *topology.hidden), [in_mode(name, new) for name in outputs])
        genes += switch
    elif len(topology.modes) == 1:
        genes += [*_copy_of(genome, model, outputs), *switch]
    else:
        # With any other preference, the copy would take over where a third mode was meant to act.
        genes += _copy_of(genome, model, (*outputs, PREFERENCE))
    return _with_genes(genome, genes)


def delete_modes(genome: Genome, modes: Iterable[int], outputs: Sequence[str]) -> Genome:
    """Return the genome without some modes. If one is left, it becomes the first and loses its preference neuron."""
    gone = {in_mode(name, mode) for mode in modes for name in (*outputs, PREFERENCE)}
    left, renamed = [mode for mode in genome.topology.modes if in_mode(PREFERENCE, mode) not in gone], {}
    if len(left) == 1:
        gone |= {in_mode(PREFERENCE, left[0]), *(outputs if left != [1] else ())}
        renamed = {in_mode(name, left[0]): name for name in outputs}
    kept = (
        Gene(Link(renamed.get(source, source), renamed.get(target, target), delayed), weight, enabled)
        for (source, target, delayed), weight, enabled in genome.genes()
        if source not in gone and target not in gone
    )
    return Genome.from_genes(kept, genome.neurons)


def modules_of_links(topology: Topology) -> Ints:
    """Return the module that each link feeds: a mode's number, `SHARED` or `SWITCHES`."""
    if (modules := topology.derived.get(modules_of_links)) is None:
        of_nodes = np.fromiter(map(_module_of, topology.graph.numbers), np.int64)
        modules = topology.derived[modules_of_links] = of_nodes[topology.graph.edges[:, TARGET]]
    return modules


def _module_of(node: str) -> int:
    name, mode = split_mode(node)
    return SHARED if is_hidden(node) else SWITCHES if name == PREFERENCE else mode


def with_mode_replaced(genome: Genome, mode: int, plain: Genome) -> Genome:
    """Return the genome with one mode taken from `plain`, which has one mode and links only from inputs."""
    new = [gene._replace(link=Link(gene.link.source, in_mode(gene.link.target, mode))) for gene in plain.genes()]
    rewired = {gene.link.target for gene in new}
    kept = [gene for gene in genome.genes() if gene.link.target not in rewired]
    return Genome.from_genes([*kept, *new], genome.neurons)


def _free_mode(genome: Genome) -> int:
    """Return the lowest unused mode number, so that brains which grow a mode separately still align for crossover."""
    named = {split_mode(link.source)[1] for link in genome.topology.links} - {1}
    return min(set(range(1, MAX_MODES + 2)) - named - set(genome.topology.modes))


def _copy_of(genome: Genome, mode: int, names: Sequence[str]) -> list[Gene]:
    new = _free_mode(genome)
    twins = {in_mode(name, mode): in_mode(name, new) for name in names} if new <= MAX_MODES else {}
    return [
        Gene(Link(twins.get(source, source), twins[target], delayed), weight, enabled)
        for (source, target, delayed), weight, enabled in genome.genes()
        if target in twins
    ]


def _with_genes(genome: Genome, genes: Sequence[Gene]) -> Genome:
    if not genes or len(genome.weights) + len(genes) > MAX_LINKS:
        return genome
    return genome.with_genes(genes)
