"""Training: a drill in which rtNEAT keeps replacing the worst brain."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pydantic import ValidationError

from game.files.problems import first_problem
from game.modes import commands
from game.modes.drill import Drill, Life, rivals_for
from game.modes.judging import Ledger
from game.modes.logbook import Logbook
from game.sim.events import Event
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND
from game.sim.team import SMALLEST_SIZE, Brain, Lineup, Team
from neat import Settings
from neat.population import Fitness, Mask

GOAL_WINDOW = 50
_BRAINS_A_MILESTONE, _MOST_MILESTONE_BRAINS = 5, 40


class RefusedError(Exception):
    """A command that would leave the level invalid. Nothing was changed."""


class Training:
    """The same level, team, seed and commands give the same run."""

    def __init__(
        self,
        level: Level,
        team: Team,
        seed: int,
        settings: Settings = Settings(),  # noqa: B008 (frozen)
    ) -> None:
        team = team.resized(max(len(team.brains), SMALLEST_SIZE))
        self.name, self.notes, self.senses, self.seed = team.name, team.notes, team.senses, seed
        self._hall_of_fame = team.hall_of_fame
        self._rng = np.random.default_rng(seed)
        self._rivals = rivals_for(level)
        lineup = Lineup([brain.member.genome for brain in team.brains], team.senses)
        self.drill = Drill(level, lineup, self._rng, self._rivals)
        self.world = self.drill.world
        self.population = team.population(self._rng, settings)
        self.ledger = Ledger(len(team.brains))
        self.births = 0
        self.passed_at: float | None = None
        """When the goal was first met on the present layout, in game seconds."""
        self._weights = np.array(level.weights())
        self._recent_lives: deque[bool] = deque(maxlen=GOAL_WINDOW)
        self._lives_on_this_layout = 0
        self._logbook = Logbook(team.history)
        self._recall_scores(team)

    def tick(self) -> None:
        for life in self.drill.tick():
            self._credit(life)
        for _ in range(self.population.tick(self.drill.lifetime_ticks)):
            slot = self.population.replace_worst(*self.judge())
            if slot is not None:
                self._field_newborn(slot)

    @property
    def level(self) -> Level:
        return self.drill.level

    @property
    def seconds(self) -> float:
        return self.world.ticks / TICKS_PER_SECOND

    @property
    def goal_share(self) -> float:
        """The share of the last 50 lives that met the goal. Lives that have yet to be lived count as misses."""
        return sum(self._recent_lives) / GOAL_WINDOW

    def judge(self) -> tuple[Fitness, Mask]:
        return self.ledger.judge(self._weights, self.population.ages, self.drill.lifetime_ticks)

    def champion(self) -> int | None:
        fitness, mature = self.judge()
        return int(np.where(mature, fitness, -np.inf).argmax()) if fitness.any() else None

    def slot_of(self, brain_id: int) -> int | None:
        return next((slot for slot, member in enumerate(self.population.members) if member.id == brain_id), None)

    def team(self) -> Team:
        """The team as it is now. Training goes on without changing it."""
        population, speciation = self.population, self.population.speciation
        fitness, mature = self.judge()
        ages, lives, scores = population.ages.tolist(), self.ledger.lives.tolist(), self.ledger.scores.tolist()
        brains = tuple(
            Brain(
                member,
                species=int(population.species[slot]),
                age=ages[slot],
                lives=lives[slot],
                scores=dict(zip(OBJECTIVES, scores[slot], strict=True)) if lives[slot] else None,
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
            milestones=tuple(population.milestones),
            hall_of_fame=self._hall_of_fame,
            scored_on=self.level.fingerprint(),
            notes=self.notes,
            history=self._logbook.history(self.level, self.world.ticks, self.births),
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
            case commands.Steer(drive, turn, fire):
                self.world.steer(drive, turn, fire)
            case _:
                try:
                    level = command.edit(self.level)
                except ValidationError as error:
                    raise RefusedError(first_problem(error)[1]) from error
                self._change_level(level)

    def _credit(self, life: Life) -> None:
        self.ledger.add_life(life.robot, life.scores)
        self._recent_lives.append(life.met_goal)
        self._lives_on_this_layout += 1
        goal, can_pass = self.level.goal, self.passed_at is None and self._lives_on_this_layout >= GOAL_WINDOW
        if goal and can_pass and self.goal_share >= goal.share:
            self.passed_at = self.seconds

    def _field_newborn(self, slot: int) -> None:
        self.births += 1
        self.ledger.forget(slot)
        self._field(slot)
        self.world.announce(Event.BIRTH, slot)

    def _field(self, slot: int) -> None:
        self.world.blue_brains.load(slot, self.population.members[slot].genome)
        self.drill.start_life(slot)

    def _on_brain(self, brain_id: int, action: Callable[[int], None]) -> None:
        """A brain may have been replaced since the player picked it. Its successor is not what they meant."""
        slot = self.slot_of(brain_id)
        if slot is not None:
            action(slot)

    def _smite(self, slot: int) -> None:
        self.world.announce(Event.SMITE, slot)
        self.population.replace(slot, *self.judge())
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
        self.population = team.population(self._rng, left.settings)
        self._recall_scores(team)
        self._logbook.go_back(team.history, self.world.ticks, self.births)
        self._reopen_goal()
        for slot in range(len(team.brains)):
            self._field(slot)

    def _recall_scores(self, team: Team) -> None:
        """Scores from another layout say nothing about this one. There, everyone first gets a life to be judged by."""
        self.ledger.forget(slice(None))
        if team.scored_on == self.level.fingerprint():
            for slot, brain in enumerate(team.brains):
                if brain.scores:
                    self.ledger.scores[slot] = [brain.scores.get(name, 0.0) for name in OBJECTIVES]
                    self.ledger.lives[slot] = brain.lives

    def _change_level(self, level: Level) -> None:
        old = self.level
        self._rivals = rivals_for(level, known=self._rivals)
        if (level.name, level.sliders) != (old.name, old.sliders):
            self._logbook.close_stint(old, self.world.ticks, self.births)
        if level.goal != old.goal or not level.same_field_as(old):
            self._reopen_goal()
        self.drill.change_level(level, self._rivals)
        self._weights = np.array(level.weights())
        if (level.name, level.size) != (old.name, old.size) and not level.same_field_as(old):
            self._start_afresh()

    def _start_afresh(self) -> None:
        """On another level, old places and old scores mean nothing."""
        self.ledger.forget(slice(None))
        self._recent_lives.clear()
        for slot in range(len(self.population.members)):
            self.drill.start_life(slot)

    def _reopen_goal(self) -> None:
        self.passed_at, self._lives_on_this_layout = None, 0
