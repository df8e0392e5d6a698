"""Making one child from a population: by mating, by mutation, or by hypermutation while evolution stagnates."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from neat.alignment import crossover, difference
from neat.genome import Floats, Genome, Ints, Member
from neat.modes import Experience
from neat.mutation import Mutator
from neat.selection import draw_species, tournament

_HYPERMUTATION_TOURNAMENT = 2


class Child(NamedTuple):
    genome: Genome
    parents: tuple[Member, ...]
    relative: int
    """The slot of the parent that it takes after."""


class Breeder(NamedTuple):
    """A population at the moment of a birth. Only brains with a rank above 0 can be parents."""

    mutator: Mutator
    members: Sequence[Member]
    species: Ints
    ranks: Floats
    experience: Callable[[int], Experience] | None

    def child(self) -> Child:
        """Return a child of the best brains of a good species."""
        mutator, members, ranks = self.mutator, self.members, self.ranks
        settings, rng = mutator.settings, mutator.rng
        relatives = draw_species(ranks, self.species, settings.selection_pressure, rng.random())
        first = second = tournament(ranks, relatives, rng.random(settings.tournament_size))
        if rng.random() >= settings.mutate_only_chance:
            mates = ranks.nonzero()[0] if rng.random() < settings.cross_species_chance else relatives
            second = tournament(ranks, mates, rng.random(settings.tournament_size))
        if first == second:
            return Child(self._varied(members[first].genome, first, relatives), (members[first],), first)
        fitter, other = (first, second) if ranks[first] >= ranks[second] else (second, first)
        genome = crossover(members[fitter].genome, members[other].genome, settings, rng)
        if rng.random() >= settings.mate_only_chance:
            genome = self._varied(genome, fitter, relatives)
        return Child(genome, (members[fitter], members[other]), fitter)

    def hypermutant(self) -> Child:
        """Return a child that differs greatly from its parent. Weaker brains and species get their turn as parents."""
        mutator, rng = self.mutator, self.mutator.rng
        relatives = draw_species(self.ranks, self.species, 1.0, rng.random())
        parent = tournament(self.ranks, relatives, rng.random(_HYPERMUTATION_TOURNAMENT))
        if rng.random() < mutator.settings.immigrant_chance:
            return Child(mutator.immigrant(self.members[parent].genome), (), parent)
        return Child(mutator.hypermutate(self.members[parent].genome), (self.members[parent],), parent)

    def _varied(self, genome: Genome, parent: int, relatives: Ints) -> Genome:
        """Mutate a genome, or move it as differential evolution does, by steps that fit its species' spread."""
        mutator, rng, count = self.mutator, self.mutator.rng, len(relatives)
        if count > 1 and rng.random() < mutator.settings.difference_chance:
            one = int(rng.random() * count)
            pair = relatives[one], relatives[one - 1 - int(rng.random() * (count - 1))]
            steps = difference(genome, *[self.members[slot].genome for slot in pair])
            return mutator.perturbed(genome, steps * (rng.random() * mutator.settings.difference_step))
        return mutator.mutate(genome, partial(self.experience, parent) if self.experience else None)
