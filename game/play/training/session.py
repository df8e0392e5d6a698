"""A training run: a learner on a level, under the player's commands."""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import ValidationError

from game.errors import RefusedError
from game.files.problems import first_problem
from game.model.career import Career
from game.model.insignia import Insignia, Names
from game.model.level import MAX_TASKS, Level, Task
from game.model.recording import Recording
from game.model.team import BRAIN_KINDS, MIN_SIZE, SquadTeams, Team
from game.play import commands
from game.play.learning import teaching
from game.play.learning.learner import Learner, LearnerSetup, PopulationFrame
from game.play.learning.registry import DEFAULT_LEARNER, LEARNERS
from game.play.learning.score_table import tasks_scored
from game.play.scheduler import TaskScheduler
from game.play.session import LoggedSession
from game.play.training.goals import GoalTracker
from game.play.training.history import TrainingHistory
from game.play.training.presets import DEFAULT
from game.sim.environment import Life
from game.sim.frame import FieldFrame
from game.sim.state import TICKS_PER_SECOND, Floats
from neat import Settings


@dataclass(frozen=True)
class TrainingStart:
    """All that a run depends on, besides its commands."""

    level: Level
    team: Team
    seed: int
    settings: Settings
    squads: SquadTeams
    recording: Recording


@dataclass(frozen=True)
class TrainingFrame:
    name: str
    insignia: Insignia
    names: Names
    career: Career
    seed: int
    ticks: int
    level: Level
    focus: int
    fields: tuple[FieldFrame, ...]
    """The field of each task."""
    task_of: tuple[int, ...]
    tasks_open: int
    population: PopulationFrame
    running_scores: Floats
    """Each slot's scores so far in its present life, in the task in focus."""
    learner: str
    senses: tuple[str, ...]
    brain_kind: str
    robot_class: str
    has_predictor: bool
    recording: Recording
    goal_shares: tuple[float, ...]
    passed_at: float | None

    @property
    def task(self) -> Task:
        return self.level.tasks[self.focus]

    @property
    def field(self) -> FieldFrame:
        return self.fields[self.focus]

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def has_modes(self) -> bool:
        return self.brain_kind != "single" or self.population.has_modes


def edited_level(command: commands.Edit, level: Level, focus: int) -> Level:
    try:
        return command.edited(level, focus)
    except ValidationError as error:
        raise RefusedError(first_problem(error)[1]) from error


