"""The rtNEAT loop: a fixed number of slots, in which the worst mature brain is replaced, one at a time."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from neat.breeding import Breeder
from neat.genome import Floats, Genome, Ints, Mask, Member
from neat.mirror import Mirror
from neat.modes import Experience
from neat.mutation import Mutator
from neat.pruning import grown_links
from neat.selection import find_worst, finite_fitness, ranks_of, standardise
from neat.settings import Settings
from neat.species import Speciation
from neat.stagnation import Stagnation

type Fitness = NDArray[np.float64]
"""A value for each slot, on any scale, where higher is better. Only immature brains may have NaN."""
_PARTS_OF_A_BIRTH = 2**40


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
    ) -> None:
        self.mutator, self.settings, self.rng = mutator, mutator.settings, mutator.rng
        self.members = list(members)
        self.species = np.fromiter(species, np.int64)
        self.speciation = speciation
        self.next_id = next_id
        self.experience: Callable[[int], Experience] | None = None
        """Tells what a slot's brain has been through. Without it, no mode is ever deleted."""
        self.stagnation = Stagnation(*np.zeros((2, len(self.members)), bool))
        self._grown_links = np.array([len(grown_links(member.genome.topology)) for member in self.members], np.int64)
        self._clock = 0
        self._born = -np.fromiter(ages, np.int64)
        self.births_owed = 0
        self.births_since_regrouping = 0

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

    @property
    def stagnation_level(self) -> float:
        """A number that rises from 0 to 1 while evolution makes no progress."""
        return min(self.stagnation.births / (self.settings.hypermutation_onset * len(self.members)), 1)

    @property
    def hypermutation_chance(self) -> float:
        return self.stagnation_level**2 * self.settings.hypermutation_share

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
        rate = len(self.members) * self.settings.young_share / maturity
        # Whole numbers keep the result the same however the ticks are grouped.
        due, self.births_owed = divmod(
            self.births_owed + ticks * math.ceil(rate * _PARTS_OF_A_BIRTH), _PARTS_OF_A_BIRTH
        )
        self._clock += ticks
        return due

    def replace_worst(self, fitness: Fitness, mature: Mask) -> int | None:
        """Give the slot of the mature brain with the lowest shared fitness to a child, and return that slot.

        The champion is spared, however large its species. Nothing happens while fewer brains are mature than the
        law of eligibility provides for, as after maturity was raised: those few are the oldest, and so the best.
        After a restart, the slot is that of a retired brain, and it gets a random one.
        """
        fitness, mature = self._checked(fitness, mature)
        if int(np.count_nonzero(mature)) < max(2, (1 - self.settings.young_share) * len(self.members) - 1):
            return None
        settings, stagnation, active = self.settings, self.stagnation, mature
        # A restart needs room for two parents and a child, beside the retired champion.
        if settings.restart_after and len(mature) > 3 and stagnation.births > settings.restart_after * len(mature):
            stagnation.restart()
        if np.count_nonzero(stagnation.retired):
            outgoing, active = mature & stagnation.retired, mature & ~stagnation.retired
            if np.count_nonzero(outgoing) > 1:
                return self._replace_by_immigrant(int(np.where(outgoing, fitness, np.inf).argmin()), fitness, active)
            if np.count_nonzero(active) < 2:
                return None
        if settings.least_gain is not None:
            stagnation.look_for_progress(fitness, active, settings.least_gain)
        merits, champion = standardise(fitness, active, self._grown_links, settings.parsimony)
        sharing = settings.sharing_strength if settings.share_fitness else 0.0
        slot = find_worst(merits, active, self.species, champion, sharing, self.rng.random())
        self._replace(slot, ranks_of(merits, active))
        return slot

    def replace(self, slot: int, fitness: Fitness, mature: Mask) -> None:
        """Remove the brain in `slot`, whatever its fitness, for a child of the other mature brains."""
        fitness, mature = self._checked(fitness, mature)
        eligible = mature if np.count_nonzero(mature) > mature.item(slot) else np.ones_like(mature)
        self._replace(slot, ranks_of(fitness, eligible))

    def _checked(self, fitness: Fitness, mature: Mask) -> tuple[Fitness, Mask]:
        """Return the arguments as arrays of finite numbers, with every brain in the same place in the ranking."""
        fitness, mature = np.asarray(fitness, np.float64), np.asarray(mature, np.bool_)
        if not fitness.shape == mature.shape == self.species.shape:
            raise ValueError(f"fitness and mature each need one value for each of the {len(self.members)} slots")
        return finite_fitness(fitness, mature), mature

    def _replace(self, slot: int, ranks: Floats) -> None:
        ranks[slot] = 0
        breeder = Breeder(self.mutator, self.members, self.species, ranks, self.experience)
        is_hypermutated = self.rng.random() < self.hypermutation_chance
        self._install(slot, *(breeder.hypermutant() if is_hypermutated else breeder.child()))
        self._regroup_if_due(ranks)

    def _replace_by_immigrant(self, slot: int, fitness: Fitness, active: Mask) -> int:
        self._install(slot, self.mutator.first_genome(), (), slot)
        self._regroup_if_due(ranks_of(fitness, active))
        self.stagnation.reset()
        return slot

    def _regroup_if_due(self, ranks: Floats) -> None:
        self.births_since_regrouping += 1
        if self.births_since_regrouping >= self.settings.turnover_between_regroupings * len(self.members):
            self._regroup(ranks)

    def converge(self, slot: int) -> None:
        """Replace every other brain with a mutated copy of the one in `slot`."""
        founder = self.members[slot]
        for other in range(len(self.members)):
            if other != slot:
                self._install(other, self.mutator.mutate(founder.genome), (founder,), slot)
        self._regroup(self.ages.astype(np.float64))
        self.stagnation.reset()

    def insert(self, newcomers: Mapping[int, Genome]) -> None:
        """Put brains that were made elsewhere in some slots."""
        for slot, genome in newcomers.items():
            self._install(slot, genome, (), slot)
        self._regroup(self.ages.astype(np.float64))
        self.stagnation.reset()

    def _install(self, slot: int, genome: Genome, parents: Sequence[Member], relative: int) -> None:
        """Put a new brain in a slot. It joins the species of the slot `relative` if it fits that."""
        generation = max([parent.generation + 1 for parent in parents], default=0)
        self.members[slot] = Member(self.next_id, genome, tuple([parent.id for parent in parents]), generation)
        self.next_id += 1
        self.species[slot] = self.speciation.assign(genome, self.settings, self.species.item(relative))
        self._born[slot], self._grown_links[slot] = self._clock, len(grown_links(genome.topology))
        self.stagnation.count_birth(slot)

    def _regroup(self, standing: Fitness) -> None:
        best_first = (-standing).argsort(kind="stable")
        genomes = [self.members[slot].genome for slot in best_first.tolist()]
        self.species[best_first] = self.speciation.regroup(genomes, self.species[best_first].tolist(), self.settings)
        self.births_since_regrouping = 0
