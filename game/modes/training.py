"""Training: a rota in which rtNEAT keeps replacing the worst brain."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from pydantic import ValidationError

from game.files.problems import first_problem
from game.modes import commands
from game.modes.drill import Drill, rivals_for
from game.modes.front import Axes
from game.modes.goals import GoalWatch
from game.modes.judging import Ledger
from game.modes.logbook import Logbook
from game.modes.rota import Rota
from game.sim.events import Event
from game.sim.level import Level
from game.sim.state import ACTIONS, TICKS_PER_SECOND, Floats
from game.sim.team import BRAIN_KINDS, SMALLEST_SIZE, Brain, Lineup, Team
from game.sim.world import World
from neat import Population, Settings, pareto
from neat.modes import with_modes
from neat.population import Fitness, Mask

_BRAINS_A_MILESTONE, _MOST_MILESTONE_BRAINS = 5, 40
_PARETO_TOURNAMENT = 4


class RefusedError(Exception):
    """A command that would leave the level invalid. Nothing was changed."""


class Training:
    """The same level, team, seed and commands give the same run."""

    population: Population
    rota: Rota
    ledger: Ledger
    goals: GoalWatch
    maturity: float
    """The ticks that a brain usually takes to get through all the tasks."""

    def __init__(
        self,
        level: Level,
        team: Team,
        seed: int,
        settings: Settings = Settings(),  # noqa: B008 (frozen)
    ) -> None:
        team = team.resized(max(len(team.brains), SMALLEST_SIZE))
        self.name, self.notes, self.senses, self.seed = team.name, team.notes, team.senses, seed
        self.ticks = self.births = 0
        self.focus = 0
        """The task that edits apply to."""
        self._rng, self._settings = np.random.default_rng(seed), settings
        self._rivals = rivals_for(level)
        self._logbook = Logbook(team.history)
        self._take_over(team)
        self._open(level)
        self._recall_scores(team)

    def tick(self) -> None:
        self.ticks += 1
        for life in self.rota.tick():
            self.ledger.add_life(life.slot, life.task, life.scores)
            self.goals.count(life, self.seconds)
            self.maturity = sum(drill.usual_life_ticks for drill in self.rota.drills)
        for _ in range(self.population.tick(self.maturity)):
            slot = self.population.replace_worst(*self._standing())
            if slot is not None:
                self._field_newborn(slot)

    @property
    def level(self) -> Level:
        return self.rota.level

    @property
    def drill(self) -> Drill:
        return self.rota.drills[self.focus]

    @property
    def task(self) -> Level:
        return self.drill.level

    @property
    def world(self) -> World:
        return self.drill.world

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def passed_at(self) -> float | None:
        """When the goal was first met on the present layout, in game seconds."""
        return self.goals.passed_at

    @property
    def goal_share(self) -> float:
        return self.goals.share

    @property
    def mean_modes(self) -> float:
        members = self.population.members
        return sum(len(member.genome.topology.modes) for member in members) / len(members)

    @property
    def has_modes(self) -> bool:
        return self.brain_kind != "single" or self.mean_modes > 1

    def judge(self) -> tuple[Fitness, Mask]:
        """By the weighted sliders. Under Pareto training, that tells who is the best all-rounder."""
        return self.ledger.judge(self._weights, self.population.ages, self._least_age)

    def front_points(self) -> tuple[Floats, Mask]:
        """The place of each mature brain on `axes`, and which brains those are."""
        mature = self.ledger.mature(self.population.ages, self._least_age)
        return self.axes.points(self.ledger.scores[mature]), mature

    def hypervolume(self) -> float:
        return pareto.hypervolume(self.front_points()[0])

    def champion(self) -> int | None:
        fitness, mature = self.judge()
        return int(np.where(mature, fitness, -np.inf).argmax()) if fitness.any() else None

    def slot_of(self, brain_id: int) -> int | None:
        return next((slot for slot, member in enumerate(self.population.members) if member.id == brain_id), None)

    def team(self) -> Team:
        """The team as it is now. Training goes on without changing it."""
        population, speciation = self.population, self.population.speciation
        fitness, mature = self.judge()
        ages, lives = population.ages.tolist(), self.ledger.lives.tolist()
        brains = tuple(
            Brain(
                member,
                species=int(population.species[slot]),
                age=ages[slot],
                lives=lives[slot],
                scores=self.ledger.named_scores(slot) if lives[slot] else None,
                fitness=float(fitness[slot]) if mature[slot] else None,
            )
            for slot, member in enumerate(population.members)
        )
        return Team(
            name=self.name,
            senses=self.senses,
            brains=brains,
            representatives=dict(speciation.representatives),
            threshold=speciation.threshold,
            next_brain_id=population.next_id,
            next_species_id=speciation.next_id,
            brain_kind=self.brain_kind,
            mode_names=self.mode_names,
            milestones=tuple(population.milestones),
            hall_of_fame=self._hall_of_fame,
            scored_on=self.level.fingerprint(),
            notes=self.notes,
            history=self._logbook.history(self.level, self.ticks, self.births),
        )

    def apply(self, command: commands.Command) -> None:
        """Raises `RefusedError`, or `FileError` if a squad's team cannot be read. Then nothing has changed."""
        match command:
            case commands.Smite(brain_id):
                self._on_brain(brain_id, self._smite)
            case commands.Converge(brain_id):
                self._on_brain(brain_id, self._converge)
            case commands.Milestone():
                best = [brain.member for brain in self.team().best_first()[:_BRAINS_A_MILESTONE]]
                kept = {member.id: member for member in (*self.population.milestones, *best)}
                self.population.milestones = list(kept.values())[-_MOST_MILESTONE_BRAINS:]
            case commands.DropMilestones():
                self.population.milestones = []
            case commands.Restore(team):
                self._restore(team)
            case commands.SetBrainKind(kind):
                self.brain_kind = kind
                self._follow_rules()
            case commands.Focus(task):
                self.focus = min(task, len(self.rota.drills) - 1)
            case commands.Steer(drive, turn, fire, unit):
                for drill in self.rota.drills:
                    drill.world.steer(drive, turn, fire, unit if drill is self.drill else None)
            case _:
                try:
                    level = commands.edited(self.level, self.focus, command)
                except ValidationError as error:
                    raise RefusedError(first_problem(error)[1]) from error
                self._change_level(level)

    def _standing(self) -> tuple[Fitness, Mask]:
        """What replacement goes by."""
        if not self.level.pareto:
            return self.judge()
        points, mature = self.front_points()
        standing = np.zeros(len(mature))
        standing[mature] = pareto.standing(points)
        return standing, mature

    def _take_over(self, team: Team) -> None:
        self.brain_kind, self.mode_names, self._hall_of_fame = team.brain_kind, team.mode_names, team.hall_of_fame
        self.population = team.population(self._rng, self._settings)
        self.population.mode_use = lambda slot: self.rota.mode_use(slot).sum(axis=0)

    def _open(self, level: Level) -> None:
        """New worlds, in which nobody has a score yet."""
        genomes = [member.genome for member in self.population.members]
        self.rota = Rota(level, Lineup(genomes, self.senses), self._rng, self._rivals)
        self.ledger, self.goals = Ledger(len(genomes), len(level.all_tasks)), GoalWatch(level)
        self.focus = min(self.focus, len(level.all_tasks) - 1)
        self._follow_rules()

    def _follow_rules(self) -> None:
        """Bring evolution into line with the level and the kind of brain."""
        level, drills, population = self.level, self.rota.drills, self.population
        self._weights, self.axes = np.array(level.weights()), Axes(level)
        self.maturity = sum(drill.usual_life_ticks for drill in drills)
        self._least_age = sum(drill.lifetime_ticks for drill in drills if not drill.level.bouts)
        settings = replace(self._settings, mode_mutation=BRAIN_KINDS[self.brain_kind].mutation)
        if level.pareto:
            settings = replace(settings, share_fitness=False, tournament_size=_PARETO_TOURNAMENT)
        population.retune(settings)
        if self.brain_kind == "multitask" and level.tasks:
            self.mode_names = (*(task.name for task in level.tasks), *self.mode_names[len(level.tasks) :])
            before = population.members
            population.rewire(partial(with_modes, count=len(level.tasks), outputs=ACTIONS))
            for slot, (old, new) in enumerate(zip(before, population.members, strict=True)):
                if new.genome is not old.genome:
                    self.rota.load(slot, new.genome)

    def _field_newborn(self, slot: int) -> None:
        self.births += 1
        self.ledger.forget(slot)
        self._field(slot)
        self.rota.drill_of(slot).announce(Event.BIRTH, slot)

    def _field(self, slot: int) -> None:
        self.rota.load(slot, self.population.members[slot].genome)
        self.rota.start_life(slot)

    def _on_brain(self, brain_id: int, action: Callable[[int], None]) -> None:
        """A brain may have been replaced since the player picked it. Its successor is not what they meant."""
        slot = self.slot_of(brain_id)
        if slot is not None:
            action(slot)

    def _smite(self, slot: int) -> None:
        self.rota.drill_of(slot).announce(Event.SMITE, slot)
        self.population.replace(slot, *self._standing())
        self._field_newborn(slot)

    def _converge(self, founder: int) -> None:
        self.population.converge(founder)
        for slot in range(len(self.population.members)):
            if slot != founder:
                self._field_newborn(slot)

    def _restore(self, team: Team) -> None:
        left = self.population
        # Ids go on from where they had got to, so that none is ever given to two brains.
        team = replace(
            team,
            next_brain_id=max(team.next_brain_id, left.next_id),
            next_species_id=max(team.next_species_id, left.speciation.next_id),
        ).resized(len(left.members))
        self._take_over(team)
        self._follow_rules()
        self._recall_scores(team)
        self._logbook.go_back(team.history, self.ticks, self.births)
        self.goals.reopen(self.level)
        for slot in range(len(team.brains)):
            self._field(slot)

    def _recall_scores(self, team: Team) -> None:
        """Scores from another layout say nothing about this one. There, everyone first gets a life to be judged by."""
        self.ledger.forget(slice(None))
        if team.scored_on == self.level.fingerprint():
            for slot, brain in enumerate(team.brains):
                self.ledger.recall(slot, brain.scores or {}, brain.lives)

    def _change_level(self, level: Level) -> None:
        old, moved = self.level, not level.same_fields_as(self.level)
        self._rivals = rivals_for(level, known=self._rivals)
        if (level.name, level.all_sliders()) != (old.name, old.all_sliders()):
            self._logbook.close_stint(old, self.ticks, self.births)
        if not self.rota.can_change_to(level):
            self._open(level)
            return
        if moved or [task.goal for task in level.all_tasks] != [task.goal for task in old.all_tasks]:
            self.goals.reopen(level)
        self.rota.change_level(level, self._rivals)
        self._follow_rules()
        if moved and (level.name, level.size) != (old.name, old.size):
            self._start_afresh()

    def _start_afresh(self) -> None:
        """On another level, old places and old scores mean nothing."""
        self.ledger.forget(slice(None))
        self.goals = GoalWatch(self.level)
        for slot in range(len(self.population.members)):
            self.rota.start_life(slot)