class TrainingSession(LoggedSession[commands.Command, TrainingFrame]):
    learner: Learner
    scheduler: TaskScheduler
    goals: GoalTracker
    _team: Team
    """The team as the learner was given it."""

    def __init__(
        self,
        level: Level,
        team: Team,
        seed: int,
        settings: Settings = DEFAULT.settings,
        squads: SquadTeams = frozendict(),
        recording: Recording = (),
    ) -> None:
        super().__init__()
        self.start = TrainingStart(level, team, seed, settings, squads, recording)
        self.name, self.notes, self.recording, self.squads = team.name, team.notes, recording, dict(squads)
        self.insignia, self.career = team.identity, team.career
        self.focus = self._earlier_births = 0
        """The task that edits apply to."""
        self.is_learning = True
        self.ended: list[Life] = []
        """The lives that ended during the last `advance`."""
        # Training in pieces under one seed would otherwise draw the same starts and mutations in every piece.
        resumed_at = [round(team.seconds_trained * TICKS_PER_SECOND)] if team.scored_on == level.fingerprint() else []
        self._rng, self._history = np.random.default_rng([seed, *resumed_at]), TrainingHistory(team.history)
        self._steering = commands.Steer(0, 0, 0)
        self._check_squads(level)
        self._start_learner(team.resized(max(len(team.brains), MIN_SIZE)), level)

    def advance(self, ticks: int = 1, until_passed: bool = False) -> None:
        """Run some ticks. With `until_passed`, stop at the one in which the goal is met."""
        self.ended, end = [], self.ticks + ticks
        while self.ticks < end and not (until_passed and self.goals.passed_at is not None):
            self._run(min(end - self.ticks, self.learner.ticks_until_due()))

    def _run(self, most_ticks: int) -> None:
        """Run until a life ends, or for so many ticks, and let the learner act."""
        scheduler, learner = self.scheduler, self.learner
        ticks, lives = scheduler.run(most_ticks)
        self.ticks += ticks
        self.ended += lives
        learner.wait(ticks - 1)
        for life in lives:
            learner.record_life(life)
            self.goals.count(life, self.ticks)
            if scheduler.tasks_open < len(scheduler.environments) and self.goals.is_met(scheduler.tasks_open - 1):
                scheduler.tasks_open += 1
                learner.follow_level()
        learner.tick(self.is_learning)

    @property
    def level(self) -> Level:
        return self.scheduler.level

    @property
    def task(self) -> Task:
        return self.level.tasks[self.focus]

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def births(self) -> int:
        return self._earlier_births + self.learner.births

    def team(self) -> Team:
        """Return the team as it is now. Training goes on without changing it."""
        history = self._history.up_to(self.level, self.ticks, self.births)
        team = replace(self.learner.team(), insignia=self.insignia, career=self.career)
        return replace(team, name=self.name, notes=self.notes, history=history)

    def frame(self) -> TrainingFrame:
        scheduler, team = self.scheduler, self._team
        return TrainingFrame(
            name=self.name,
            insignia=self.insignia,
            names=team.names(),
            career=self.career,
            seed=self.start.seed,
            ticks=self.ticks,
            level=self.level,
            focus=self.focus,
            fields=tuple(environment.world.frame() for environment in scheduler.environments),
            task_of=tuple(scheduler.task_of),
            tasks_open=scheduler.tasks_open,
            population=self.learner.frame(),
            running_scores=scheduler.environments[self.focus].scores(),
            learner=self.learner_name,
            senses=team.senses,
            brain_kind=team.brain_kind,
            robot_class=team.robot_class,
            has_predictor=team.predictor is not None,
            recording=self.recording,
            goal_shares=tuple(map(self.goals.share_in, range(len(self.level.tasks)))),
            passed_at=self.goals.passed_at,
        )

    def _apply(self, command: commands.Command) -> None:
        match command:
            case commands.Restore(team):
                self._restore(team)
            case commands.DropPredictor():
                self._replace_learner(replace(self.team(), predictor=None))
            case commands.SetLearner(name):
                if name not in LEARNERS:
                    raise RefusedError(f"There is no learner called {name!r}.")
                if name != self.learner_name:
                    self._replace_learner(self.team(), name, self.scheduler.tasks_open)
            case commands.Shaping():
                self._shape(command)
            case commands.Edit():
                self._change_level(edited_level(command, self.level, self.focus))
            case commands.SetRecording(recording) if recording != self.recording:
                self.recording = recording
                self._apply_recording()
                tasks = enumerate(self.level.tasks)
                self.learner.follow_level([index for index, task in tasks if task.sliders.get("move_like_me")])
            case commands.AddSquadTeams(teams):
                self.squads |= teams
            case commands.SetLearning(on):
                self.is_learning = on
            case commands.Rename(name, notes):
                self.name, self.notes = name, notes
            case commands.SetInsignia(insignia):
                self.insignia = insignia
            case commands.SetCareer(career):
                self.career = career
            case commands.Focus(task):
                self.focus = min(task, len(self.level.tasks) - 1)
                self._steer()
            case commands.Steer():
                self._steering = command
                self._steer()

    def _shape(self, command: commands.Shaping) -> None:
        if isinstance(command, commands.Teach) and not self.recording:
            raise RefusedError("There is no recording to teach from.")
        if isinstance(command, commands.SetBrainKind) and command.kind not in BRAIN_KINDS:
            raise RefusedError(f"There is no kind of brain called {command.kind!r}.")
        if not self.learner.accepts(command):
            self._replace_learner(self.team())
        self.learner.apply(command, self.recording, self.focus)
        if isinstance(command, commands.SetBrainKind):
            self._team = replace(self._team, brain_kind=command.kind)

    def _steer(self) -> None:
        for index, environment in enumerate(self.scheduler.environments):
            world, unit = environment.world, self._steering.unit
            is_here = index == self.focus and unit is not None and unit < len(world.controls)
            world.steer(self._steering.controls, unit if is_here else None)

    def _restore(self, team: Team) -> None:
        left = self.team()
        # Ids keep counting up, so that none is ever given to two brains.
        ids = {key: max(getattr(team, key), getattr(left, key)) for key in ("next_brain_id", "next_species_id")}
        team = replace(team, **ids)
        self._replace_learner(team.resized(len(left.brains)))
        self._history.go_back(team.history, self.ticks, self.births)

    def _replace_learner(
        self, team: Team, name: str = DEFAULT_LEARNER, tasks_open: int = 0, level: Level | None = None
    ) -> None:
        self._earlier_births = self.births
        self._start_learner(team, level or self.level, name, tasks_open)

    def _start_learner(self, team: Team, level: Level, name: str = DEFAULT_LEARNER, tasks_open: int = 0) -> None:
        team = replace(team.with_senses(self._senses_needed(team, level)), insignia=self.insignia)
        self._team, self.learner_name, self.focus = team, name, min(self.focus, len(level.tasks) - 1)
        setup = LearnerSetup(team, level.tasks[self.focus], self.squads, self._rng, self.start.settings)
        self.learner = LEARNERS[name](setup)
        scored = team.brains if team.scored_on == level.fingerprint() else ()
        self._open(level, tasks_open or max((tasks_scored(brain.scores or {}) for brain in scored), default=1))

    def _senses_needed(self, team: Team, level: Level) -> list[str]:
        return [*level.ground_senses(), *team.senses_needed(self.squads[name] for name in level.squad_names())]

    def _open(self, level: Level, course_tasks: int = 1) -> None:
        """Make new environments. In a course, only the first `course_tasks` are open."""
        tasks_open, allies = course_tasks if level.course else MAX_TASKS, self._team.lineup_of(()).allies
        self.scheduler = TaskScheduler(level, self.learner.controller, self._rng, self.squads, tasks_open, allies)
        self.goals, self.focus = GoalTracker(level), min(self.focus, len(level.tasks) - 1)
        self._apply_recording()
        self.learner.start(self.scheduler)
        self._steer()

    def _change_level(self, level: Level) -> None:
        self._check_squads(level)
        old, moved = self.level, not level.same_fields_as(self.level)
        if (level.name, level.all_sliders()) != (old.name, old.all_sliders()):
            self._history.close_entry(old, self.ticks, self.births)
        if not set(self._senses_needed(self._team, level)) <= set(self._team.senses):  # that takes a new learner
            self._replace_learner(self.team(), self.learner_name, self.scheduler.tasks_open * old.course, level)
            return
        is_another_field = moved and (level.name, level.first_task.size) != (old.name, old.first_task.size)
        if is_another_field or not self.scheduler.can_change_to(level):
            self.learner.follow_level()  # keeps the ranking, although the scores are dropped
            self._open(level)
            return
        pairs = list(enumerate(zip(level.tasks, old.tasks, strict=True)))
        rescored = [index for index, (task, before) in pairs if not task.scores_like(before)]
        if reopened := [index for index, (task, before) in pairs if index in rescored or task.goal != before.goal]:
            self.goals.reopen(level, self.ticks, reopened)
        self.scheduler.change_level(level, self.squads)
        if moved:
            self._apply_recording()
        self.learner.follow_level(rescored)

    def _check_squads(self, level: Level) -> None:
        if missing := [name for name in level.squad_names() if name not in self.squads]:
            raise RefusedError(f"The team {missing[0]!r} of a squad has not been given.")

    def _apply_recording(self) -> None:
        for environment, task in zip(self.scheduler.environments, self.level.tasks, strict=True):
            robots = environment.controller.size
            environment.set_extra_rules(teaching.imitation_rules(self.recording, self._team.senses, task, robots))
