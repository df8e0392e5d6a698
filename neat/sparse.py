"""Mutation for costly evaluations. Brains have few links, and a child differs greatly in one or two of them.

Such a change shows through the noise of a few trials, where a small change to every weight does not.
"""

from neat.genome import BIAS, Gene, Genome, Link
from neat.mutation import Mutator

_RESCALING_CHANCE, _THINNING_CHANCE = 0.12, 0.1
_OLD_LINK_CHANCE, _REMOVAL_CHANCE = 0.5, 0.3

type _Genes = dict[Link, Gene]


def sparse_mutation(genome: Genome, mutator: Mutator, changes: int) -> Genome:
    """Return a child with some changes, each to one link or to a group of them. Rarely, it also grows."""
    rng, genes = mutator.rng, {gene.link: gene for gene in genome.genes()}
    targets = (*genome.topology.outputs(mutator.outputs), *genome.topology.hidden)
    for _ in range(changes):
        in_use = [link for link, _, enabled in genes.values() if enabled and link.target in targets]
        if in_use and rng.random() < _RESCALING_CHANCE:
            _rescale(genes, in_use[rng.integers(len(in_use))].target, mutator)
        elif in_use and rng.random() < _THINNING_CHANCE:
            _thin_out(genes, in_use, mutator)
        elif in_use and rng.random() < _OLD_LINK_CHANCE:
            step = rng.normal(0, mutator.settings.weight_step * 0.1 ** rng.random())
            _change(genes, in_use[rng.integers(len(in_use))], step, mutator, stays=rng.random() >= _REMOVAL_CHANCE)
        else:
            sources = (*mutator.inputs, BIAS)
            link = Link(sources[rng.integers(len(sources))], targets[rng.integers(len(targets))])
            if link in genes or len(genes) + 2 <= mutator.settings.link_limit:
                _change(genes, link, rng.normal(0, mutator.settings.weight_step), mutator)
    child = Genome.from_genes(genes.values(), genome.neurons)
    return mutator.grow(child) or child


def _change(genes: _Genes, link: Link, step: float, mutator: Mutator, stays: bool = True) -> None:
    """Add a step to a link's weight, or switch it off. Often its mirror image follows."""
    before = genes[link].weight * genes[link].enabled if link in genes else 0.0
    weight, (image, sign) = _limited(before + step, before, mutator), mutator.mirror.image(link)
    if mutator.rng.random() < mutator.settings.symmetry:
        genes[image] = Gene(image, sign * weight, stays)
    genes[link] = Gene(link, weight, stays)


def _rescale(genes: _Genes, node: str, mutator: Mutator) -> None:
    """Make a node react more sharply or more gently, without moving the point at which it changes sign."""
    factor = 2 ** mutator.rng.normal(0.4, 0.7)
    for link, weight, enabled in [gene for gene in genes.values() if gene.link.target == node]:
        genes[link] = Gene(link, _limited(weight * factor, weight, mutator), enabled)


def _thin_out(genes: _Genes, in_use: list[Link], mutator: Mutator) -> None:
    """Remove up to half of the links, each with its mirror image."""
    share = mutator.rng.uniform(0.1, 0.5)
    for link in [link for link in in_use if mutator.rng.random() < share]:
        genes.pop(link, None)
        genes.pop(mutator.mirror.image(link)[0], None)


def _limited(weight: float, before: float, mutator: Mutator) -> float:
    limit = max(mutator.settings.weight_limit, abs(before))
    return min(max(weight, -limit), limit)
