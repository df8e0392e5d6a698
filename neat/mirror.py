"""Left-right symmetry. A brain that treats both sides alike has half as much to learn."""

from collections.abc import Iterable, Mapping
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from neat.genome import Floats, Link, Topology, is_hidden, split_mode


class Mirror:
    """What a mirror does to the inputs and outputs: some change places, some change sign, and the rest stay."""

    def __init__(self, swapped: Mapping[str, str] | None = None, negated: Iterable[str] = ()) -> None:
        self._partners = {**(swapped or {}), **{second: first for first, second in (swapped or {}).items()}}
        self._negated = frozenset(negated)
        self._tables: WeakKeyDictionary[Topology, tuple[NDArray[np.intp], Floats]] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[type["Mirror"], tuple[object, ...]]:
        """Pickle without the tables, which are only a cache and hold weak references."""
        return Mirror, (self._partners, self._negated)

    def image(self, link: Link) -> tuple[Link, int]:
        """Return a link's mirror image, and the sign that its weight has there."""
        source, target, delayed = link
        if is_hidden(source) or is_hidden(target):
            return link, 1
        sign = -1 if (split_mode(source)[0] in self._negated) != (split_mode(target)[0] in self._negated) else 1
        return Link(self._partners.get(source, source), self._partners.get(target, target), delayed), sign

    def symmetric(self, topology: Topology, values: Floats) -> Floats:
        """Return symmetric values. One link of a pair copies the other, and a link that is its own opposite gets 0."""
        if topology not in self._tables:
            places = {link: place for place, link in enumerate(topology.links)}
            leaders, signs = np.arange(len(places)), np.ones(len(places))
            for link, place in places.items():
                image, sign = self.image(link)
                if image == link:
                    signs[place] = sign > 0
                elif places.get(image, place) < place:
                    leaders[place], signs[place] = places[image], sign
            self._tables[topology] = leaders, signs
        leaders, signs = self._tables[topology]
        return values[leaders] * signs
