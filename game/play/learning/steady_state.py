"""Steady-state evolution: every so often, the worst genome is replaced by a child of good ones."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from game.model.level import MAX_TASKS, Task
from game.model.recording import Recording
from game.model.team import Lineup, Team
from game.play import commands
from game.play.learning.family_tree import FamilyTree
from game.play.learning.front import Axes
from game.play.learning.learner import Learner, PopulationFrame
from game.play.learning.score_table import ScoreTable
from game.play.scheduler import TaskScheduler
from game.sim.controller import Controller
from game.sim.controllers import Brains
from game.sim.environment import Life
from game.sim.events import Event
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND, Floats, Mask
from neat import Genome, Population, Settings, pareto
from neat.population import Fitness

_PARETO_TOURNAMENT = 4
_MOST_EXTRA_BIRTHS = 3
"""For each birth that falls due."""
_NOTICEABLE_SHARE = 0.25
_TICKS_BETWEEN_BIRTHS = TICKS_PER_SECOND
"""The births that fall due are made once a second. Stopping the simulation for each one takes a tenth more time."""


class SteadyStateLearner(Learner):
    """A learner that evolves a population. A subclass makes the population, and says what its genomes control."""

    series_names = "hypervolume", "modes", "links", "hidden_nodes"
    scheduler: TaskScheduler
    score_table: ScoreTable

    def __init__(self, team: Team, population: Population, settings: Settings) -> None:
        self._team, self.population, self._settings = team, population, settings
        self.births = self._ticks = self._births_due = 0
        self._last_ranking: dict[int, float] = {}
        self._controllers: dict[int, Brains] = {}
        self.family = FamilyTree({member.id: member.parents for member in population.members})

    def lineup(self) -> Lineup:
        raise NotImplementedError

    def _load(self, slot: int, genome: Genome) -> None:
        """Put a member's genome to work in a slot."""
        for task, brains in enumerate(self.controllers):
            brains.load(slot, genome, awake=task == self.scheduler.task_of[slot])

    @property
    def controllers(self) -> list[Brains]:
        return [self._controllers[task] for task in range(len(self.scheduler.environments))]

    def controller(self, index: int, task: Task) -> Controller:
        self._controllers[index] = self.lineup().controller(task.robots_per_brain, mode=index)
        return self._controllers[index]

    def start(self, scheduler: TaskScheduler) -> None:
        self.scheduler, self._changed_at = scheduler, [-math.inf] * MAX_TASKS
        self.score_table = ScoreTable(len(self.population.members), len(scheduler.environments))
        self._follow_rules()

    def follow_level(self, outdated_tasks: Iterable[int] = ()) -> None:
        if self.score_table.tasks_open == self.scheduler.tasks_open:
            self._last_ranking = self._fitness_by_id()
        for task in outdated_tasks:
            self._changed_at[task] = self._ticks
            self.score_table.mark_outdated(task)
        self._follow_rules()

    def record_life(self, life: Life) -> None:
        spans_a_change = self._ticks + 1 - life.ticks < self._changed_at[life.task]
        self.score_table.add_life(life.slot, life.task, life.scores, spans_a_change)
        if self.scheduler.environments[life.task].lives_vary:
            self._maturity = self.scheduler.usual_round_ticks

    def ticks_until_due(self) -> int:
        return _TICKS_BETWEEN_BIRTHS - self._ticks % _TICKS_BETWEEN_BIRTHS

    def wait(self, ticks: int) -> None:
        self._ticks += ticks
        self._births_due += self.population.tick(self._maturity, ticks)

    def tick(self, may_learn: bool) -> None:
        self.wait(1)
        if self._ticks % _TICKS_BETWEEN_BIRTHS == 0:
            births, self._births_due = self._births_due * may_learn, 0
            for _ in range(births + self._extra_births(births)):
                fitness, mature = self.judge()
                if np.count_nonzero(fitness):
                    self.replace_worst(*(self._standing() if self.scheduler.level.pareto else (fitness, mature)))

    def _extra_births(self, due: int) -> int:
        """In a hurry, catch up when more brains are mature than the pace needs, as after the first lifetime."""
        if (young_share := self.population.settings.young_share) <= Settings.young_share:
            return 0
        surplus = np.count_nonzero(self.judge()[1]) - due - (1 - young_share) * len(self.population.members)
        return int(min(max(surplus, 0), _MOST_EXTRA_BIRTHS * due))

    def replace_worst(self, fitness: Fitness, mature: Mask) -> None:
        if (slot := self.population.replace_worst(fitness, mature)) is not None:
            self._start_newborn(slot)

    def accepts(self, command: commands.Shaping) -> bool:
        return isinstance(command, commands.Smite | commands.Converge)

    def apply(self, command: commands.Shaping, recording: Recording, focus: int) -> None:
        slots = {member.id: slot for slot, member in enumerate(self.population.members)}
        match command:
            # A brain may have been replaced since the player picked it. Its successor is not what they meant.
            case commands.Smite(brain_id) if brain_id in slots:
                self.scheduler.environment_of(slot := slots[brain_id]).announce(Event.SMITE, slot)
                self.population.replace(slot, *self._standing())
                self._start_newborn(slot)
            case commands.Converge(brain_id) if brain_id in slots:
                self.population.converge(slots.pop(brain_id))
                for slot in slots.values():
                    self._start_newborn(slot)

    def judge(self) -> tuple[Fitness, Mask]:
        """Return each slot's fitness under the sliders, and whether it is old enough to be judged."""
        return self.score_table.judge(self._weights, self.population.ages, self._least_age)

    def ranking(self) -> tuple[Fitness, Mask]:
        """Return what `judge` does. While all brains score the same, return the fitness that they last had."""
        fitness, mature = self.judge()
        if fitness.any():
            return fitness, mature
        earlier = np.array([self._last_ranking.get(member.id, np.nan) for member in self.population.members])
        return np.nan_to_num(earlier), ~np.isnan(earlier)

    def series(self) -> dict[str, float]:
        genomes = [member.genome for member in self.population.members]
        return {
            "modes": sum(len(genome.topology.modes) for genome in genomes) / len(genomes),
            "links": sum(genome.link_count for genome in genomes) / len(genomes),
            "hidden_nodes": sum(len(genome.topology.hidden) for genome in genomes) / len(genomes),
            "hypervolume": self.hypervolume() if self.scheduler.level.pareto else math.nan,
        }

    def hypervolume(self) -> float:
        return pareto.hypervolume(self.front_points()[0])

    def frame(self) -> PopulationFrame:
        population, table, (ranks, is_ranked) = self.population, self.score_table, self.ranking()
        champion = int(np.where(is_ranked, ranks, -np.inf).argmax()) if ranks.any() else None
        fitness, mature = self.judge()
        return PopulationFrame(
            members=tuple(population.members),
            pedigree=self.family.parents.copy(),
            brains=tuple(self.lineup().genomes),
            species=population.species.copy(),
            ages=population.ages.copy(),
            scores=table.scores.copy(),
            lives=table.lives_by_task.copy(),
            fitness=fitness,
            mature=mature,
            champion=champion,
            axes=self._axes,
            maturity=self._maturity,
            has_rewards=bool(self._weights.any()),
            milestones=tuple(milestone.task for milestone in self._team.milestones),
            is_stuck=population.hypermutation_chance > _NOTICEABLE_SHARE,
        )

    def _fitness_by_id(self) -> dict[int, float]:
        (fitness, is_ranked), members = self.ranking(), self.population.members
        return {members[slot].id: float(fitness[slot]) for slot in is_ranked.nonzero()[0].tolist()}

    def front_points(self) -> tuple[Floats, Mask]:
        mature = self.score_table.mature(self.population.ages, self._least_age)
        return self._axes.points(self.score_table.scores[mature]), mature

    def _standing(self) -> tuple[Fitness, Mask]:
        """Return what replacement goes by: the ranking, or under Pareto training each brain's front and crowding."""
        return self._pareto_standing() if self.scheduler.level.pareto else self.ranking()

    def _pareto_standing(self) -> tuple[Fitness, Mask]:
        points, mature = self.front_points()
        standing = np.zeros(len(mature))
        standing[mature] = pareto.standing(points)
        return standing, mature

    def _follow_rules(self) -> None:
        """Bring the weights, the pace of births and the settings into line with the level."""
        scheduler, level = self.scheduler, self.scheduler.level
        self.score_table.open_tasks(scheduler.tasks_open)
        # A score says something about a brain only where the field has what the objective and the learner need.
        measurable = [
            [{objective.needs, self.needs} <= environment.world.features for objective in OBJECTIVES.values()]
            for environment in scheduler.environments
        ]
        self._weights, self._axes = (
            np.array(level.weights()) * measurable,
            Axes(level, scheduler.tasks_open, self._team.robot_class),
        )
        self._maturity, self._least_age = scheduler.usual_round_ticks, scheduler.shortest_round_ticks
        self.population.set_settings(self._present_settings())

    def _present_settings(self) -> Settings:
        # Lives are noisy, so the population cannot tell progress by itself. A restart would wipe the player's team.
        settings = replace(self._settings, least_gain=None, restart_after=None)
        if self.scheduler.level.pareto:
            return replace(settings, share_fitness=False, tournament_size=_PARETO_TOURNAMENT)
        return settings

    def _start_newborn(self, slot: int) -> None:
        self.births += 1
        self.family.add(self.population.members[slot], self.population.members)
        self.score_table.clear(slot)
        self._load(slot, self.population.members[slot].genome)
        self.scheduler.start_life(slot)
        self.scheduler.environment_of(slot).announce(Event.BIRTH, slot)
