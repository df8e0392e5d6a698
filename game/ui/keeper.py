"""Seeing to it that no work is lost: the autosave, and the questions before anything is replaced or dropped."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from game.errors import FileError
from game.files.autosave import Autosave, read_autosave, set_autosave_aside, write_autosave
from game.files.library import LEVELS, RECORDINGS, TEAMS, Library, file_stem
from game.files.locks import AutosaveSlot, abandoned_autosave_slots, first_free_autosave_slot, library_lock
from game.model.level import Level
from game.model.team import Team
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.progress import mission_named
from game.play.training.workspace import Workspace
from game.sim.enemies import Squad
from game.text import printable
from game.ui import widgets
from game.ui.dialogs.background import cancellably
from game.ui.dialogs.dialog import Answer, AskName, Dialogs, Question
from game.ui.dialogs.file_browser import ask_where_to_save
from game.ui.dialogs.notices import Notices

AUTOSAVE_SECONDS = 15.0


class Keeper:
    def __init__(self, dialogs: Dialogs, notices: Notices) -> None:
        self.workspace: Workspace | None = None
        """The training in progress. It waits here while the player is on other screens."""
        self._dialogs, self._notices = dialogs, notices
        self.autosave_slot = first_free_autosave_slot()
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._written: object = None
        self._last_save: tuple[Workspace, Path] | None = None
        self._last_autosave = monotonic()

    def recover(self) -> None:
        if autosave := _read(self.autosave_slot):
            autosave = replace(autosave, level=self.without_lost_squads(autosave.level))
            mission = autosave.mission and mission_named(autosave.mission.key)
            if mission and len(mission.level.tasks) == len(autosave.level.tasks):
                self.workspace = MissionAttempt(
                    mission, autosave.team, autosave.seed, autosave.timeline, autosave.level, autosave.recording
                )
                self.workspace.take_up(autosave)
            else:
                self.workspace = Workspace.resume(autosave)
            self._written = self._state()
        for autosave_slot in abandoned_autosave_slots():
            if (left := _read(autosave_slot)) and (
                kept := self._keep_unsaved(Workspace.resume(replace(left, level=self.without_lost_squads(left.level))))
            ):
                self._notices.tell(f"A second copy of the game left some work. Kept as {kept}.")
            autosave_slot.clear()

    def keep_up(self) -> None:
        """Call each frame. Writing happens on another thread, from a team that no longer changes."""
        if self._writing and self._writing.done():
            try:
                self._finish_writing()
            except FileError as error:
                self._notices.warn(f"Autosave failed. {error}")
        if not self._writing and monotonic() - self._last_autosave > AUTOSAVE_SECONDS:
            self.autosave()

    def autosave(self) -> None:
        self._last_autosave = monotonic()
        if self.workspace and self._state() != self._written:
            self._written = self._state()
            self._writing = self._writer.submit(write_autosave, self.autosave_slot.folder, self.workspace.autosave())

    def flush(self) -> None:
        """Autosave, and wait for it."""
        self.autosave()
        self._finish_writing()

    def start(self, make: Callable[[], Workspace], then: Callable[[], None], asking: bool = True) -> None:
        """Put a new training in place of the present one, `asking` first if that has work that is saved nowhere."""
        new, old = cancellably(make), self.workspace

        def switch() -> None:
            self.workspace = new
            self.autosave()
            then()

        if not old or not asking or (old.team_saved and old.level_saved and old.recording_saved):
            return switch()

        def keep_and_switch() -> None:
            self._notices.tell(f"Kept as {self._keep_unsaved(old)}.")
            switch()

        trained = f"{widgets.clock(old.training.team().seconds_trained)} of"
        if isinstance(old, MissionAttempt):
            trained = f"{widgets.clock(old.seconds)} of this mission's"
        unsaved = [] if old.team_saved else [f"the team “{old.training.name}”, with {trained} training"]
        unsaved += [] if old.level_saved else [f"your changes to the field of “{old.level.name}”"]
        unsaved += [] if old.recording_saved else ["your recording"]
        return self._dialogs.open(
            Question(
                "Keep your work first?",
                f"You have not saved {', or '.join(unsaved)}."
                + " The campaign keeps the squad as it entered the mission." * isinstance(old, MissionAttempt),
                Answer("Keep it", "Add it to your library under a name of its own, then start.", keep_and_switch),
                Answer("Discard it", "Start without saving.", switch),
            )
        )

    def load_level(self, workspace: Workspace, level: Level) -> None:
        """Move the team to another level, asking first if the field has changes that are saved nowhere."""

        def load() -> None:
            workspace.load_level(self.without_lost_squads(level))

        def keep_and_load() -> None:
            self._notices.tell(f"Kept as {self._write_level(workspace, LEVELS.free_name(workspace.level.name))}.")
            load()

        if workspace.level_saved:
            return load()
        keep = Answer("Keep it", "Add it to your levels under a name of its own.", keep_and_load)
        words = f"You have not saved your changes to the field of “{workspace.level.name}”."
        return self._dialogs.open(
            Question("Keep your field first?", words, keep, Answer("Discard it", "Go on without saving.", load))
        )

    def save_team(self, workspace: Workspace) -> None:
        def write(name: str) -> None:
            try:
                self._notices.tell(f"Saved as {self._write_team(workspace, name)}.")
            except FileError as error:
                self.offer_to_export(replace(workspace.training.team(), name=name), error)

        own_path = self._last_save[1] if self._last_save and self._last_save[0] is workspace else None
        words = "The same name replaces your last save, which goes to the trash." if own_path else ""
        self.ask_name("Save team", "Save", TEAMS, workspace.training.name, write, own_path, words)

    def export(self, team: Team) -> None:
        def write(path: Path) -> None:
            try:
                TEAMS.save(path, team)
            except FileError:  # the trash may be what cannot be written, and the player has agreed to any replacing
                TEAMS.write(path, team)
            self._notices.tell(f"Exported to {printable(str(path))}")

        ask_where_to_save(self._dialogs, "Export the team", f"{file_stem(team.name)}.json", write)

    def offer_to_export(self, team: Team, failure: FileError, *others: Answer) -> None:
        """With the player's own folder full or read-only, this is the way to get a team onto a disk."""
        elsewhere = Answer("Save elsewhere", "Choose another folder or drive.", lambda: self.export(team))
        words = f"{failure}\n\nThe team is still here, for as long as the game runs."
        self._dialogs.open(Question("The team could not be saved", words, elsewhere, *others, dismissal="Close"))

    def save_level(self, workspace: Workspace) -> None:
        self.ask_name(
            "Save level",
            "Save",
            LEVELS,
            workspace.level.name,
            lambda name: self._notices.tell(f"Saved as {self._write_level(workspace, name)}."),
        )

    def save_recording(self, workspace: Workspace) -> None:
        def write(name: str) -> None:
            self._notices.tell(f"Saved as {self._write_recording(workspace, name)}.")

        self.ask_name("Save recording", "Save", RECORDINGS, RECORDINGS.free_name(workspace.task.name), write)

    def ask_name(
        self,
        title: str,
        verb: str,
        library: Library[Any],
        name: str,
        write: Callable[[str], object],
        own_path: Path | None = None,
        words: str = "",
    ) -> None:
        def check(chosen: str) -> None:
            if not library.path_for(chosen).exists() or library.path_for(chosen) == own_path:
                write(chosen)
                return
            spare = library.free_name(chosen)
            self._dialogs.open(
                Question(
                    f"Replace the {library.noun}?",
                    f"You already have a {library.noun} called “{chosen}”.",
                    Answer("Keep both", f"Call this one “{spare}”.", lambda: write(spare)),
                    Answer(
                        "Replace", "Put this one in its place. The old one goes to the trash.", lambda: write(chosen)
                    ),
                )
            )

        self._dialogs.open(AskName(title, f"What should this {library.noun} be called? {words}", name, verb, check))

    def _keep_unsaved(self, workspace: Workspace) -> str:
        """Each under a name of its own. Returns what that was."""
        with library_lock(TEAMS.folder):
            kept = (
                [] if workspace.team_saved else [self._write_team(workspace, TEAMS.free_name(workspace.training.name))]
            )
            kept += (
                [] if workspace.level_saved else [self._write_level(workspace, LEVELS.free_name(workspace.level.name))]
            )
            if not workspace.recording_saved:
                kept.append(self._write_recording(workspace, RECORDINGS.free_name(workspace.level.name)))
        return " and ".join(kept)

    def _write_team(self, workspace: Workspace, name: str) -> str:
        path = TEAMS.path_for(name)
        with suppress(FileError):  # notes are written in the library, so those there are the latest
            workspace.training.notes = TEAMS.read(path).notes or workspace.training.notes
        TEAMS.save(path, replace(workspace.training.team(), name=name))
        workspace.training.name, workspace.team_saved, self._last_save = name, True, (workspace, path)
        return f"team “{name}”"

    def _write_level(self, workspace: Workspace, name: str) -> str:
        level = workspace.level.changed(
            name=name, description=workspace.level.description if name == workspace.level.name else ""
        )
        LEVELS.save(LEVELS.path_for(name), level)
        workspace.note_level_saved(level)
        return f"level “{name}”"

    def _write_recording(self, workspace: Workspace, name: str) -> str:
        RECORDINGS.save(RECORDINGS.path_for(name), workspace.training.recording)
        workspace.recording_saved = True
        return f"recording “{name}”"

    def _state(self) -> object:
        """Something that differs whenever there is anything new to save."""
        assert self.workspace is not None
        workspace, training = self.workspace, self.workspace.training
        lessons = training.recording, workspace.recording_saved, training.has_predictor, training.evolves_predictor
        brains = tuple(member.id for member in (*training.population.members, *training.population.milestones))
        return (
            workspace,
            workspace.level,
            training.ticks,
            training.name,
            training.brain_kind,
            brains,
            lessons,
            workspace.team_saved,
            workspace.level_saved,
        )

    def _finish_writing(self) -> None:
        writing, self._writing = self._writing, None
        if writing and writing.exception():
            self._written = None
            writing.result()

    def without_lost_squads(self, level: Level) -> Level:
        """A rival team that was since renamed or deleted must not lock the player out of their work."""
        if level.tasks:
            return level.with_tasks([self.without_lost_squads(task) for task in level.tasks])
        enemies = []
        for enemy in level.enemies:
            try:
                if isinstance(enemy, Squad):
                    TEAMS.named(enemy.team)
                enemies.append(enemy)
            except FileError as error:
                self._dialogs.open(
                    Question(
                        "A squad has left the field", f"This level's squad needs the team {error}", dismissal="Close"
                    )
                )
        return level.changed(enemies=enemies)


def _read(autosave_slot: AutosaveSlot) -> Autosave | None:
    try:
        return read_autosave(autosave_slot.folder)
    except FileError as error:
        aside = set_autosave_aside(autosave_slot.folder)
        raise FileError(aside, f"holds an autosave that could not be opened: {error.cause}") from error
