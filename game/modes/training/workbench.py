"""Training as a player sits at it: with undo, charts, and a timeline to go back along."""

from collections import deque
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Self

from game.files.autosave import Autosave, Snapshot
from game.modes.training import commands
from game.modes.training.laps import Timekeeper
from game.modes.training.progress import Progress
from game.modes.training.training import Training
from game.sim.level import Level
from game.sim.recording import Recording
from game.sim.state import to_ticks
from game.sim.team import Team

MOST_SNAPSHOTS = 24
_TICKS_A_SNAPSHOT = to_ticks(30)
_TICKS_BETWEEN_PRECAUTIONS = to_ticks(10)
_MOST_UNDO_STEPS = 200


class Workbench:
    """Nothing here draws on the run's random numbers, so it trains the same team as a bare `Training`."""

    def __init__(
        self, level: Level, team: Team, seed: int, timeline: Sequence[Snapshot] = (), recording: Recording = ()
    ) -> None:
        self.training = Training(level, team, seed, recording=recording)
        self.progress = Progress(self.training, team.seconds_trained)
        self.timeline = list(timeline)
        self.team_saved = self.recording_saved = True
        self.timekeepers: dict[int, Timekeeper] = {}
        """By task, for those with a track."""
        self.saved_level: Level | None = level
        self._undo: deque[Level] = deque(maxlen=_MOST_UNDO_STEPS)
        self._redo: list[Level] = []
        self._gesture: Hashable = None
        self._last_precaution = 0
        self._keep_time()
        if not timeline:
            self._keep(self._snapshot("Start"))

    @classmethod
    def resume(cls, autosave: Autosave) -> Self:
        bench = cls(autosave.level, autosave.team, autosave.seed, autosave.timeline, autosave.recording)
        bench.take_up(autosave)
        return bench

    def take_up(self, autosave: Autosave) -> None:
        self.team_saved, self.saved_level = autosave.team_saved, autosave.level if autosave.level_saved else None
        self.training.apply(commands.EvolvePredictor(autosave.evolves_predictor))
        self.recording_saved = autosave.recording_saved
        if autosave.charts:
            self.progress.restore(autosave.charts)
        for task, keeper in self.timekeepers.items():
            keeper.records.extend(autosave.lap_records.get(task, ()))

    def autosave(self) -> Autosave:
        training = self.training
        return Autosave(
            training.level,
            training.team(),
            training.seed,
            self.team_saved,
            self.level_saved,
            tuple(self.timeline),
            training.evolves_predictor,
            training.recording,
            self.recording_saved,
            charts=self.progress.saved(),
            lap_records={
                task: tuple(keeper.records)
                for task, keeper in self.timekeepers.items()
                if [keeper.track] == [each.track for each in self.level.all_tasks[task : task + 1]]
            },
        )

    @property
    def level(self) -> Level:
        return self.training.level

    @property
    def task(self) -> Level:
        """The part of the level that is being edited."""
        return self.training.task

    @property
    def level_saved(self) -> bool:
        """Whether the layout is on disk. Sliders do not count: the team's history keeps those."""
        return self.saved_level is not None and self.level.same_fields_as(self.saved_level)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def allows(self, tool: str) -> bool:
        """By the names that missions have for tools and sliders."""
        return True

    def tick(self) -> None:
        self.training.tick()
        self.progress.watch()
        self._keep_time()
        self.team_saved = False
        if self.training.ticks % _TICKS_A_SNAPSHOT == 0:
            self._keep(self._snapshot(self.level.name))

    def edit(self, command: commands.Edit, gesture: Hashable = None) -> None:
        """Change the level. Edits that follow each other with the same `gesture`, as in one drag, undo as one."""
        before, task_before = self.level, self.task
        self.training.apply(command)
        if self.level == before:
            return
        if gesture is None or gesture != self._gesture:
            self._undo.append(before)
            self._note_edit(command.describe(task_before))
        self._gesture = gesture
        self._redo.clear()

    def undo(self) -> None:
        self._step_through(self._undo, self._redo, "Undo")

    def redo(self) -> None:
        self._step_through(self._redo, self._undo, "Redo")

    def load_level(self, level: Level) -> None:
        self.edit(commands.SetLevel(level, "Level loaded"))
        self.saved_level = level
        self.progress.heat[:] = 0

    def note_level_saved(self, level: Level) -> None:
        """The level in force was saved, perhaps under a new name, which undo should then not take back."""
        old_name, words = self.level.name, {"name": level.name, "description": level.description}
        for steps in (self._undo, self._redo):
            for index, step in enumerate(list(steps)):
                steps[index] = step.model_copy(update=words) if step.name == old_name else step
        self.training.apply(commands.SetLevel(level))
        self.saved_level = level

    def shape(self, command: commands.Shaping) -> None:
        """Act on the brains. Whatever replaces many of them at once can be taken back on the timeline."""
        is_small = isinstance(command, commands.Smite | commands.Milestone)
        before = None if is_small else self._snapshot(f"Before: {command.label.lower()}")
        self.training.apply(command)
        if before:
            self._keep(before)
        self.progress.mark(command.label)
        self.team_saved = False

    def set_recording(self, recording: Recording, saved: bool = False) -> None:
        self.training.apply(commands.SetRecording(recording))
        self.recording_saved = saved or not recording

    def _keep_time(self) -> None:
        for task, drill in enumerate(self.training.rota.drills):
            keeper = self.timekeepers.get(task)
            if not drill.level.track:
                self.timekeepers.pop(task, None)
                continue
            if not keeper or keeper.drill is not drill or keeper.track is not drill.level.track:
                records = keeper.records if keeper and keeper.track == drill.level.track else ()
                keeper = self.timekeepers[task] = Timekeeper(drill, records)
            keeper.watch([life for life in self.training.ended if life.task == task])

    def _step_through(self, source: deque[Level] | list[Level], target: deque[Level] | list[Level], label: str) -> None:
        if source:
            before = self.level
            self.training.apply(commands.SetLevel(source[-1]))
            source.pop()
            target.append(before)
            self._gesture = None
            self._note_edit(label)

    def _note_edit(self, label: str) -> None:
        """No tick has run under the edit yet, so the brains are still as they were before it."""
        self.progress.mark(label)
        ticks = self.training.ticks
        if ticks - self._last_precaution >= _TICKS_BETWEEN_PRECAUTIONS:
            self._last_precaution = ticks
            self._keep(self._snapshot(f"Before: {label.lower()}"))

    def _snapshot(self, label: str) -> Snapshot:
        team = self.training.team()
        goal_share = self.training.goal_share if self.training.goals.exists and self.training.ticks else None
        return Snapshot(label, team.seconds_trained, goal_share, team)

    def _keep(self, snapshot: Snapshot) -> None:
        self.timeline.append(snapshot)
        if len(self.timeline) > MOST_SNAPSHOTS:
            del self.timeline[self._least_missed()]

    def _least_missed(self) -> int:
        """The snapshot that leaves the smallest gap for its age. One taken before a change is the last to go."""
        times = [0.0]
        for earlier, later in pairwise(self.timeline):
            times.append(times[-1] + abs(later.seconds_trained - earlier.seconds_trained))

        def loss(index: int) -> float:
            weight = 20 if self.timeline[index].label.startswith("Before") else 1
            return weight * (times[index + 1] - times[index - 1] + 1) / (times[-1] - times[index] + 30)

        return min(range(1, len(self.timeline) - 3), key=loss)
