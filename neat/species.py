"""Sorting genomes into species, under a threshold that moves to keep their number steady."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from neat.alignment import distance
from neat.genome import Genome
from neat.settings import Settings

_DISTANCES_KEPT_PER_GENOME = 20


@dataclass
class Speciation:
    threshold: float
    representatives: dict[int, Genome] = field(default_factory=dict)
    """The representative of each species by its id, oldest first."""
    next_id: int = 1
    _known: dict[tuple[Genome, Genome], float] = field(default_factory=dict, repr=False, compare=False)
    """Recent distances. Most genomes and representatives last from one regrouping to the next."""

    @classmethod
    def fitted(cls, genomes: Sequence[Genome], settings: Settings) -> tuple[Self, list[int]]:
        """Return a speciation that gives these unrelated genomes only a few species, and each one's species."""
        threshold = settings.initial_threshold
        while True:
            speciation = cls(threshold)
            species = [speciation.assign(genome, settings) for genome in genomes]
            if len(speciation.representatives) <= 2 * settings.target_species:
                return speciation, species
            threshold *= 1.5

    def assign(self, genome: Genome, settings: Settings, own: int | None = None) -> int:
        """Return a genome's species: its `own` if it fits that, or else the oldest that it fits, or else a new one."""
        if own in self.representatives and self._fits(genome, own, settings):
            return own
        for species in self.representatives:
            if self._fits(genome, species, settings):
                return species
        species, self.next_id = self.next_id, self.next_id + 1
        self.representatives[species] = genome
        return species

    def regroup(self, best_first: Sequence[Genome], present: Sequence[int], settings: Settings) -> list[int]:
        """Move the threshold and assign every genome anew. Each species is then represented by its best member.

        A genome that still fits its `present` species stays in it, so that species last. Those that have grown alike
        merge into the oldest of them.
        """
        if len(self._known) > _DISTANCES_KEPT_PER_GENOME * len(best_first):
            self._known.clear()
        surplus = len(self.representatives) - settings.target_species
        # The step is a factor, because distances fall tenfold while random brains converge.
        factor = (1 + settings.threshold_step) ** min(max(surplus, -2), 1)
        self.threshold = max(self.threshold * factor, settings.threshold_floor)
        earlier, self.representatives = self.representatives, {}
        for species, representative in earlier.items():
            if not any(self._fits(representative, older, settings) for older in self.representatives):
                self.representatives[species] = representative
        assigned = [self.assign(genome, settings, own) for genome, own in zip(best_first, present, strict=True)]
        best = dict(zip(reversed(assigned), reversed(best_first), strict=True))
        self.representatives = {species: best[species] for species in sorted(best)}
        return assigned

    def _fits(self, genome: Genome, species: int, settings: Settings) -> bool:
        pair = genome, self.representatives[species]
        if (known := self._known.get(pair)) is None:
            known = self._known[pair] = distance(*pair, settings)
        return known < self.threshold
