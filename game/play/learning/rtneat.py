"""The default learner: rtNEAT on the team's brains, and the player's ways of shaping them."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.model.recording import Recording
from game.model.team import BRAIN_KINDS, Lineup, Team
from game.play import commands
from game.play.learning import teaching
from game.play.learning.learner import LearnerSetup
from game.play.learning.resuming import resume_lives
from game.play.learning.steady_state import SteadyStateLearner
from game.play.scheduler import TaskScheduler
from game.sim.state import Ints
from neat import Genome
from neat.modes import with_modes

_BRAINS_PER_MILESTONE, _MAX_MILESTONE_BRAINS = 5, 40
_SHARE_SPARED = 0.2


class RtNeat(SteadyStateLearner):
    title, description = "Evolve the brains", "Keep replacing the worst brain with a child of good ones."

    def __init__(self, setup: LearnerSetup) -> None:
        team = setup.team
        super().__init__(team, team.population(setup.rng, setup.settings), setup.settings)
        self.population.mode_use = self.mode_use
        self._last_ranking = {brain.member.id: brain.fitness for brain in team.brains if brain.fitness is not None}
        self._has_started = False

    def lineup(self) -> Lineup:
        return Lineup([member.genome for member in self.population.members], self._team.senses, self._team.predictor)

    def start(self, scheduler: TaskScheduler) -> None:
        """Begin to learn. Saved scores are restored only on the level on which they were earned."""
        super().start(scheduler)
        if not self._has_started and self._team.scored_on == scheduler.level.fingerprint():
            for slot, brain in enumerate(self._team.brains):
                self.score_table.restore(slot, brain.scores or {}, brain.lives)
            resume_lives(scheduler, self.score_table, self.population.ages)
            self._follow_rules()
        self._has_started = True

    def accepts(self, command: commands.Shaping) -> bool:
        return True

    def apply(self, command: commands.Shaping, recording: Recording, focus: int) -> None:
        population = self.population
        match command:
            case commands.FreshBlood():
                self.insert({slot: population.mutator.first_genome() for slot in self._all_but_the_best()})
            case commands.Milestone():
                best = [brain.member for brain in self.team().best_first()[:_BRAINS_PER_MILESTONE]]
                kept = {member.id: member for member in (*population.milestones, *best)}
                population.milestones = list(kept.values())[-_MAX_MILESTONE_BRAINS:]
            case commands.SetBrainKind(kind):
                self._team = replace(self._team, brain_kind=kind)
                self._follow_rules()
            case commands.Teach():
                slots, members = self._all_but_the_best(), population.members
                imitators = teaching.imitators(recording, self._team.senses, len(slots), population.mutator.rng)
                newcomers = zip(slots, imitators, strict=True)
                self.insert({slot: teaching.with_imitator(members[slot].genome, new, focus) for slot, new in newcomers})
            case _:
                super().apply(command, recording, focus)

    def team(self) -> Team:
        brains = self.score_table.brains_of(self.population, self._fitness_by_id())
        all_outdated = self.score_table.outdated.any() and not any(brain.lives for brain in brains)
        scored_on = None if all_outdated else self.scheduler.level.fingerprint()
        return replace(self._team.with_population(self.population, brains), scored_on=scored_on)

    def mode_use(self, slot: int) -> Ints:
        return np.sum([brains.networks.mode_use[brains.rows_of(slot)].sum(axis=0) for brains in self.controllers], 0)

    def _follow_rules(self) -> None:
        team, level = self._team, self.scheduler.level
        self._settings = replace(self._settings, mode_mutation=BRAIN_KINDS[team.brain_kind].mutation)
        super()._follow_rules()
        if team.brain_kind == "multitask" and level.has_many_tasks:
            names = (*(task.name for task in level.tasks), *team.mode_names[len(level.tasks) :])
            self._team, before = replace(team, mode_names=names), self.population.members
            outputs = self.scheduler.environments[0].interface.outputs
            self.population.map_genomes(partial(with_modes, count=len(level.tasks), outputs=outputs))
            for slot, (old, new) in enumerate(zip(before, self.population.members, strict=True)):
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
