"""Keeping the training in progress: its autosave, and saving its team, level and recording to the library."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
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
PendingSave = Callable[[], Callable[[], str]]
"""A function that writes files on any thread. It returns another, which marks the work as saved and names it."""


@dataclass(frozen=True)
class Work:
    """A training, and the mission that it is part of, if any."""

    workspace: Workspace
    attempt: MissionAttempt | None = None

    @property
    def level_saved(self) -> bool:
        """Whether the level is saved. Changes to a mission's field are only training aids, so they count as saved."""
        return bool(self.attempt) or self.workspace.level_saved

    @property
    def is_saved(self) -> bool:
        return self.workspace.team_saved and self.level_saved and self.workspace.recording_saved

    def autosave(self) -> Autosave:
        mission = self.attempt.saved_state() if self.attempt else None
        return replace(self.workspace.autosave(), level_saved=self.level_saved, mission=mission)

    def team_save(self, name: str | None = None) -> PendingSave:
        """Return a save of the team. Without a name, this and the other saves take a free one, and replace nothing."""
        team = self.workspace.training.team()

        def write() -> Callable[[], str]:
            with library_lock(TEAMS.folder, required=not name):
                chosen, notes = name or TEAMS.free_name(team.name), team.notes
                with suppress(FileError):  # notes are written in the library, so those there are the latest
                    notes = TEAMS.read(TEAMS.path_for(chosen)).notes or notes
                TEAMS.save(TEAMS.path_for(chosen), replace(team, name=chosen, notes=notes))
            return partial(mark_saved, chosen, notes)

        def mark_saved(name: str, notes: str) -> str:
            self.workspace.training.submit(commands.Rename(name, notes))
            self.workspace.team_saved = True
            return f"team “{name}”"

        return write

    def level_save(self, name: str | None = None) -> PendingSave:
        level = self.workspace.level

        def write() -> Callable[[], str]:
            chosen = name or LEVELS.free_name(level.name)
            named = level.changed(name=chosen, description=level.description if chosen == level.name else "")
            LEVELS.save(LEVELS.path_for(chosen), named)
            return partial(mark_saved, named)

        def mark_saved(named: Level) -> str:
            self.workspace.mark_level_saved(named)
            return f"level “{named.name}”"

        return write

    def recording_save(self, name: str | None = None) -> PendingSave:
        recording, level_name = self.workspace.training.recording, self.workspace.level.name

        def write() -> Callable[[], str]:
            RECORDINGS.save(RECORDINGS.path_for(chosen := name or RECORDINGS.free_name(level_name)), recording)
            return partial(mark_saved, chosen)

        def mark_saved(name: str) -> str:
            self.workspace.recording_saved = True
            return f"recording “{name}”"

        return write

    def unsaved(self) -> PendingSave:
        """Return a save of each part that is saved nowhere."""
        saves = [] if self.workspace.team_saved else [self.team_save()]
        saves += [] if self.level_saved else [self.level_save()]
        saves += [] if self.workspace.recording_saved else [self.recording_save()]

        def write() -> Callable[[], str]:
            written = [save() for save in saves]
            return lambda: " and ".join(mark_saved() for mark_saved in written)

        return write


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
    workspace = Workspace.resume(replace(saved, level=level))
    mission = saved.mission and mission_named(saved.mission.key)
    fits = mission and len(mission.level.tasks) == len(level.tasks)
    attempt = MissionAttempt(mission, workspace, saved.mission) if mission and fits else None
    return Recovery(Work(workspace, attempt), lost)


def save_abandoned_work() -> list[str]:
    """Move to the library what second copies of the game left unsaved, and return what it is called there."""
    kept = []
    for slot in abandoned_autosave_slots():
        if work := recover(slot).work:
            mark_saved = work.unsaved()()
            kept.append(mark_saved())
        slot.clear()
    return list(filter(None, kept))


def without_lost_squads(level: Level) -> tuple[Level, list[FileError]]:
    """Return the level without the squads whose teams cannot be read, and the error for each of those."""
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

    def update(self) -> None:
        """Autosave if it is time to. Raise `FileError` if the last autosave failed."""
        if self._writing and self._writing.done():
            self.wait()
        if not self._writing and monotonic() - self._last_autosave > AUTOSAVE_SECONDS:
            self.autosave()

    def autosave(self) -> None:
        """Start an autosave if anything has changed. The file is written on another thread, from immutable values."""
        self._last_autosave = monotonic()
        if work := self.work:
            training = work.workspace.training
            state = work, training.ticks, len(training.log), work.workspace.team_saved, work.is_saved
            if state != self._written:
                self._written = state
                self._writing = self._writer.submit(write_autosave, self.slot.folder, work.autosave())

    def flush(self) -> None:
        """Autosave, and wait for it."""
        self.autosave()
        self.wait()

    def wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing and writing.exception():
            self._written = None
            writing.result()
