"""Removing structure, so that what does not earn its place is lost again and brains stay small."""

import numpy as np

from neat.genome import Genome, Ints, Topology, is_hidden
from neat.graph import DELAYED, SOURCE, TARGET


def grown_links(topology: Topology) -> Ints:
    """Return the links that no first genome has. The others stay: a sense that is useless now may be needed later."""
    if (grown := topology.derived.get(grown_links)) is None:
        numbers, edges = topology.graph
        is_computed, is_inner = np.zeros((2, len(numbers)), bool)
        is_computed[edges[:, TARGET]] = is_inner[[numbers[node] for node in topology.hidden]] = True
        is_grown = is_computed[edges[:, SOURCE]] | is_inner[edges[:, TARGET]] | (edges[:, DELAYED] > 0)
        grown = topology.derived[grown_links] = is_grown.nonzero()[0]
    return grown


def without_link(genome: Genome, gene: int) -> Genome:
    """Return the genome without a link, and without the hidden nodes that nothing then feeds or reads."""
    links, kept = genome.topology.links, np.ones(len(genome.weights), bool)
    grown, removed = {index: links[index][:2] for index in grown_links(genome.topology).tolist()}, [gene]
    while removed:
        kept[removed] = False
        grown = {index: ends for index, ends in grown.items() if index not in removed}
        between = [ends for ends in grown.values() if ends[0] != ends[1]]
        in_use = {source for source, _ in between} & {target for _, target in between}
        removed = [index for index, ends in grown.items() if any(is_hidden(end) and end not in in_use for end in ends)]
    topology = Topology(tuple(map(links.__getitem__, kept.nonzero()[0].tolist())))
    return Genome(topology, genome.weights[kept], genome.enabled[kept], genome.neurons)
