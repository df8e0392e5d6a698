"""The Learner role: improving a team's controllers from the scores of their lives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from game.model.level import Task
from game.model.recording import Recording
from game.model.team import Pedigree, SquadTeams, Team
from game.play import commands
from game.play.learning.front import Axes
from game.play.scheduler import TaskScheduler
from game.sim.controller import Controller
from game.sim.environment import Life
from game.sim.senses import Requirement
from game.sim.state import Floats, Ints, Mask
from neat import Genome, Member, Settings


@dataclass(frozen=True)
class LearnerSetup:
    """What a learner starts from."""

    team: Team
    task: Task
    """The task in focus."""
    squads: SquadTeams
    rng: np.random.Generator
    settings: Settings


@dataclass(frozen=True)
class PopulationFrame:
    """A learner's candidates at one moment. Each array has a row for each slot."""

    members: tuple[Member, ...]
    pedigree: Pedigree
    brains: tuple[Genome, ...]
    """The network that drives each slot. It is the member's own, unless something else is being learned."""
    species: Ints
    ages: Ints
    scores: Floats
    """The average scores, by slot, task and objective."""
    lives: Ints
    """The number of finished lives, by slot and task."""
    fitness: Floats
    mature: Mask
    champion: int | None
    axes: Axes
    maturity: float
    """The ticks that a brain usually takes to get through all the tasks."""
    has_rewards: bool
    milestones: tuple[str, ...]
    """The task in which each milestone was set."""
    is_stuck: bool
    """Whether many children are hypermutated, because the team has long made no progress toward its goal."""

    @property
    def is_waiting(self) -> bool:
        """Whether all brains have the same fitness. None is replaced then, because random drift would lose skills."""
        return not self.has_rewards or bool(self.mature.sum() > 1 and not self.fitness.any())

    @property
    def has_modes(self) -> bool:
        return any(len(member.genome.topology.modes) > 1 for member in self.members)


class Learner(Protocol):
    """Improves a team. `TrainingSession` makes one, gives it a scheduler, and tells it of every life that ends."""

    title: ClassVar[str]
    description: ClassVar[str]
    subject: ClassVar[str] = "Robot"
    """What the window calls one of its candidates."""
    notice: ClassVar[str] = ""
    """What the player is told while it runs."""
    needs: ClassVar[Requirement] = None
    """What a task must have for it to learn anything."""
    series_names: ClassVar[tuple[str, ...]]
    births: int

    def __init__(self, setup: LearnerSetup) -> None: ...

    def controller(self, index: int, task: Task) -> Controller:
        """Return the controller for one task's environment."""

    def start(self, scheduler: TaskScheduler) -> None:
        """Begin to learn on new environments."""

    def follow_level(self, outdated_tasks: Iterable[int] = ()) -> None:
        """Take up a change to the level, after which earlier scores in some tasks mean something else."""

    def record_life(self, life: Life) -> None:
        """Learn from a life that has ended."""

    def ticks_until_due(self) -> int:
        """Return in how many ticks it must next act, if no life ends sooner. Until then the simulation runs alone."""

    def wait(self, ticks: int) -> None:
        """Count ticks in which nothing was due."""

    def tick(self, may_learn: bool) -> None:
        """Count a tick, and do whatever is due."""

    def accepts(self, command: commands.Shaping) -> bool:
        """Return whether it can carry out a command. If not, the session goes back to the default learner."""

    def apply(self, command: commands.Shaping, recording: Recording, focus: int) -> None: ...

    def series(self) -> dict[str, float]:
        """Return the present value of each of its chart series."""

    def frame(self) -> PopulationFrame: ...

    def team(self) -> Team:
        """Return the team with all that has been learned. A new learner made from it goes on from here."""
