"""A rota in which rtNEAT keeps replacing the worst brain."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from game.modes.training import predictors, teaching
from game.modes.training.drill import Drill, rivals_for
from game.modes.training.front import Axes
from game.modes.training.goals import GoalWatch
from game.modes.training.judging import Ledger, tasks_scored
from game.modes.training.logbook import Logbook
from game.modes.training.resuming import resume_lives
from game.modes.training.rota import Life, Rota
from game.sim.events import Event
from game.sim.level import MOST_TASKS, Level
from game.sim.objectives import OBJECTIVES
from game.sim.recording import Recording
from game.sim.state import ACTIONS, TICKS_PER_SECOND, Floats
from game.sim.team import BRAIN_KINDS, SMALLEST_SIZE, Lineup, Team
from game.sim.world import World
from neat import Genome, Population, Settings, pareto
from neat.modes import with_modes
from neat.population import Fitness, Mask

_PARETO_TOURNAMENT = 4


class Evolution:
    _team: Team
    """As it was taken over, but for what is not part of the population."""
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
        recording: Recording = (),
    ) -> None:
        team = team.resized(max(len(team.brains), SMALLEST_SIZE))
        self.name, self.notes, self.seed = team.name, team.notes, seed
        self.ticks = self.births = 0
        self.evolving = True
        self._changed_at = [-math.inf] * MOST_TASKS
        """By task, the tick of the last change that gave its scores another meaning."""
        self.focus = 0
        """The task that edits apply to."""
        self._crew: predictors.Crew | None = None
        self.recording = recording
        self.ended: list[Life] = []
        """The lives that ended in the last tick."""
        # Training in pieces under one seed would otherwise draw the same starts and mutations in every piece.
        resumed_at = [round(team.seconds_trained * TICKS_PER_SECOND)] if team.scored_on == level.fingerprint() else []
        self._rng, self._settings = np.random.default_rng([seed, *resumed_at]), settings
        self._rivals = rivals_for(level)
        self._logbook = Logbook(team.history)
        self._take_over(team, level)

    def tick(self) -> None:
        self.ticks += 1
        self.ended = self.rota.tick()
        for life in self.ended:
            self._credit(life)
        for _ in range(self.population.tick(self.maturity) * self.evolving):
            self._replace_worst()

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
    def senses(self) -> tuple[str, ...]:
        return self._team.senses

    @property
    def brain_kind(self) -> str:
        return self._team.brain_kind

    @property
    def mean_modes(self) -> float:
        members = self.population.members
        return sum(len(member.genome.topology.modes) for member in members) / len(members)

    @property
    def has_modes(self) -> bool:
        return self.brain_kind != "single" or self.mean_modes > 1

    @property
    def has_rewards(self) -> bool:
        """Whether any slider is on for something that the field lets robots earn."""
        return bool(self._weights.any())

    @property
    def is_waiting(self) -> bool:
        """Whether nothing tells the brains apart. Nobody is replaced then, because that would only wear skills away."""
        fitness, mature = self.judge()
        return not self.has_rewards or (mature.sum() > 1 and not fitness.any())

    def judge(self) -> tuple[Fitness, Mask]:
        """By the weighted sliders. Under Pareto training, that tells who is the best all-rounder."""
        return self.ledger.judge(self._weights, self.population.ages, self._least_age)

    def ranking(self) -> tuple[Fitness, Mask]:
        """Like `judge`, but while nothing tells the brains apart, they keep the fitness that they last had."""
        fitness, mature = self.judge()
        if fitness.any():
            return fitness, mature
        earlier = np.array([self._last_ranking.get(member.id, np.nan) for member in self.population.members])
        return np.nan_to_num(earlier), ~np.isnan(earlier)

    def front_points(self) -> tuple[Floats, Mask]:
        """The place of each mature brain on `axes`, and which brains those are."""
        mature = self.ledger.mature(self.population.ages, self._least_age)
        return self.axes.points(self.ledger.scores[mature]), mature

    def hypervolume(self) -> float:
        return pareto.hypervolume(self.front_points()[0])

    def champion(self) -> int | None:
        fitness, mature = self.ranking()
        return int(np.where(mature, fitness, -np.inf).argmax()) if fitness.any() else None

    def slot_of(self, brain_id: int) -> int | None:
        return next((slot for slot, member in enumerate(self.population.members) if member.id == brain_id), None)

    def brain_in(self, slot: int) -> Genome:
        return self._crew.brain_in(slot) if self._crew else self.population.members[slot].genome

    @property
    def evolves_predictor(self) -> bool:
        """Whether the population is of predictors, and the brains are fixed."""
        return self._crew is not None

    @property
    def has_predictor(self) -> bool:
        return self._team.predictor is not None

    def team(self) -> Team:
        """The team as it is now. Training goes on without changing it."""
        history = self._logbook.history(self.level, self.ticks, self.births)
        team = replace(self._team, name=self.name, notes=self.notes, history=history)
        if self.evolves_predictor:
            fitness, mature = self.ranking()
            return (
                replace(team, predictor=predictors.consensus(self.population, fitness, mature))
                if fitness.any()
                else team
            )
        brains = self.ledger.brains_of(self.population, self._fitness_by_id())
        all_outdated = self.ledger.outdated.any() and not any(brain.lives for brain in brains)
        scored_on = None if all_outdated else self.level.fingerprint()
        return replace(team.with_population(self.population, brains), scored_on=scored_on)

    def _fitness_by_id(self) -> dict[int, float]:
        (fitness, is_ranked), members = self.ranking(), self.population.members
        return {members[slot].id: float(fitness[slot]) for slot in is_ranked.nonzero()[0].tolist()}

    def _replace_worst(self) -> None:
        fitness, mature = self.judge()
        if fitness.any():
            slot = self.population.replace_worst(*(self._standing() if self.level.pareto else (fitness, mature)))
            if slot is not None:
                self._field_newborn(slot)

    def _outdate_scores(self, task: int) -> None:
        self._changed_at[task] = self.ticks
        self.ledger.outdate(task)

    def _credit(self, life: Life) -> None:
        rota, scores = self.rota, self._crew.fair_scores(life) if self._crew else life.scores
        self.ledger.add_life(life.slot, life.task, scores, self.ticks - life.ticks < self._changed_at[life.task])
        if self._crew:
            rota.load(life.slot, self._crew.reassign(life.slot))
        self.goals.count(life, self.ticks)
        if rota.tasks_open < len(rota.drills) and self.goals.is_met(rota.tasks_open - 1):
            rota.tasks_open += 1
            self.ledger.open_tasks(rota.tasks_open)
            self._follow_rules()
        if rota.drills[life.task].lives_vary:
            self.maturity = rota.usual_round_ticks

    def _standing(self) -> tuple[Fitness, Mask]:
        """What replacement goes by."""
        if not self.level.pareto:
            return self.ranking()
        points, mature = self.front_points()
        standing = np.zeros(len(mature))
        standing[mature] = pareto.standing(points)
        return standing, mature

    def _take_over(self, team: Team, level: Level) -> None:
        """Scores from another layout say nothing about this one. There, everyone first gets a life to be judged by."""
        self._team, self._crew = team, None
        self._last_ranking = {brain.member.id: brain.fitness for brain in team.brains if brain.fitness is not None}
        self.population = team.population(self._rng, self._settings)
        self.population.mode_use = lambda slot: self.rota.mode_use(slot).sum(axis=0)
        scored = team.brains if team.scored_on == level.fingerprint() else ()
        self._open(level, max((tasks_scored(brain.scores or {}) for brain in scored), default=1))
        for slot, brain in enumerate(scored):
            self.ledger.recall(slot, brain.scores or {}, brain.lives)
        if scored:
            resume_lives(self.rota, self.ledger, self.population.ages)
            self._follow_rules()

    def _open(self, level: Level, course_tasks: int = 1) -> None:
        """New worlds, in which nobody has a score yet."""
        genomes, tasks = [member.genome for member in self.population.members], len(level.all_tasks)
        lineup = Lineup(genomes, self.senses, self._team.predictor)
        if self.evolves_predictor:
            lineup = Lineup([*map(self.brain_in, range(len(genomes)))], self.senses, genomes[0])
        self.rota = Rota(level, lineup, self._rng, self._rivals, course_tasks if level.course else tasks)
        for slot, genome in enumerate(genomes) if self.evolves_predictor else ():
            self.rota.load(slot, genome, as_predictor=True)
        self.ledger, self.goals = Ledger(len(genomes), tasks), GoalWatch(level)
        self.ledger.open_tasks(self.rota.tasks_open)
        self.focus = min(self.focus, tasks - 1)
        self._changed_at = [-math.inf] * MOST_TASKS
        self._hand_out_guides()
        self._follow_rules()

    def _follow_rules(self) -> None:
        """Bring evolution into line with the level and the kind of brain."""
        level, population = self.level, self.population
        self._weights, self.axes = np.array(level.weights()) * self._measurable(), Axes(level, self.rota.tasks_open)
        self.maturity, self._least_age = self.rota.usual_round_ticks, self.rota.shortest_round_ticks
        settings = replace(self._settings, mode_mutation=BRAIN_KINDS[self.brain_kind].mutation)
        settings = predictors.SETTINGS if self.evolves_predictor else settings
        if level.pareto:
            settings = replace(settings, share_fitness=False, tournament_size=_PARETO_TOURNAMENT)
        population.retune(settings)
        if self.brain_kind == "multitask" and level.tasks and not self.evolves_predictor:
            names = (*(task.name for task in level.tasks), *self._team.mode_names[len(level.tasks) :])
            self._team = replace(self._team, mode_names=names)
            self._give_every_brain_modes(len(level.tasks))

    def _measurable(self) -> Mask:
        """By task and objective, whether the field has what it takes for a score to say anything about a brain."""
        worlds = [drill.world for drill in self.rota.drills]
        present = np.array([[world.has(each.needs) for each in OBJECTIVES.values()] for world in worlds])
        # A predictor does nothing while senses are clear, so its scores there are pure luck.
        return present & [[not self.evolves_predictor or world.airwaves is not None] for world in worlds]

    def _give_every_brain_modes(self, count: int) -> None:
        before = self.population.members
        self.population.rewire(partial(with_modes, count=count, outputs=ACTIONS))
        for slot, (old, new) in enumerate(zip(before, self.population.members, strict=True)):
            if new.genome is not old.genome:
                self.rota.load(slot, new.genome)

    def _hand_out_guides(self) -> None:
        for drill in self.rota.drills:
            robots = drill.world.roster.teams[0].size
            drill.world.follow(teaching.guide_for(self.recording, self.senses, drill.level, robots))

    def _field_newborn(self, slot: int) -> None:
        self.births += 1
        self.ledger.forget(slot)
        self.rota.load(slot, self.population.members[slot].genome, self.evolves_predictor)
        self.rota.start_life(slot)
        self.rota.drill_of(slot).announce(Event.BIRTH, slot)
