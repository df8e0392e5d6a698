"""Brains with several modes, after Schrum and Miikkulainen, "Evolving multimodal networks for multitask games" (2011).

A mode is a full set of outputs, and hidden nodes are shared. If a brain has preference neurons, the mode with the
highest acts. If it has none, it is told which mode to use.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from neat.genome import BIAS, MAX_LINKS, MAX_MODES, PREFERENCE, Gene, Genome, Link, in_mode, split_mode

ModeMutation = Literal["previous", "random", "duplicate"]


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


def add_mode(genome: Genome, how: ModeMutation, model: int, source: GeneSource) -> Genome:
    """Return the genome with one more mode. `model` is the mode that a duplicate copies.

    A new preference neuron has one link, so that the modes divide the work by a single input, which is easy to refine.
    """
    topology, new, outputs = genome.topology, _free_mode(genome), source.outputs
    if new > MAX_MODES:
        return genome
    lacking = () if topology.has_preferences else topology.modes
    genes = [source.random_link(in_mode(PREFERENCE, mode)) for mode in lacking]
    if how == "previous":
        last = topology.modes[-1]
        genes += [Gene(Link(in_mode(name, last), in_mode(name, new)), 1.0) for name in (*outputs, PREFERENCE)]
    elif how == "random":
        genes += source.random_genes((*source.inputs, BIAS, *topology.hidden), [in_mode(name, new) for name in outputs])
        genes.append(source.random_link(in_mode(PREFERENCE, new)))
    elif len(topology.modes) == 1:
        genes += [*_copy_of(genome, model, outputs), source.random_link(in_mode(PREFERENCE, new))]
    else:
        # With any other preference, the copy would take over where a third mode was meant to act.
        genes += _copy_of(genome, model, (*outputs, PREFERENCE))
    return _with_genes(genome, genes)


def delete_mode(genome: Genome, mode: int, outputs: Sequence[str]) -> Genome:
    gone = {in_mode(name, mode) for name in (*outputs, PREFERENCE)}
    return Genome.from_genes((gene for gene in genome.genes() if gone.isdisjoint(gene.link[:2])), genome.neurons)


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
