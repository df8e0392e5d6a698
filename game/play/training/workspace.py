"""A training session as the player works with it: with undo, charts, lap records and a timeline."""

from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from game.files.autosave import Autosave, Snapshot
from game.files.library import squad_teams
from game.model.level import Level
from game.model.recording import Recording
from game.model.team import Team
from game.play import commands
from game.play.learning.registry import DEFAULT_LEARNER, LEARNERS
from game.play.session import Session
from game.play.training.charts import ChartRecorder, ChartsFrame
from game.play.training.lap_records import LapRecords, LapsFrame
from game.play.training.session import TrainingFrame, TrainingSession, edited_level
from game.play.training.timeline import Timeline
from game.sim.environment import Life

_MAX_UNDO_STEPS = 200


@dataclass(frozen=True)
class Gesture:
    """An edit that is part of a drag. Successive edits with the same `key` are undone as one."""

    edit: commands.Edit
    key: Hashable


@dataclass(frozen=True)
class LoadLevel:
    level: Level


type WorkspaceCommand = commands.Command | Gesture | LoadLevel | Literal["undo", "redo"]


@dataclass(frozen=True)
class WorkspaceFrame(TrainingFrame):
    charts: ChartsFrame
    timeline: tuple[Snapshot, ...]
    laps: LapsFrame
    """The lap records of the task in focus."""
    can_undo: bool
    can_redo: bool
    level_saved: bool
    tools: frozenset[str] | None = None
    """The tools and sliders that the player may use, by the names that missions give them. None allows all."""

    def allows(self, tool: str) -> bool:
        return self.tools is None or tool in self.tools


class Workspace(Session[WorkspaceCommand, WorkspaceFrame]):
    """A training session with undo and observers. The observers change nothing, so it trains the same team."""

    def __init__(
        self, level: Level, team: Team, seed: int, timeline: Sequence[Snapshot] = (), recording: Recording = ()
    ) -> None:
        self.training = training = TrainingSession(level, team, seed, squads=squad_teams(level), recording=recording)
        self.charts, self.timeline = ChartRecorder(training, team.seconds_trained), Timeline(training, timeline)
        self.lap_records = LapRecords(training)
        self.team_saved = self.recording_saved = True
        self.saved_level: Level | None = level
        self._undo: deque[Level] = deque(maxlen=_MAX_UNDO_STEPS)
        self._redo: deque[Level] = deque()
        self._gesture: Hashable = None
        self.ended: list[Life] = []
        """The lives that ended during the last `advance`."""

    @classmethod
    def resume(cls, saved: Autosave) -> Self:
        workspace = cls(saved.level, saved.team, saved.seed, saved.timeline, saved.recording)
        workspace.team_saved, workspace.recording_saved = saved.team_saved, saved.recording_saved
        workspace.saved_level = saved.level if saved.level_saved else None
        workspace.training.submit(commands.SetLearner(saved.learner if saved.learner in LEARNERS else DEFAULT_LEARNER))
        if saved.charts:
            workspace.charts.restore(saved.charts)
        workspace.lap_records.restore(saved.lap_records)
        return workspace

    def autosave(self) -> Autosave:
        training = self.training
        return Autosave(
            level=training.level,
            team=training.team(),
            seed=training.start.seed,
            team_saved=self.team_saved,
            level_saved=self.level_saved,
            timeline=tuple(self.timeline.snapshots),
            learner=training.learner_name,
            recording=training.recording,
            recording_saved=self.recording_saved,
            charts=self.charts.saved(),
            lap_records=self.lap_records.saved(),
        )

    @property
    def level(self) -> Level:
        return self.training.level

    @property
    def level_saved(self) -> bool:
        """Whether the layout is on disk. Sliders do not count, because the team's history keeps those."""
        return self.saved_level is not None and self.level.same_fields_as(self.saved_level)

    def advance(self, ticks: int = 1) -> None:
        training, observers = self.training, (self.charts, self.lap_records, self.timeline)
        end, interval = training.ticks + ticks, min(observer.interval for observer in observers)
        self.ended = []
        while training.ticks < end:
            training.advance(min(interval - training.ticks % interval, end - training.ticks))
            self.ended += training.ended
            for observer in observers:
                observer.observe()
        self.team_saved &= not self.training.is_learning

    def frame(self) -> WorkspaceFrame:
        frame = self.training.frame()
        return WorkspaceFrame(
            **vars(frame),
            charts=self.charts.frame(frame.population.species.tolist()),
            timeline=tuple(self.timeline.snapshots),
            laps=self.lap_records.frame(),
            can_undo=bool(self._undo),
            can_redo=bool(self._redo),
            level_saved=self.level_saved,
        )

    def submit(self, command: WorkspaceCommand) -> None:
        """Raise `RefusedError`, or `FileError` if a squad's team cannot be read. Then nothing has changed."""
        match command:
            case "undo":
                self._step_through(self._undo, self._redo, "Undo")
            case "redo":
                self._step_through(self._redo, self._undo, "Redo")
            case LoadLevel(level):
                self._edit(commands.SetLevel(level, "Level loaded"))
                self.saved_level, self.charts.heat[:] = level, 0
            case Gesture(edit, key):
                self._edit(edit, key)
            case commands.Edit():
                self._edit(command)
            case commands.Shaping():
                self._shape(command)
            case _:
                self.training.submit(command)
                if isinstance(command, commands.SetRecording):
                    self.recording_saved = not command.recording
                self.team_saved &= not isinstance(command, commands.SetInsignia | commands.SetCareer)

    def mark_level_saved(self, level: Level) -> None:
        """Mark the level as saved. If it got a new name, the undo steps get that name too."""
        for steps in (self._undo, self._redo):
            for index, step in enumerate(list(steps)):
                if step.name == self.level.name:
                    steps[index] = step.changed(name=level.name, description=level.description)
        self.training.submit(commands.SetLevel(level))
        self.saved_level = level

    def _edit(self, command: commands.Edit, gesture: Hashable = None) -> None:
        training, before, task_before = self.training, self.level, self.training.task
        if teams := squad_teams(edited_level(command, before, training.focus), known=before.squad_names()):
            training.submit(commands.AddSquadTeams(teams))
        training.submit(command)
        if self.level == before:
            return
        if gesture is None or gesture != self._gesture:
            self._undo.append(before)
            self._record_edit(command.describe(task_before))
        self._gesture = gesture
        self._redo.clear()

    def _shape(self, command: commands.Shaping) -> None:
        """Apply a command to the brains. If it can replace many at once, keep a snapshot from before it."""
        is_small = isinstance(command, commands.Smite | commands.Milestone)
        before = None if is_small else self.timeline.take(f"Before: {command.label.lower()}")
        self.training.submit(command)
        if before:
            self.timeline.keep(before)
        self.charts.mark(command.label)
        self.team_saved = False

    def _step_through(self, source: deque[Level], target: deque[Level], label: str) -> None:
        if source:
            target.append(self.level)
            self.training.submit(commands.SetLevel(source.pop()))
            self._gesture = None
            self._record_edit(label)

    def _record_edit(self, label: str) -> None:
        self.charts.mark(label)
        self.timeline.record_edit(label)
