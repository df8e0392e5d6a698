"""The rtNEAT loop: a fixed number of slots, in which the worst mature brain is replaced, one at a time."""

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
from neat.settings import Settings
from neat.species import Speciation

Fitness = NDArray[np.float64]
"""A value for each slot, on any scale, where higher is better. Only immature brains may have NaN."""
Slots = NDArray[np.intp]

_MAX_FITNESS = 1e300
"""Sums and differences of larger values would overflow."""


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

    def tick(self, maturity: float) -> int:
        """Age everyone by a tick, and return how many replacements fall due.

        The law of eligibility: one every m / (P * I) ticks keeps the share I of P brains younger than m ticks.
        """
        self._clock += 1
        self._births_owed += len(self.members) * self.settings.young_share / maturity
        due = int(self._births_owed)
        self._births_owed -= due
        return due

    def replace_worst(self, fitness: Fitness, mature: Mask) -> int | None:
        """Give the slot of the mature brain with the lowest shared fitness to a child, and return that slot.

        The champion is spared, however large its species. Nothing happens while fewer brains are mature than the
        law of eligibility provides for, as after maturity was raised: those few are the oldest, and so the best.
        """
        fitness, mature = self._checked(fitness, mature)
        judged = mature.nonzero()[0]
        if len(judged) < max(2, (1 - self.settings.young_share) * len(self.members) - 1):
            return None
        merit = _shift_to_zero(fitness[judged])
        shared = merit / (_group_sizes(self.species)[judged] if self.settings.share_fitness else 1)
        shared[fitness[judged].argmax()] = np.inf
        # Among equals, chance decides: otherwise one slot would take every birth while nothing tells brains apart.
        worst = judged[shared == shared.min()]
        slot = int(worst[int(self.rng.random() * len(worst))])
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
        is_ordinary = np.abs(fitness) < _MAX_FITNESS
        if is_ordinary.all():
            return fitness, mature
        if len(unknown := np.flatnonzero(np.isnan(fitness) & mature)):
            raise ValueError(f"the fitness of slot {unknown[0]} is NaN; give -inf to a brain whose trial failed")
        ordinary = fitness[is_ordinary & mature] if (is_ordinary & mature).any() else np.zeros(1)
        low, high = ordinary.min(), ordinary.max()
        margin = high - low or max(abs(low), 1.0)
        return np.where(is_ordinary, fitness, np.where(fitness > 0, high + margin, low - margin)), mature

    def _replace(self, slot: int, fitness: Fitness, mature: Mask) -> None:
        eligible = mature.nonzero()[0]
        eligible = eligible[eligible != slot]
        if not len(eligible):
            eligible = np.delete(np.arange(len(self.members)), slot)
        self._install(slot, *self._breed(eligible, fitness))
        self._births_since_regrouping += 1
        if self._births_since_regrouping >= self.settings.turnover_between_regroupings * len(self.members):
            self._regroup(np.where(mature & (self.ages > 0), fitness, -np.inf))

    def converge(self, slot: int) -> None:
        """Replace every other brain with a mutated copy of the one in `slot`."""
        founder = self.members[slot]
        for other in range(len(self.members)):
            if other != slot:
                self._install(other, self.mutator.mutate(founder.genome), (founder,))
        self._regroup(self.ages.astype(np.float64))

    def insert(self, newcomers: Mapping[int, Genome]) -> None:
        """Put brains that were made elsewhere in some slots."""
        for slot, genome in newcomers.items():
            self._install(slot, genome, ())
        self._regroup(self.ages.astype(np.float64))

    def _breed(self, eligible: Slots, fitness: Fitness) -> tuple[Genome, tuple[Member, ...]]:
        settings, rng = self.settings, self.rng
        drawn = [self._draw_species(eligible, fitness) for _ in range(settings.species_draws)]
        winners = [(relatives, self._tournament(relatives, fitness)) for relatives in drawn]
        relatives, first = max(winners, key=lambda pair: fitness[pair[1]])
        if self.milestones and rng.random() < settings.milestone_chance:
            parents = self.members[first], self.milestones[rng.integers(len(self.milestones))]
            return backcross(parents[0].genome, parents[1].genome, settings, rng), parents
        mates = eligible if rng.random() < settings.cross_species_chance else relatives
        second = first if rng.random() < settings.mutate_only_chance else self._tournament(mates, fitness)
        if second == first:
            return self._mutate(self.members[first].genome, first), (self.members[first],)
        fitter, other = (first, second) if fitness[first] >= fitness[second] else (second, first)
        parents = self.members[fitter], self.members[other]
        child = crossover(parents[0].genome, parents[1].genome, settings, rng)
        return child if rng.random() < settings.mate_only_chance else self._mutate(child, fitter), parents

    def _mutate(self, genome: Genome, parent: int) -> Genome:
        return self.mutator.mutate(genome, partial(self.mode_use, parent) if self.mode_use else None)

    def _draw_species(self, eligible: Slots, fitness: Fitness) -> Slots:
        """Return the eligible members of a species that is drawn in proportion to their mean fitness."""
        species = self.species[eligible]
        # A species' shared fitness adds up to its mean, so drawing a member by the one draws a species by the other.
        drawn = species[self._roulette((_shift_to_zero(fitness[eligible]) + 1e-9) / _group_sizes(species))]
        relatives: Slots = eligible[species == drawn]
        return relatives

    def _tournament(self, slots: Slots, fitness: Fitness) -> int:
        if not self.settings.tournament_size:
            return int(slots[self._roulette(_shift_to_zero(fitness[slots]) + 1e-9)])
        entrants = slots[(self.rng.random(self.settings.tournament_size) * len(slots)).astype(np.intp)]
        return int(entrants[fitness[entrants].argmax()])

    def _roulette(self, shares: Fitness) -> int:
        """Return an index that is drawn in proportion to its share."""
        bounds = shares.cumsum()
        return int(bounds.searchsorted(self.rng.random() * bounds[-1]))

    def _install(self, slot: int, genome: Genome, parents: Sequence[Member]) -> None:
        generation = 1 + max((parent.generation for parent in parents), default=-1)
        relatives = next((at for at, member in enumerate(self.members) if parents and member is parents[0]), slot)
        self.members[slot] = Member(self.next_id, genome, tuple(parent.id for parent in parents), generation)
        self.next_id += 1
        self.species[slot] = self.speciation.assign(genome, self.settings, int(self.species[relatives]))
        self._born[slot] = self._clock

    def _regroup(self, standing: Fitness) -> None:
        best_first = np.argsort(-standing, kind="stable")
        genomes = [self.members[slot].genome for slot in best_first.tolist()]
        self.species[best_first] = self.speciation.regroup(genomes, self.species[best_first].tolist(), self.settings)
        self._births_since_regrouping = 0


def _shift_to_zero(fitness: Fitness) -> Fitness:
    return fitness - fitness[fitness.argmin()]


def _group_sizes(species: Ints) -> NDArray[np.intp]:
    """Return the size of each entry's species."""
    in_order = np.sort(species)
    return in_order.searchsorted(species, "right") - in_order.searchsorted(species, "left")
