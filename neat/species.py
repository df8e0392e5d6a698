"""Sorting genomes into species, under a threshold that moves to keep their number steady."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from neat.alignment import distance
from neat.genome import Genome
from neat.settings import Settings


@dataclass
class Speciation:
    threshold: float
    representatives: dict[int, Genome] = field(default_factory=dict)
    """By species id, oldest first."""
    next_id: int = 1

    def assign(self, genome: Genome, settings: Settings) -> int:
        """The oldest species that the genome fits, or else a new one."""
        for species, representative in self.representatives.items():
            if distance(genome, representative, settings) < self.threshold:
                return species
        species, self.next_id = self.next_id, self.next_id + 1
        self.representatives[species] = genome
        return species

    def regroup(self, best_first: Sequence[Genome], settings: Settings) -> list[int]:
        """Move the threshold and assign every genome anew. Each species is then represented by its best member."""
        surplus = len(self.representatives) - settings.target_species
        if surplus:
            step = settings.threshold_step if surplus > 0 else -settings.threshold_step
            self.threshold = max(self.threshold + step, settings.threshold_floor)
        assigned = [self.assign(genome, settings) for genome in best_first]
        best = dict(zip(reversed(assigned), reversed(best_first), strict=True))
        self.representatives = {species: best[species] for species in sorted(best)}
        return assigned
