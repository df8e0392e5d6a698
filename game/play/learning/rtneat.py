"""The default learner: rtNEAT on the team's brains, and the player's ways of shaping them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import batched, compress

import numpy as np

from game.model.level import in_task
from game.model.recording import Recording
from game.model.team import BRAIN_KINDS, MAX_MILESTONES, Lineup, Milestone, Team
from game.play import commands
from game.play.learning import teaching
from game.play.learning.family_tree import FamilyTree
from game.play.learning.learner import LearnerSetup
from game.play.learning.progress import FrontProgress, GoalProgress
from game.play.learning.rehearsal import BRAINS_PER_MILESTONE, Rehearsal, milestone_of
from game.play.learning.resuming import resume_lives
from game.play.learning.steady_state import SteadyStateLearner
from game.play.scheduler import TaskScheduler
from game.rules.exploration import EXPLORE
from game.sim.environment import Life
from game.sim.objectives import OBJECTIVES
from game.sim.state import Mask
from neat import Genome, Settings
from neat.modes import Experience, with_modes
from neat.population import Fitness

_FORGIVEN_WHEN_STUCK = 0.75
_SHARE_SPARED = 0.2
_PARETO_HYPERMUTATION_SHARE = 0.5
_EXPLORE_BOOST = 7
"""While the team is stuck, Explore gains up to this many times its weight, to draw robots out of a dead end."""


class RtNeat(SteadyStateLearner):
    title, description = "Evolve the brains", "Keep replacing the worst brain with a child of good ones."

    def __init__(self, setup: LearnerSetup) -> None:
        team = setup.team
        super().__init__(team, team.population(setup.rng, setup.settings), setup.settings)
        self.population.experience, self.family = self.experience, FamilyTree(team.pedigree())
        self._last_ranking = {brain.member.id: brain.fitness for brain in team.brains if brain.fitness is not None}
        self._has_started, self._lives, self._squads = False, 0, setup.squads
        self._keep(team.milestones)

    def lineup(self) -> Lineup:
        return self._team.lineup_of([member.genome for member in self.population.members])

    def start(self, scheduler: TaskScheduler) -> None:
        """Begin to learn. Saved scores are restored only on the level on which they were earned."""
        super().start(scheduler)
        if not self._has_started and self._team.scored_on == scheduler.level.fingerprint():
            # A file may be older than an objective. Where there is nothing for that to measure, the score was 0.
            unmeasured = {
                in_task(name, task): 0.0
                for task, environment in enumerate(scheduler.environments)
                for name, objective in OBJECTIVES.items()
                if objective.needs not in environment.world.features
            }
            for slot, brain in enumerate(self._team.brains):
                self.score_table.restore(slot, {**unmeasured, **(brain.scores or {})}, brain.lives)
            resume_lives(scheduler, self.score_table, self.population.ages)
            self._follow_rules()
        for members in batched(self._team.brains_set_aside, BRAINS_PER_MILESTONE, strict=False):
            self._add_milestones([member.genome for member in members])
        self._team, self._has_started = replace(self._team, brains_set_aside=()), True

    def record_life(self, life: Life) -> None:
        if life.met_goal and life.task in self._explore:
            # Novelty wears off, so a way to the goal would be found and then lost. The goal therefore stays novel.
            life = life._replace(scores=life.scores.copy())
            life.scores[EXPLORE] = 1
        super().record_life(life)
        self._progress.count(life)
        self._lives += 1
        has_turned = bool(self._progress.shortfall) != bool(self._shortfall)
        if has_turned or self._lives % (len(self.population.members) // 2) == 0:
            self._review_progress()

    def _review_progress(self) -> None:
        if not self._is_stalling():
            self.population.stagnation.reset()
        boost = 1 + _EXPLORE_BOOST * self.population.stagnation_level
        for task, slider in self._explore.items():
            self._weights[task, EXPLORE] = boost * slider
        if self._progress.shortfall != self._shortfall:
            self.population.set_settings(self._present_settings())

    def _is_stalling(self) -> bool:
        if self.scheduler.level.pareto:
            return not self._front_progress.has_advanced(self.hypervolume())
        return bool(self._progress.shortfall) and not self._progress.has_advanced(self.score_table, self._weights)

    def _present_settings(self) -> Settings:
        """Hurry and take risks only as far as the team is short of its goal. Otherwise it has more to lose."""
        settings, self._shortfall = super()._present_settings(), self._progress.shortfall
        young_share = settings.young_share if self._shortfall else min(settings.young_share, Settings.young_share)
        hypermutation_share = self._shortfall**2 * settings.hypermutation_share
        if self.scheduler.level.pareto:  # a random brain would be dominated, and removed at once
            hypermutation_share = min(settings.hypermutation_share, _PARETO_HYPERMUTATION_SHARE)
            settings = replace(settings, immigrant_chance=0)
        return replace(settings, young_share=young_share, hypermutation_share=hypermutation_share)

    def replace_worst(self, fitness: Fitness, mature: Mask) -> None:
        if (slot := self.population.replace_worst(fitness, mature)) is not None:
            if not self.population.members[slot].parents:
                self._give_modes()
            self._start_newborn(slot)

    def judge(self) -> tuple[Fitness, Mask]:
        fitness, mature = super().judge()
        if self._team.milestones and fitness.any():
            fitness -= np.abs(self._weights).max() * self._cost_of_forgetting() * mature
        return fitness, mature

    def _pareto_standing(self) -> tuple[Fitness, Mask]:
        standing, mature = super()._pareto_standing()
        return standing - self._cost_of_forgetting(), mature

    def _cost_of_forgetting(self) -> Fitness:
        """While the team is stuck, an old skill may be what holds it back, so forgetting costs less."""
        return self._forgetting * (1 - _FORGIVEN_WHEN_STUCK * self.population.stagnation_level)

    def _load(self, slot: int, genome: Genome) -> None:
        super()._load(slot, genome)
        if self._team.milestones:
            self._forgetting[slot] = self._rehearsal.cost(genome)

    def _add_milestones(self, genomes: Sequence[Genome]) -> None:
        best, rng = self._team.lineup_of(genomes), self.population.rng
        tasks = self.scheduler.level.tasks[: self.scheduler.tasks_open]
        added = [milestone_of(best, task, mode, self._squads, rng) for mode, task in enumerate(tasks)]
        self._keep((*self._team.milestones, *added)[-MAX_MILESTONES:])

    def _keep(self, milestones: tuple[Milestone, ...]) -> None:
        self._team = replace(self._team, milestones=milestones)
        self._rehearsal = Rehearsal(milestones, self._team.senses, self.population.mutator.idle)
        self._forgetting = np.array([self._rehearsal.cost(member.genome) for member in self.population.members])

    def accepts(self, command: commands.Shaping) -> bool:
        return True

    def apply(self, command: commands.Shaping, recording: Recording, focus: int) -> None:
        population = self.population
        match command:
            case commands.FreshBlood():
                self.insert({slot: population.mutator.first_genome() for slot in self._all_but_the_best()})
            case commands.Milestone():
                self._add_milestones(self.team().genomes()[:BRAINS_PER_MILESTONE])
            case commands.DropMilestones():
                self._keep(())
            case commands.SetBrainKind(kind):
                self._team = replace(self._team, brain_kind=kind)
                self._follow_rules()
            case commands.Teach():
                self._teach(recording, focus)
            case _:
                super().apply(command, recording, focus)

    def _teach(self, recording: Recording, focus: int) -> None:
        """Replace most brains with imitators, which keep their skills in what neither recording nor field calls for."""
        slots, mutator, senses = self._all_but_the_best(), self.population.mutator, self._team.senses
        mutator, newcomers = replace(mutator, idle=mutator.idle - teaching.shown_in(recording, senses)), {}
        for slot, imitator in zip(slots, teaching.imitators(recording, senses, len(slots), mutator.rng), strict=True):
            pupil = self.population.members[slot].genome
            newcomers[slot] = teaching.with_imitator(pupil, mutator.with_idle_weights_of(pupil, imitator), focus)
        self.insert(newcomers)

    def team(self) -> Team:
        brains = self.score_table.brains_of(self.population, self._fitness_by_id())
        all_outdated = self.score_table.outdated.any() and not any(brain.lives for brain in brains)
        scored_on = None if all_outdated else self.scheduler.level.fingerprint()
        ancestors = self.family.ancestors_of(self.population.members)
        return replace(self._team.with_population(self.population, brains), scored_on=scored_on, ancestors=ancestors)

    def experience(self, slot: int) -> Experience:
        played = [(brains.networks, brains.rows_of(slot)) for brains in self.controllers[: self.scheduler.tasks_open]]
        use = np.sum([bank.mode_use[own].sum(axis=0) for bank, own in played], axis=0)
        seen = np.array([bank.was_positive[own].any(axis=0) for bank, own in played])
        return Experience(use, [*compress(self.population.mutator.inputs, seen.any(axis=0) & ~seen.all(axis=0))])

    def _follow_rules(self) -> None:
        team, level = self._team, self.scheduler.level
        self._settings = replace(self._settings, mode_mutation=BRAIN_KINDS[team.brain_kind].mutation)
        for brains in self.controllers:
            brains.networks.is_watched[:] = bool(self._settings.mode_mutation)
        self._progress = GoalProgress(() if level.pareto else level.tasks[: self.scheduler.tasks_open])
        self._front_progress = FrontProgress()
        idle = frozenset.intersection(*[each.idle(team.senses) for each in self.scheduler.environments])
        if idle != self.population.mutator.idle:
            self.population.mutator = replace(self.population.mutator, idle=idle)
            self._keep(team.milestones)
        self.population.stagnation.reset()
        super()._follow_rules()
        self._explore = {task: weight for task, weight in enumerate(self._weights[:, EXPLORE]) if weight > 0}
        if team.brain_kind == "multitask" and level.has_many_tasks:
            names = (*(task.name for task in level.tasks), *team.mode_names[len(level.tasks) :])
            self._team = replace(team, mode_names=names)
        self._give_modes()

    def _give_modes(self) -> None:
        """Give every brain the modes that its kind always has."""
        population, tasks = self.population, len(self.scheduler.level.tasks)
        mutator, before = population.mutator, population.members
        if self._team.brain_kind == "multitask":
            population.map_genomes(lambda genome: with_modes(genome, tasks, mutator.outputs))
        elif self._team.brain_kind == "two-modes":
            population.map_genomes(mutator.with_two_modes)
        for slot, (old, new) in enumerate(zip(before, population.members, strict=True)):
            if new.genome is not old.genome:
                self._load(slot, new.genome)

    def _all_but_the_best(self) -> list[int]:
        fitness, mature = self.ranking()
        spared = int(mature.sum() * _SHARE_SPARED) if fitness.any() else 0
        return np.argsort(-np.where(mature, fitness, -np.inf), kind="stable")[spared:].tolist()

    def insert(self, newcomers: dict[int, Genome]) -> None:
        """Put new genomes in some slots, and start their lives."""
        self.population.insert(newcomers)
        self._follow_rules()
        for slot in newcomers:
            self._start_newborn(slot)
