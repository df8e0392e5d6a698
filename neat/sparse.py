"""Mutation for costly evaluations. Brains have few links, and a child differs greatly in one or two of them.

Such a change shows through the noise of a few trials, where a small change to every weight does not.
"""

from neat.genome import BIAS, Gene, Genome, Link
from neat.mutation import Mutator

_OLD_LINK_CHANCE, _REMOVAL_CHANCE = 0.4, 0.3


def sparse_mutation(genome: Genome, mutator: Mutator, changes: int) -> Genome:
    """Return a child with links added, reweighted or removed, often with their mirror images, and rarely split."""
    rng, settings = mutator.rng, mutator.settings
    genes = {gene.link: gene for gene in genome.genes()}
    targets = (*genome.topology.outputs(mutator.outputs), *genome.topology.hidden)
    sources = (*mutator.inputs, BIAS)
    for _ in range(changes):
        in_use = [link for link, _, enabled in genes.values() if enabled and link.target in targets]
        is_old, symmetric = in_use and rng.random() < _OLD_LINK_CHANCE, rng.random() < settings.symmetry
        if is_old:
            link = in_use[rng.integers(len(in_use))]
        else:
            link = Link(sources[rng.integers(len(sources))], targets[rng.integers(len(targets))])
        if link not in genes and len(genes) + 2 > settings.link_limit:
            continue
        before = genes[link].weight * genes[link].enabled if link in genes else 0.0
        limit = max(settings.weight_limit, abs(before))
        weight = min(max(before + rng.normal(0, settings.weight_step), -limit), limit)
        image, sign = mutator.mirror.image(link)
        stays = not is_old or rng.random() >= _REMOVAL_CHANCE
        if symmetric:
            genes[image] = Gene(image, sign * weight, stays)
        genes[link] = Gene(link, weight, stays)
    child = Genome.from_genes(genes.values(), genome.neurons)
    return mutator.grow(child) or child
