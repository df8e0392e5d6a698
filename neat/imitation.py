"""Fitting a first genome to examples of what to do, for evolution to carry on from."""

from collections.abc import Sequence

import numpy as np

from neat.genome import BIAS, Floats, Gene, Genome, Link
from neat.mirror import Mirror

_NEWTON_STEPS = 8


def fitted(
    inputs: Sequence[str], outputs: Sequence[str], readings: Floats, actions: Floats, weights: Floats, l2_penalty: float
) -> Genome:
    """Return a genome that links every input to every output, fitted by logistic regression on the range -1 to 1.

    Each example counts as much as its weight. More `l2_penalty` gives smaller weights, and gentler behaviour.
    """
    table, genes = np.column_stack([readings, np.ones(len(readings))]), []
    shares, penalty = weights / weights.sum(), l2_penalty * np.eye(table.shape[1])
    for output, wanted in zip(outputs, actions.T, strict=True):
        links = np.zeros(table.shape[1])
        for _ in range(_NEWTON_STEPS):
            got = np.tanh(table @ links)
            curvature = (table.T * (shares * (1.01 - got**2))) @ table + penalty
            links += np.linalg.solve(curvature, table.T @ (shares * (wanted - got)) - l2_penalty * links)
        sources = zip((*inputs, BIAS), links.tolist(), strict=True)
        genes += [Gene(Link(source, output), weight) for source, weight in sources]
    return Genome.from_genes(genes)


def with_mirror_images(names: Sequence[str], values: Floats, mirror: Mirror) -> Floats:
    """Return the rows, followed by their mirror images."""
    images = [mirror.image(Link(name, BIAS)) for name in names]
    columns, signs = [names.index(link.source) for link, _ in images], [sign for _, sign in images]
    return np.concatenate([values, values[:, columns] * signs])
