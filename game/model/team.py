"""A saved team, with everything that is needed to use it in a match or to resume its training."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from typing import NamedTuple, Self

import numpy as np

from game.errors import RefusedError
from game.model.career import Career
from game.model.insignia import Insignia, Names
from game.rules.jamming import BrainsWithPredictors
from game.sim.classes import BUDGET, CLASSES, RIFLEMAN, Deployment, senses_for
from game.sim.controllers import Brains
from game.sim.definition import Point
from game.sim.enemies import Squad
from game.sim.roster import SquadControllers
from game.sim.senses import DEFAULT_SENSES, inputs_of, robot_interface
from game.sim.state import ACTIONS, Floats
from neat import Genome, Link, Member, Population, Settings
from neat.genome import MAX_LINKS, Gene, in_mode
from neat.modes import ModeMutation
from neat.mutation import Mutator
from neat.species import Speciation

DEFAULT_SIZE, MIN_SIZE, MAX_SIZE = 50, 10, 500
MAX_MILESTONES, MAX_PLATOONS = 16, 10


type Pedigree = Mapping[int, tuple[int, ...]]
"""The parents of brains, by id. A founder has none."""


class BrainKind(NamedTuple):
    title: str
    description: str
    mutation: ModeMutation | None = None


_GROWING = "Brains grow further behaviours, called modes, and choose among them. A new one"
BRAIN_KINDS = {
    "single": BrainKind("One behaviour", "One way of behaving for everything: a brain with a single mode."),
    "multitask": BrainKind(
        "A behaviour for each task",
        "Multitask: the brain has a mode for each task of a level, and is told which to use.",
    ),
    "two-modes": BrainKind("Two behaviours", "Every brain has two modes, and learns when to use which."),
    "mm-previous": BrainKind("Grows variations", f"{_GROWING} is fed by the last: MM(Previous).", "previous"),
    "mm-random": BrainKind("Grows random behaviours", f"{_GROWING} is wired at random: MM(Random).", "random"),
    "mm-duplicate": BrainKind("Grows copies to adapt", f"{_GROWING} starts as a copy: MM(Duplicate).", "duplicate"),
}
"""The ways in which brains can gain modes. Whatever its kind, a brain keeps the modes that it has."""


class Lineup(NamedTuple):
    """The brains that go on the field, with the senses that must be computed for them."""

    genomes: Sequence[Genome]
    senses: Sequence[str] = DEFAULT_SENSES
    predictor: Genome | None = None
    deployments: Sequence[Deployment] = ()
    """The class and the starting place for each brain. Without any, all are riflemen that start anywhere."""
    allies: Lineup | None = None
    """Robots that fight beside these in training and in exams."""

    def controller(self, robots_per_brain: int = 1, mode: int = 0) -> Brains:
        """Return a controller for these brains. Multitask brains are told to use `mode`."""
        parts = self.genomes, self.senses, robots_per_brain
        brains = BrainsWithPredictors(*parts, self.predictor) if self.predictor else Brains(*parts)
        brains.networks.selected_modes[:] = mode
        brains.deployments = [own for own in self.deployments for _ in range(robots_per_brain)]
        return brains

    def picked(self, places: Sequence[int]) -> Self:
        """Return a lineup of the robots in these places."""
        deployments = [self.deployments[place] for place in places] if self.deployments else ()
        return self._replace(genomes=[self.genomes[place] for place in places], deployments=deployments)

    def scaled(self, count: int, offset: int = 0) -> Self:
        """Return a lineup of another size in the same proportions. The offset decides which robots are left out."""
        size = len(self.genomes)
        return self.picked([(size * place + offset % size) // count for place in range(count)])


class Platoon(NamedTuple):
    """A team's part in an army."""

    name: str
    robots: int
    at: Point | None = None
    """Where in the spawn it starts: how far forward and to the left, from -1 to 1. With None, anywhere."""
    number: int = 1
    """Its place in the army's list, which stays the same whichever platoon learns."""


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
    robot_class: str = RIFLEMAN
    platoon: Platoon | None = None
    """Its part in an army. A team that is no platoon spends the whole budget on its own class."""
    allies: tuple[Team, ...] = ()
    """The other platoons of its army. They fight beside it, and only this team learns."""
    insignia: Insignia | None = None
    """What the player chose for the whole army. `identity` has one for every team."""
    career: Career = Career()
    given_names: Mapping[int, str] = frozendict()
    ancestors: Pedigree = frozendict()
    """The parents of the brains' parents and grandparents, as far as they are known."""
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
        robot_class: str = RIFLEMAN,
    ) -> Self:
        """Return a team of random brains. It has the senses that its class needs too."""
        senses = list(dict.fromkeys((*senses, *CLASSES[robot_class].senses)))
        rng = np.random.default_rng(np.random.SeedSequence(seed).spawn(1)[0])  # not the stream that training draws from
        inputs, outputs, mirror = robot_interface(senses)
        population = Population.random(inputs, outputs, size, rng, settings, mirror)
        team = cls.of_genomes(name, senses, [member.genome for member in population.members], settings)
        return replace(team, robot_class=robot_class)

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
    def identity(self) -> Insignia:
        return self.insignia or Insignia.for_name(self.name)

    def renamed(self, name: str) -> Self:
        """Return the team under another name, with the same looks and the same names for its robots."""
        return replace(self, name=name, insignia=self.identity)

    def names(self, platoon: Team | None = None) -> Names:
        """Return the names of its own brains, or of those of another platoon of its army."""
        own = platoon or self
        return Names(self.identity.serial + 401 * (own.platoon_number - 1), own.given_names)

    def pedigree(self) -> Pedigree:
        return {**self.ancestors, **{brain.member.id: brain.member.parents for brain in self.brains}}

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
        return self.lineup_of(list(islice(cycle(self.genomes()), count or len(self.brains))))

    def lineup_of(self, genomes: Sequence[Genome]) -> Lineup:
        """Return a lineup of these brains, with the team's senses, predictor, class and allies."""
        deployments = [Deployment(self.robot_class)] * len(genomes)
        return Lineup(genomes, self.senses, self.predictor, deployments, self._allies_lineup)

    @cached_property
    def _allies_lineup(self) -> Lineup | None:
        return _lineup_of_platoons(self.allies) if self.allies else None

    def army_lineup(self) -> Lineup:
        """Return the robots that it sends into a battle, with its own before those of its allies."""
        return _lineup_of_platoons(self.platoons)

    @property
    def platoons(self) -> tuple[Team, ...]:
        return self, *self.allies

    @property
    def classes(self) -> list[str]:
        """The classes in its army."""
        return [name for name in CLASSES if any(own.robot_class == name for own in self.platoons)]

    @property
    def robots_by_class(self) -> dict[str, int]:
        """How many robots of each class its army sends into a battle."""
        return {
            name: sum(own.robots_in_battle for own in self.platoons if own.robot_class == name) for name in self.classes
        }

    @property
    def robots_in_battle(self) -> int:
        """How many robots get this team's own brains."""
        return self.platoon.robots if self.platoon else BUDGET // CLASSES[self.robot_class].cost

    @property
    def platoon_number(self) -> int:
        return self.platoon.number if self.platoon else 1

    def in_listed_order(self) -> list[Team]:
        return sorted(self.platoons, key=lambda own: own.platoon_number)

    def led_by(self, number: int) -> Team:
        """Return the same army, with the platoon of this number as the one that learns."""
        index = [own.platoon_number for own in self.platoons].index(number)
        lead, *allies = (replace(own, allies=()) for own in (*self.platoons[index:], *self.platoons[:index]))
        allies = [replace(own, insignia=None, career=Career()) for own in allies]
        return replace(lead, allies=tuple(allies)).with_profile_of(self)

    def with_profile_of(self, other: Team) -> Self:
        """Return the team with another's name, notes, insignia and career."""
        return replace(self, name=other.name, notes=other.notes, insignia=other.insignia, career=other.career)

    def as_class(self, robot_class: str) -> Self:
        """Return the same brains in other bodies, where their scores no longer hold. A platoon keeps its cost."""
        if robot_class == self.robot_class:
            return self
        robots = self.robots_in_battle * CLASSES[self.robot_class].cost // CLASSES[robot_class].cost
        platoon = self.platoon and self.platoon._replace(robots=robots)
        if not robots:
            raise RefusedError(f"The platoon has too few points for even one {robot_class}.")
        return replace(self, robot_class=robot_class, platoon=platoon, scored_on=None)

    def senses_needed(self, opponents: Iterable[Team]) -> list[str]:
        """Return the senses that its class and those of its opponents call for."""
        return senses_for(self.robot_class, {name for opponent in opponents for name in opponent.classes})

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


def _lineup_of_platoons(platoons: Sequence[Team]) -> Lineup:
    genomes, deployments = list[Genome](), list[Deployment]()
    for own in platoons:
        robots = own.robots_in_battle
        genomes += islice(cycle(own.genomes()), robots)
        deployments += [Deployment(own.robot_class, own.platoon.at if own.platoon else None, robots)] * robots
    senses = tuple(dict.fromkeys(sense for own in platoons for sense in own.senses))
    return Lineup(genomes, senses, next((own.predictor for own in platoons if own.predictor), None), deployments)


type SquadTeams = Mapping[str, Team]
"""The teams that a level's squads name."""


def squad_controllers(teams: SquadTeams) -> SquadControllers:
    def controller(squad: Squad) -> Brains:
        team = teams[squad.team]
        return (team.army_lineup().scaled(squad.count) if team.platoon else team.lineup(squad.count)).controller()

    return controller
