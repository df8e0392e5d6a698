"""Keeping the training in progress: its autosave, and saving its team, level and recording to the library."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import NamedTuple, Self

from game.errors import FileError
from game.files.autosave import Autosave, read_autosave, set_autosave_aside, write_autosave
from game.files.library import LEVELS, RECORDINGS, TEAMS, with_career_from
from game.files.locks import AutosaveSlot, abandoned_autosave_slots, first_free_autosave_slot, library_lock
from game.model.level import Level
from game.model.recording import Recording
from game.model.team import Team
from game.play import commands
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.progress import mission_named
from game.play.training.workspace import Workspace
from game.sim.enemies import Squad

AUTOSAVE_SECONDS = 15.0


class Parts(NamedTuple):
    """The parts of a training that one save writes to the library."""

    team: Team | None = None
    level: Level | None = None
    recording: Recording = ()
    recording_name: str = ""

    def save(self, name: str = "") -> Self:
        """Write them, on any thread, and return them as saved. Without a `name`, each takes a free one."""
        team, level, recording, recording_name = self
        if team:
            with library_lock(TEAMS.folder, required=not name):
                team = replace(team, name=name or TEAMS.free_name(team.name))
                with suppress(FileError):  # notes are written in the library, so those there are the latest
                    team = replace(team, notes=TEAMS.read(TEAMS.path_for(team.name)).notes or team.notes)
                team = with_career_from(team, TEAMS.path_for(team.name))
                TEAMS.save(TEAMS.path_for(team.name), team)
        if level:
            chosen = name or LEVELS.free_name(level.name)
            level = level.changed(name=chosen, description=level.description if chosen == level.name else "")
            LEVELS.save(LEVELS.path_for(chosen), level)
        if recording:
            recording_name = name or RECORDINGS.free_name(recording_name)
            RECORDINGS.save(RECORDINGS.path_for(recording_name), recording)
        return self._replace(team=team, level=level, recording_name=recording_name)

    def describe(self) -> str:
        names = {"team": self.team and self.team.name, "level": self.level and self.level.name}
        names["recording"] = self.recording_name if self.recording else None
        return " and ".join(f"{kind} “{name}”" for kind, name in names.items() if name)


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

    def unsaved(self) -> Parts:
        workspace, training = self.workspace, self.workspace.training
        team, level = None if workspace.team_saved else training.team(), None if self.level_saved else training.level
        return Parts(team, level, () if workspace.recording_saved else training.recording, training.level.name)

    def mark_saved(self, parts: Parts) -> None:
        if parts.team:
            self.workspace.training.submit(commands.Rename(parts.team.name, parts.team.notes))
            self.workspace.training.submit(commands.SetCareer(parts.team.career))
            self.workspace.team_saved = True
        if parts.level:
            self.workspace.mark_level_saved(parts.level)
        self.workspace.recording_saved |= bool(parts.recording)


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
            kept.append(work.unsaved().save().describe())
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
            workspace, mission = work.workspace, work.attempt and work.attempt.saved_state()
            saved = workspace.team_saved, workspace.recording_saved, work.level_saved
            state = work, workspace.training.ticks, len(workspace.training.log), saved, mission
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
