"""A saved team, with everything that is needed to use it in a match or to resume its training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import NamedTuple, Self

import numpy as np

from game.rules.jamming import BrainsWithPredictors
from game.sim.controllers import Brains
from game.sim.roster import SquadControllers
from game.sim.senses import DEFAULT_SENSES, inputs_of, robot_interface
from game.sim.state import ACTIONS, Floats
from neat import Genome, Link, Member, Population, Settings
from neat.genome import MAX_LINKS, Gene, in_mode
from neat.modes import ModeMutation
from neat.mutation import Mutator
from neat.species import Speciation

DEFAULT_SIZE, MIN_SIZE, MAX_SIZE = 50, 10, 500
MAX_MILESTONES = 16


class BrainKind(NamedTuple):
    title: str
    description: str
    mutation: ModeMutation | None = None


_GROWING = "Brains grow modes and choose among them. A new one"
BRAIN_KINDS = {
    "single": BrainKind("One mode", "One way of behaving for everything. Brains grow no further modes."),
    "multitask": BrainKind("Multitask", "A mode for each task of a level. The brain is told which to use."),
    "two-modes": BrainKind("Two modes", "Every brain has two modes, and learns when to use which."),
    "mm-previous": BrainKind("Modes grow: previous", f"{_GROWING} is fed by the last.", "previous"),
    "mm-random": BrainKind("Modes grow: random", f"{_GROWING} is wired at random.", "random"),
    "mm-duplicate": BrainKind("Modes grow: duplicate", f"{_GROWING} starts as a copy.", "duplicate"),
}
"""The ways in which brains can gain modes. Whatever its kind, a brain keeps the modes that it has."""


class Lineup(NamedTuple):
    """The brains that go on the field, with the senses that must be computed for them."""

    genomes: Sequence[Genome]
    senses: Sequence[str] = DEFAULT_SENSES
    predictor: Genome | None = None

    def controller(self, robots_per_brain: int = 1, mode: int = 0) -> Brains:
        """Return a controller for these brains. Multitask brains are told to use `mode`."""
        parts = self.genomes, self.senses, robots_per_brain
        brains = BrainsWithPredictors(*parts, self.predictor) if self.predictor else Brains(*parts)
        brains.networks.selected_modes[:] = mode
        return brains


@dataclass(frozen=True)
class Brain:
    member: Member
    species: int
    age: int = 0
    """The brain's age in ticks."""
    lives: int = 0
    scores: Mapping[str, float] | None = None
    """An exponential moving average over its lives, by objective."""
    fitness: float | None = None
    """Its fitness under the sliders that it last trained with, or None if it was too young to judge."""


@dataclass(frozen=True)
class HistoryEntry:
    """A stretch of training under one set of sliders."""

    level: str
    sliders: Mapping[str, float]
    seconds: float
    births: int


class Milestone(NamedTuple):
    """A skill to keep: situations of one task, and what some brains that had the skill did in them."""

    task: str
    mode: int
    """The mode that a multitask brain used, from 0."""
    situations: Floats
    """A row of readings for each situation."""
    answers: Floats
    """The controls, by brain and situation. Without enemies, the trigger is left out."""


