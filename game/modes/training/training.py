"""Evolution that takes the player's commands."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pydantic import ValidationError

from game.files.problems import first_problem
from game.modes.training import commands, predictors, teaching
from game.modes.training.drill import rivals_for
from game.modes.training.evolution import Evolution
from game.sim.events import Event
from game.sim.level import Level
from game.sim.recording import Recording
from game.sim.team import BRAIN_KINDS, Team
from neat import Genome

_BRAINS_A_MILESTONE, _MOST_MILESTONE_BRAINS = 5, 40
_SHARE_SPARED = 0.2


class RefusedError(Exception):
    """A command that cannot be carried out. Nothing was changed."""


class Training(Evolution):
    """The same level, team, seed and commands give the same run."""

    def apply(self, command: commands.Command) -> None:
        """Raises `RefusedError`, or `FileError` if a squad's team cannot be read. Then nothing has changed."""
        self._check(command)
        if isinstance(command, commands.Milestone | commands.FreshBlood | commands.Teach | commands.SetBrainKind):
            self._evolve_predictor(False)
        match command:
            case commands.Smite(brain_id):
                self._on_brain(brain_id, self._smite)
            case commands.Converge(brain_id):
                self._on_brain(brain_id, self._converge)
            case commands.FreshBlood():
                self._take_in({slot: self.population.mutator.first_genome() for slot in self._all_but_the_best()})
            case commands.Milestone():
                best = [brain.member for brain in self.team().best_first()[:_BRAINS_A_MILESTONE]]
                kept = {member.id: member for member in (*self.population.milestones, *best)}
                self.population.milestones = list(kept.values())[-_MOST_MILESTONE_BRAINS:]
            case commands.DropMilestones():
                self.population.milestones = []
            case commands.Restore(team):
                self._restore(team)
            case commands.SetBrainKind(kind):
                self._team = replace(self._team, brain_kind=kind)
                self._follow_rules()
            case commands.SetRecording(recording):
                self._set_recording(recording)
            case commands.Teach():
                self._teach()
            case commands.EvolvePredictor(on):
                self._evolve_predictor(on)
            case commands.DropPredictor():
                self._take_over(replace(self.team(), predictor=None), self.level)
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

    def _check(self, command: commands.Command) -> None:
        match command:
            case commands.Teach() if not self.recording:
                raise RefusedError("There is no recording to teach from.")
            case commands.SetBrainKind(kind) if kind not in BRAIN_KINDS:
                raise RefusedError(f"There is no kind of brain called {kind!r}.")

    def _set_recording(self, recording: Recording) -> None:
        if recording != self.recording:
            self._last_ranking, self.recording = self._fitness_by_id(), recording
            self._hand_out_guides()
            self._follow_rules()
            for index, task in enumerate(self.level.all_tasks):
                if task.sliders.get("move_like_me"):
                    self._outdate_scores(index)

    def _evolve_predictor(self, on: bool) -> None:
        if on == self.evolves_predictor:
            return
        if not on:
            self._take_over(self.team(), self.level)
            return
        self._team, self._last_ranking = self.team(), {}
        self._crew = predictors.Crew(self._team, self._rng)
        self.population = predictors.predictors_for(self._team, self.task, self._rivals, self._rng)
        self._open(self.level, self.rota.tasks_open)

    def _teach(self) -> None:
        slots, members = self._all_but_the_best(), self.population.members
        pupils = teaching.pupils(self.recording, self.senses, len(slots), self._rng)
        self._take_in(
            {
                slot: teaching.taught(members[slot].genome, pupil, self.focus)
                for slot, pupil in zip(slots, pupils, strict=True)
            }
        )

    def _all_but_the_best(self) -> list[int]:
        fitness, mature = self.ranking()
        spared = int(mature.sum() * _SHARE_SPARED) if fitness.any() else 0
        return np.argsort(-np.where(mature, fitness, -np.inf), kind="stable")[spared:].tolist()

    def _take_in(self, newcomers: dict[int, Genome]) -> None:
        self.population.take_in(newcomers)
        self._follow_rules()
        for slot in newcomers:
            self._field_newborn(slot)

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
        left = self.team()
        # Ids go on from where they had got to, so that none is ever given to two brains.
        team = replace(
            team,
            next_brain_id=max(team.next_brain_id, left.next_brain_id),
            next_species_id=max(team.next_species_id, left.next_species_id),
        )
        self._take_over(team.resized(len(left.brains)), self.level)
        self._logbook.go_back(team.history, self.ticks, self.births)

    def _change_level(self, level: Level) -> None:
        old, moved = self.level, not level.same_fields_as(self.level)
        self._rivals = rivals_for(level, known=self._rivals)
        self._last_ranking = self._fitness_by_id()
        if (level.name, level.all_sliders()) != (old.name, old.all_sliders()):
            self._logbook.close_stint(old, self.ticks, self.births)
        if not self.rota.can_change_to(level) or (moved and (level.name, level.size) != (old.name, old.size)):
            self._open(level)  # on another level, old places and old scores mean nothing
            return
        pairs = list(enumerate(zip(level.all_tasks, old.all_tasks, strict=True)))
        rescored = [index for index, (task, before) in pairs if not task.scores_like(before)]
        for index in rescored:
            self._outdate_scores(index)
        if reopened := [index for index, (task, before) in pairs if index in rescored or task.goal != before.goal]:
            self.goals.reopen(level, self.ticks, reopened)
        self.rota.change_level(level, self._rivals)
        if moved:
            self._hand_out_guides()
        self._follow_rules()
