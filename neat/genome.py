"""Genomes: named links, their historical markings and their weights."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import count
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from neat.graph import EMPTY_GRAPH, Graph

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Mask = NDArray[np.bool_]
BIAS = "bias"
"""An input that every network has, and that always reads 1."""

HIDDEN_PREFIX = "#"

PREFERENCE = "prefer"
"""An output that each mode of a brain may have. The mode with the highest value acts."""

MAX_LINKS, MAX_MODES = 2000, 6

Neurons = Literal["tanh", "classic"]
"""Classic neurons are the original NEAT's: logistic, and silent until a signal from an input has reached them."""


class Link(NamedTuple):
    source: str
    target: str
    delayed: bool = False
    """Whether it reads the source's value of the previous tick. Only such links may close a loop."""


class Gene(NamedTuple):
    link: Link
    weight: float
    enabled: bool = True


@lru_cache(maxsize=1 << 14)
def marking(link: Link) -> int:
    """Return the link's historical marking.

    It follows from the link's ends, and a hidden node's name follows from the link that it split. So the same
    history gives the same marking in any run, and populations that never met can be bred together.
    """
    history = f"{link.source}\n{link.target}\n{link.delayed:d}".encode()
    return int.from_bytes(blake2b(history, digest_size=7).digest())


def is_hidden(node: str) -> bool:
    return node.startswith(HIDDEN_PREFIX)


def in_mode(output: str, mode: int) -> str:
    """Return the name of an output in a mode. Modes count from 1, and the first has the plain names."""
    return output if mode == 1 else f"{output}@{mode}"


@lru_cache(maxsize=1 << 12)
def split_mode(node: str) -> tuple[str, int]:
    """Return the output and the mode that `in_mode` joined. Any other node is its own name, in mode 1."""
    name, _, number = node.rpartition("@")
    is_numbered = name and not is_hidden(name) and number in map(str, range(2, MAX_MODES + 1))
    return (name, int(number)) if is_numbered else (node, 1)


def check_names(inputs: Sequence[str], outputs: Sequence[str]) -> None:
    """Raise ValueError unless every input and output has a name of its own, which no other kind of node uses."""
    seen = set()
    for name in (*inputs, *outputs):
        if name in seen:
            raise ValueError(f"{name!r} names more than one input or output")
        if is_hidden(name):
            raise ValueError(f"{name!r} cannot name an input or output: only hidden nodes start with {HIDDEN_PREFIX!r}")
        if name in (BIAS, PREFERENCE) or split_mode(name)[1] > 1:
            reserved = f"{BIAS!r}, {PREFERENCE!r} and names that end in '@2' to '@{MAX_MODES}'"
            raise ValueError(f"{name!r} cannot name an input or output: {reserved} belong to the network itself")
        seen.add(name)


@dataclass(frozen=True, eq=False)
class Topology:
    """Links in order of marking. Most children differ from a parent only in weights, and share its topology."""

    links: tuple[Link, ...]

    def __reduce__(self) -> tuple[object, ...]:
        return Topology, (self.links,)

    @cached_property
    def derived(self) -> dict[Hashable, Any]:
        """A cache for the tables that other modules work out from the links."""
        return {}

    @cached_property
    def graph(self) -> Graph:
        return EMPTY_GRAPH.extended(self.links)

    @cached_property
    def depths(self) -> dict[str, int]:
        """The depth of each node that links end in. Raises `graphlib.CycleError` on an undelayed loop."""
        depths = zip(self.graph.numbers, self.graph.depths().tolist(), strict=True)
        return {node: depth for node, depth in depths if depth}

    @cached_property
    def markings(self) -> Ints:
        return np.fromiter(map(marking, self.links), np.int64)

    @cached_property
    def hidden(self) -> tuple[str, ...]:
        return tuple(sorted([node for node in self.graph.numbers if node[:1] == HIDDEN_PREFIX]))

    @cached_property
    def modes(self) -> tuple[int, ...]:
        return tuple(sorted({split_mode(node)[1] for node in self.depths if not is_hidden(node)})) or (1,)

    @cached_property
    def has_preferences(self) -> bool:
        return any(split_mode(node)[0] == PREFERENCE for node in self.depths)

    def outputs(self, names: Iterable[str]) -> list[str]:
        """Return the outputs of all modes, with their preference neurons if there are any."""
        names = (*names, *[PREFERENCE] * self.has_preferences)
        return [in_mode(name, mode) for mode in self.modes for name in names]

    @property
    def evaluation_order(self) -> list[str]:
        """The nodes that links end in, each after those it reads."""
        return sorted(self.depths, key=self.depths.__getitem__)

    def name_for_split(self, link: Link) -> str:
        """Return the name of the node that splits `link`. A link that was split before gives numbered names."""
        stem = f"{HIDDEN_PREFIX}{marking(link):014x}"
        names = (f"{stem}.{repeat}" if repeat else stem for repeat in count())
        return next(name for name in names if name not in self.hidden)