@dataclass(frozen=True)
class Team:
    name: str
    senses: tuple[str, ...]
    brains: tuple[Brain, ...]
    representatives: Mapping[int, Genome]
    threshold: float
    next_brain_id: int
    next_species_id: int
    brain_kind: str = "single"
    mode_names: tuple[str, ...] = ()
    """For a multitask team, the names of the tasks that its modes were trained on."""
    predictor: Genome | None = None
    """The network that corrects every brain's readings while its senses are jammed."""
    milestones: tuple[Milestone, ...] = ()
    brains_set_aside: tuple[Member, ...] = ()
    """The milestones of a file in format 2 or 1. Training turns them into the present kind."""
    hall_of_fame: tuple[Genome, ...] = ()
    """The champions of its sparring, oldest first."""
    scored_on: int | None = None
    """The fingerprint of the level on which the brains earned their scores."""
    notes: str = ""
    history: tuple[HistoryEntry, ...] = ()
    caveat: str = ""
    """What the player should be told about the file that it came from. It is not saved."""

    @classmethod
    def random(
        cls,
        name: str,
        seed: int,
        size: int = DEFAULT_SIZE,
        senses: Sequence[str] = DEFAULT_SENSES,
        settings: Settings = Settings(),
    ) -> Self:
        """Return a team of random brains."""
        rng = np.random.default_rng(np.random.SeedSequence(seed).spawn(1)[0])  # not the stream that training draws from
        inputs, outputs, mirror = robot_interface(senses)
        population = Population.random(inputs, outputs, size, rng, settings, mirror)
        return cls.of_genomes(name, senses, [member.genome for member in population.members], settings)

    @classmethod
    def of_genomes(
        cls, name: str, senses: Sequence[str], genomes: Sequence[Genome], settings: Settings = Settings()
    ) -> Self:
        """Return a team of these genomes in this order, with new ids, and sorted into species."""
        speciation, species = Speciation.fitted(genomes, settings)
        brains = tuple(Brain(Member(id_, genome), species[id_ - 1]) for id_, genome in enumerate(genomes, 1))
        representatives, threshold = speciation.representatives, speciation.threshold
        return cls(name, tuple(senses), brains, representatives, threshold, len(brains) + 1, speciation.next_id)

    @property
    def seconds_trained(self) -> float:
        return sum(entry.seconds for entry in self.history)

    def best_first(self) -> list[Brain]:
        return sorted(self.brains, key=lambda brain: (brain.fitness is None, -(brain.fitness or 0)))

    def genomes(self) -> list[Genome]:
        """Return the genomes, best first."""
        return [brain.member.genome for brain in self.best_first()]

    def modes_to_order(self) -> list[str]:
        """Return the names of the modes that its brains can be told to use. The list is empty if there is no choice."""
        topologies = [brain.member.genome.topology for brain in self.brains]
        count = max((len(each.modes) for each in topologies if not each.has_preferences), default=1)
        names = [*self.mode_names, *(f"Mode {mode + 1}" for mode in range(len(self.mode_names), count))]
        return names[:count] if count > 1 else []

    def lineup(self, count: int | None = None) -> Lineup:
        """Return a lineup of the best `count` brains, or of all. The brains of a smaller team are repeated."""
        return Lineup(list(islice(cycle(self.genomes()), count or len(self.brains))), self.senses, self.predictor)

    def resized(self, size: int) -> Self:
        """Return the team with its best `size` brains. A smaller team is filled up with copies of its best."""
        if size == len(self.brains):
            return self
        ranked = self.best_first()
        copies = [
            Brain(Member(new_id, model.member.genome, (model.member.id,), model.member.generation), model.species)
            for new_id, model in zip(range(self.next_brain_id, self.next_brain_id + size - len(ranked)), cycle(ranked))
        ]
        return replace(self, brains=(*ranked[:size], *copies), next_brain_id=self.next_brain_id + len(copies))

    def with_senses(self, senses: Sequence[str]) -> Self:
        """Return the team with some more senses. Their links start at 0, so it behaves as before."""
        if not (added := [name for name in senses if name not in self.senses]):
            return self
        inputs = inputs_of(added)

        def linked(genome: Genome) -> Genome:
            outputs = [in_mode(action, mode) for mode in genome.topology.modes for action in ACTIONS]
            genes = [Gene(Link(source, target), 0.0) for source in inputs for target in outputs]
            return genome.with_genes(genes) if len(genome.weights) + len(genes) <= MAX_LINKS else genome

        unread = (0, 0), (0, len(inputs))
        return replace(
            self,
            senses=(*self.senses, *added),
            brains=tuple(
                replace(own, member=replace(own.member, genome=linked(own.member.genome))) for own in self.brains
            ),
            representatives={species: linked(genome) for species, genome in self.representatives.items()},
            milestones=tuple(own._replace(situations=np.pad(own.situations, unread)) for own in self.milestones),
        )

    def with_population(self, population: Population, brains: Sequence[Brain]) -> Self:
        speciation = population.speciation
        return replace(
            self,
            brains=tuple(brains),
            representatives=dict(speciation.representatives),
            threshold=speciation.threshold,
            next_brain_id=population.next_id,
            next_species_id=speciation.next_id,
            caveat="",
        )

    def mutator(self, rng: np.random.Generator, settings: Settings) -> Mutator:
        inputs, outputs, mirror = robot_interface(self.senses)
        return Mutator(inputs, outputs, settings, rng, mirror)

    def population(self, rng: np.random.Generator, settings: Settings) -> Population:
        return Population(
            self.mutator(rng, settings),
            members=[brain.member for brain in self.brains],
            species=[brain.species for brain in self.brains],
            speciation=Speciation(self.threshold, dict(self.representatives), self.next_species_id),
            ages=[brain.age for brain in self.brains],
            next_id=self.next_brain_id,
        )


type SquadTeams = Mapping[str, Team]
"""The teams that a level's squads name."""


def squad_controllers(teams: SquadTeams) -> SquadControllers:
    return lambda squad: teams[squad.team].lineup(squad.count).controller()
