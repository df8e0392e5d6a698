"""The recent ancestry of a population. A brain's own record names only its parents, and those are soon replaced."""

from collections.abc import Sequence

from game.model.team import Pedigree
from neat import Member

_ENTRIES_PER_MEMBER = 16
"""Lines that have died out are dropped once there are this many entries for each member."""


class FamilyTree:
    def __init__(self, pedigree: Pedigree) -> None:
        self.parents = dict(pedigree)

    def add(self, newborn: Member, members: Sequence[Member]) -> None:
        self.parents[newborn.id] = newborn.parents
        if len(self.parents) > _ENTRIES_PER_MEMBER * len(members):
            self.parents = self.ancestors_of(members) | {member.id: member.parents for member in members}

    def ancestors_of(self, members: Sequence[Member]) -> dict[int, tuple[int, ...]]:
        """Return the entries of the members' parents and grandparents."""
        parents = {parent for member in members for parent in member.parents}
        grandparents = {each for parent in parents for each in self.parents.get(parent, ())}
        return {id_: self.parents[id_] for id_ in sorted(parents | grandparents) if id_ in self.parents}
