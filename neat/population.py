"""The rtNEAT loop: a fixed number of slots, in which the worst mature brain is replaced, one at a time."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from neat.alignment import backcross, crossover
from neat.genome import Genome, Ints, Mask
from neat.mirror import Mirror
from neat.mutation import Mutator
from neat.selection import draw_parents, find_worst, finite_fitness
from neat.settings import Settings
from neat.species import Speciation

type Fitness = NDArray[np.float64]
"""A value for each slot, on any scale, where higher is better. Only immature brains may have NaN."""


@dataclass(frozen=True)
class Member:
    id: int
    genome: Genome
    parents: tuple[int, ...] = ()
    generation: int = 0


class Population:
    """An rtNEAT population. Build one with `random`, or from the attributes of an earlier one to resume it."""

    def __init__(
        self,
        mutator: Mutator,
        members: Iterable[Member],
        species: Iterable[int],
        speciation: Speciation,
        ages: Iterable[int],
        next_id: int,
        milestones: Iterable[Member] = (),
    ) -> None:
        self.mutator, self.settings, self.rng = mutator, mutator.settings, mutator.rng
        self.members = list(members)
        self.species = np.fromiter(species, np.int64)
        self.speciation = speciation
        self.next_id = next_id
        self.milestones = list(milestones)
        """Brains set aside, and bred from now and then so that what they knew is not lost (D'Silva et al., 2005)."""
        self.mode_use: Callable[[int], Ints] | None = None
        """Tells how much each mode of a slot's brain has acted. Without it, no mode is ever deleted."""
        self._clock = 0
        self._born = -np.fromiter(ages, np.int64)
        self._births_owed = 0.0
        self._births_since_regrouping = 0

    @classmethod
    def random(
        cls,
        inputs: Sequence[str],
        outputs: Sequence[str],
        size: int,
        rng: np.random.Generator,
        settings: Settings = Settings(),
        mirror: Mirror | None = None,
    ) -> Self:
        mutator = Mutator(inputs, outputs, settings, rng, mirror or Mirror())
        return cls.of(mutator, [mutator.first_genome() for _ in range(size)])

    @classmethod
    def of(cls, mutator: Mutator, genomes: Sequence[Genome]) -> Self:
        members = [Member(id_, genome) for id_, genome in enumerate(genomes, 1)]
        speciation, species = Speciation.fitted(genomes, mutator.settings)
        return cls(mutator, members, species, speciation, ages=[0] * len(members), next_id=len(members) + 1)

    @property
    def ages(self) -> Ints:
        """Each brain's age in ticks."""
        return self._clock - self._born

    def set_settings(self, settings: Settings) -> None:
        self.settings, self.mutator = settings, replace(self.mutator, settings=settings)

    def map_genomes(self, change: Callable[[Genome], Genome]) -> None:
        """Change every genome in the same way. Each brain keeps its id, its age and its species."""
        self.members = [replace(member, genome=change(member.genome)) for member in self.members]
        representatives = self.speciation.representatives
        self.speciation.representatives = {species: change(genome) for species, genome in representatives.items()}

    def tick(self, maturity: float, ticks: int = 1) -> int:
        """Age everyone by some ticks, and return how many replacements fall due.

        The law of eligibility: one every m / (P * I) ticks keeps the share I of P brains younger than m ticks.
        """
        owed, rate = self._births_owed, len(self.members) * self.settings.young_share / maturity
        for _ in range(ticks):  # added one by one, so that rounding does not depend on how the ticks are grouped
            owed += rate
        self._clock, self._births_owed = self._clock + ticks, owed % 1
        return int(owed)

    def ticks_until_due(self, maturity: float) -> int:
        """Return a number of ticks, at least 1, before the last of which no replacement falls due."""
        rate = len(self.members) * self.settings.young_share / maturity
        return max(math.ceil((1 - self._births_owed) / rate - 1e-6), 1)

    def replace_worst(self, fitness: Fitness, mature: Mask) -> int | None:
        """Give the slot of the mature brain with the lowest shared fitness to a child, and return that slot.

        The champion is spared, however large its species. Nothing happens while fewer brains are mature than the
        law of eligibility provides for, as after maturity was raised: those few are the oldest, and so the best.
        """
        fitness, mature = self._checked(fitness, mature)
        if np.count_nonzero(mature) < max(2, (1 - self.settings.young_share) * len(self.members) - 1):
            return None
        slot = find_worst(fitness, mature, self.species, self.settings.share_fitness, self.rng.random())
        self._replace(slot, fitness, mature)
        return slot

    def replace(self, slot: int, fitness: Fitness, mature: Mask) -> None:
        """Remove the brain in `slot`, whatever its fitness, for a child of the other mature brains."""
        self._replace(slot, *self._checked(fitness, mature))

    def _checked(self, fitness: Fitness, mature: Mask) -> tuple[Fitness, Mask]:
        """Return the arguments as arrays of finite numbers, with every brain in the same place in the ranking."""
        fitness, mature = np.asarray(fitness, np.float64), np.asarray(mature, np.bool_)
        if not fitness.shape == mature.shape == self.species.shape:
            raise ValueError(f"fitness and mature each need one value for each of the {len(self.members)} slots")
        return finite_fitness(fitness, mature), mature

    def _replace(self, slot: int, fitness: Fitness, mature: Mask) -> None:
        eligible = mature.copy() if np.count_nonzero(mature) > mature.item(slot) else np.ones_like(mature)
        eligible[slot] = False
        self._install(slot, *self._breed(eligible, fitness))
        self._births_since_regrouping += 1
        if self._births_since_regrouping >= self.settings.turnover_between_regroupings * len(self.members):
            self._regroup(np.where(mature & (self._born < self._clock), fitness, -np.inf))

    def converge(self, slot: int) -> None:
        """Replace every other brain with a mutated copy of the one in `slot`."""
        founder = self.members[slot]
        for other in range(len(self.members)):
            if other != slot:
                self._install(other, self.mutator.mutate(founder.genome), (founder,), slot)
        self._regroup(self.ages.astype(np.float64))

    def insert(self, newcomers: Mapping[int, Genome]) -> None:
        """Put brains that were made elsewhere in some slots."""
        for slot, genome in newcomers.items():
            self._install(slot, genome, (), slot)
        self._regroup(self.ages.astype(np.float64))

    def _breed(self, eligible: Mask, fitness: Fitness) -> tuple[Genome, tuple[Member, ...], int]:
        """Return a child, its parents, and the slot of the parent that it takes after."""
        settings, rng = self.settings, self.rng
        mates_widely = rng.random() < settings.cross_species_chance
        draws = rng.random((settings.species_draws + 1, 2 + settings.tournament_size))
        first, second = draw_parents(fitness, eligible, self.species, mates_widely, draws)
        if self.milestones and rng.random() < settings.milestone_chance:
            parents = self.members[first], self.milestones[rng.integers(len(self.milestones))]
            return backcross(parents[0].genome, parents[1].genome, settings, rng), parents, first
        if second == first or rng.random() < settings.mutate_only_chance:
            return self._mutate(self.members[first].genome, first), (self.members[first],), first
        fitter, other = (first, second) if fitness[first] >= fitness[second] else (second, first)
        parents = self.members[fitter], self.members[other]
        child = crossover(parents[0].genome, parents[1].genome, settings, rng)
        return child if rng.random() < settings.mate_only_chance else self._mutate(child, fitter), parents, fitter

    def _mutate(self, genome: Genome, parent: int) -> Genome:
        return self.mutator.mutate(genome, partial(self.mode_use, parent) if self.mode_use else None)

    def _install(self, slot: int, genome: Genome, parents: Sequence[Member], relative: int) -> None:
        """Put a new brain in a slot. It joins the species of the slot `relative` if it fits that."""
        generation = max([parent.generation + 1 for parent in parents], default=0)
        self.members[slot] = Member(self.next_id, genome, tuple([parent.id for parent in parents]), generation)
        self.next_id += 1
        self.species[slot] = self.speciation.assign(genome, self.settings, self.species.item(relative))
        self._born[slot] = self._clock

    def _regroup(self, standing: Fitness) -> None:
        best_first = (-standing).argsort(kind="stable")
        genomes = [self.members[slot].genome for slot in best_first.tolist()]
        self.species[best_first] = self.speciation.regroup(genomes, self.species[best_first].tolist(), self.settings)
        self._births_since_regrouping = 0