@dataclass(frozen=True, eq=False)
class Genome:
    """A topology with a weight and a switch for each link. Never changed once made, so it is safe to share."""

    topology: Topology
    weights: Floats
    enabled: Mask
    neurons: Neurons = "tanh"

    @classmethod
    def from_genes(cls, genes: Iterable[Gene], neurons: Neurons = "tanh") -> Self:
        ordered = sorted(genes, key=lambda gene: marking(gene.link))
        weights = np.array([gene.weight for gene in ordered], dtype=np.float64)
        enabled = np.array([gene.enabled for gene in ordered], dtype=np.bool_)
        return cls(Topology(tuple(gene.link for gene in ordered)), weights, enabled, neurons)

    def with_genes(self, genes: Sequence[Gene]) -> Genome:
        """Return the genome with more genes, whose links it must not have yet."""
        links, weights, enabled = zip(*genes, strict=True)
        markings = np.concatenate((self.topology.markings, [*map(marking, links)]))
        order, all_links = markings.argsort(), self.topology.links + links
        topology = Topology(tuple(map(all_links.__getitem__, order.tolist())))
        numbers, edges = self.topology.graph.extended(links)
        vars(topology).update(markings=markings[order], graph=Graph(numbers, edges.take(order, axis=0)))
        all_weights, all_enabled = np.concatenate((self.weights, weights)), np.concatenate((self.enabled, enabled))
        return Genome(topology, all_weights[order], all_enabled[order], self.neurons)

    def genes(self) -> Iterator[Gene]:
        return map(Gene, self.topology.links, self.weights.tolist(), self.enabled.tolist(), strict=True)

    @cached_property
    def link_count(self) -> int:
        """How many links are switched on."""
        return int(np.count_nonzero(self.enabled))

    @cached_property
    def first_updates(self) -> dict[str, int]:
        """For classic neurons, the update (from 0) in which a signal first reaches each node that it can reach."""
        feeds: dict[str, set[str]] = {link.target: set() for link in self.topology.links}
        for link, _, enabled in self.genes():
            if enabled:
                feeds[link.target].add(link.source)
        reached = {source for source, _, _ in self.topology.links if source not in feeds and not is_hidden(source)}
        # The original visits outputs and then hidden nodes, and a signal passes on to later ones within one update.
        waiting, first = sorted(feeds, key=lambda node: (is_hidden(node), node)), {}
        for update in count():
            before = len(reached)
            for node in waiting:
                if not reached.isdisjoint(feeds[node]):
                    reached.add(node)
                    first[node] = update
            waiting = [node for node in waiting if node not in first]
            if len(reached) == before:
                break
        return first


@dataclass(frozen=True)
class Member:
    """A genome in a population, with its ancestry."""

    id: int
    genome: Genome
    parents: tuple[int, ...] = ()
    generation: int = 0
