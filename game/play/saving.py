"""Keeping the training in progress: its autosave, and saving its team, level and recording to the library."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import NamedTuple

from game.errors import FileError
from game.files.autosave import Autosave, read_autosave, set_autosave_aside, write_autosave
from game.files.library import LEVELS, RECORDINGS, TEAMS
from game.files.locks import AutosaveSlot, abandoned_autosave_slots, first_free_autosave_slot, library_lock
from game.model.level import Level
from game.play import commands
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.progress import mission_named
from game.play.training.workspace import Workspace
from game.sim.enemies import Squad

AUTOSAVE_SECONDS = 15.0


@dataclass(frozen=True)
class Work:
    """A training, and the mission that it is part of, if any."""

    workspace: Workspace
    attempt: MissionAttempt | None = None

    @property
    def level_saved(self) -> bool:
        """Changes to a mission's field are scaffolding, and not worth saving."""
        return bool(self.attempt) or self.workspace.level_saved

    @property
    def is_saved(self) -> bool:
        return self.workspace.team_saved and self.level_saved and self.workspace.recording_saved

    def autosave(self) -> Autosave:
        mission = self.attempt.saved_state() if self.attempt else None
        return replace(self.workspace.autosave(), level_saved=self.level_saved, mission=mission)

    def save_team(self, name: str) -> str:
        """Like the other saves, return what to call the result."""
        training, path = self.workspace.training, TEAMS.path_for(name)
        notes = training.notes
        with suppress(FileError):  # notes are written in the library, so those there are the latest
            notes = TEAMS.read(path).notes or notes
        TEAMS.save(path, replace(training.team(), name=name, notes=notes))
        training.submit(commands.Rename(name, notes))
        self.workspace.team_saved = True
        return f"team “{name}”"

    def save_level(self, name: str) -> str:
        level = self.workspace.level
        level = level.changed(name=name, description=level.description if name == level.name else "")
        LEVELS.save(LEVELS.path_for(name), level)
        self.workspace.note_level_saved(level)
        return f"level “{name}”"

    def save_recording(self, name: str) -> str:
        RECORDINGS.save(RECORDINGS.path_for(name), self.workspace.training.recording)
        self.workspace.recording_saved = True
        return f"recording “{name}”"

    def save_unsaved(self) -> str:
        """Save each part that is saved nowhere, under a name of its own."""
        workspace, level = self.workspace, self.workspace.level.name
        with library_lock(TEAMS.folder):
            kept = [] if workspace.team_saved else [self.save_team(TEAMS.free_name(workspace.training.name))]
            kept += [] if self.level_saved else [self.save_level(LEVELS.free_name(level))]
            kept += [] if workspace.recording_saved else [self.save_recording(RECORDINGS.free_name(level))]
        return " and ".join(kept)


class Recovery(NamedTuple):
    work: Work | None
    lost_squads: list[FileError]


def recover(slot: AutosaveSlot) -> Recovery:
    """Open the training that an autosave holds. One that cannot be opened is set aside."""
    try:
        saved = read_autosave(slot.folder)
    except FileError as error:
        aside = set_autosave_aside(slot.folder)
        raise FileError(aside, f"holds an autosave that could not be opened: {error.cause}") from error
    if not saved:
        return Recovery(None, [])
    level, lost = without_lost_squads(saved.level)
    workspace, mission = (
        Workspace.resume(replace(saved, level=level)),
        saved.mission and mission_named(saved.mission.key),
    )
    fits = mission and len(mission.level.tasks) == len(level.tasks)
    return Recovery(
        Work(workspace, MissionAttempt(mission, workspace, saved.mission) if mission and fits else None), lost
    )


def save_abandoned_work() -> list[str]:
    """Move to the library what second copies of the game left unsaved, and return what it is called there."""
    kept = []
    for slot in abandoned_autosave_slots():
        if work := recover(slot).work:
            kept.append(work.save_unsaved())
        slot.clear()
    return list(filter(None, kept))


def without_lost_squads(level: Level) -> tuple[Level, list[FileError]]:
    """A squad whose team was since deleted must not lock the player out of their work, so it leaves the field."""
    lost = {}
    for name in level.squad_names():
        try:
            TEAMS.named(name)
        except FileError as error:
            lost[name] = error
    tasks = [
        task.changed(enemies=[each for each in task.enemies if not (isinstance(each, Squad) and each.team in lost)])
        for task in level.tasks
    ]
    return level.changed(tasks=tasks), list(lost.values())


class SaveManager:
    """Holds the training in progress while the player is on any screen, and autosaves it."""

    def __init__(self) -> None:
        self.work: Work | None = None
        self.slot = first_free_autosave_slot()
        self._writer, self._last_autosave = ThreadPoolExecutor(1), monotonic()
        self._writing: Future[None] | None = None
        self._written: object = None

    def keep_up(self) -> None:
        """Autosave if it is time to. Raise `FileError` if the last autosave failed."""
        if self._writing and self._writing.done():
            self._finish_writing()
        if not self._writing and monotonic() - self._last_autosave > AUTOSAVE_SECONDS:
            self.autosave()

    def autosave(self) -> None:
        """The file is written on another thread, from values that no longer change."""
        self._last_autosave = monotonic()
        if work := self.work:
            training = work.workspace.training
            state = work, training.ticks, len(training.log), work.workspace.team_saved, work.is_saved
            if state != self._written:
                self._written, self._writing = (
                    state,
                    self._writer.submit(write_autosave, self.slot.folder, work.autosave()),
                )

    def flush(self) -> None:
        """Autosave, and wait for it."""
        self.autosave()
        self._finish_writing()

    def _finish_writing(self) -> None:
        writing, self._writing = self._writing, None
        if writing and writing.exception():
            self._written = None
            writing.result()
