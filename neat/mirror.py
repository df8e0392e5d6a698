"""Left-right symmetry. A brain that treats both sides alike has half as much to learn."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from neat.compiling import cached_njit
from neat.genome import Floats, Ints, Link, Topology, is_hidden, marking, split_mode


class Mirror:
    """What a mirror does to the inputs and outputs: some change places, some change sign, and the rest stay."""

    def __init__(self, swapped: Mapping[str, str] | None = None, negated: Iterable[str] = ()) -> None:
        self.swapped = {**(swapped or {}), **{second: first for first, second in (swapped or {}).items()}}
        self.negated = frozenset(negated)
        self._marked_image = lru_cache(1 << 14)(self._mark_image)

    def __reduce__(self) -> tuple[type[Mirror], tuple[object, ...]]:
        """Pickle without the cache."""
        return Mirror, (self.swapped, self.negated)

    def image(self, link: Link) -> tuple[Link, int]:
        """Return a link's mirror image, and the sign that its weight has there."""
        source, target, delayed = link
        if is_hidden(source) or is_hidden(target):
            return link, 1
        sign = -1 if (split_mode(source)[0] in self.negated) != (split_mode(target)[0] in self.negated) else 1
        return Link(self.swapped.get(source, source), self.swapped.get(target, target), delayed), sign

    def symmetric(self, topology: Topology, values: Floats) -> Floats:
        """Return symmetric values. One link of a pair copies the other, and a link that is its own opposite gets 0."""
        if self not in topology.derived:
            images = np.fromiter(map(self._marked_image, topology.links), np.int64)
            topology.derived[self] = _pair_up(topology.markings, images)
        leaders, signs = topology.derived[self]
        return values[leaders] * signs

    def _mark_image(self, link: Link) -> int:
        """Return the marking of a link's image, with the sign of its weight there."""
        image, sign = self.image(link)
        return sign * marking(image)


@cached_njit()
def _pair_up(markings: Ints, images: Ints) -> tuple[Ints, Floats]:
    """Return the link that each link copies, and the sign of the copy."""
    leaders, signs = np.empty_like(markings), np.empty(len(markings))
    for gene, image in enumerate(images):
        low, high = 0, gene
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if markings[middle] < abs(image) else (low, middle)
        leaders[gene], signs[gene] = gene, 1.0
        if markings[low] == abs(image):
            leaders[gene], signs[gene] = low, 1.0 if image > 0 else 0.0 if low == gene else -1.0
    return leaders, signs
