"""The questions that are asked before any work is saved, replaced or dropped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.art.clip import ClipFrame, as_gif, write_clip
from game.errors import FileError, GameError
from game.files.library import LEVELS, RECORDINGS, TEAMS, Library, file_stem, squad_teams
from game.model.level import Level
from game.model.team import SquadTeams, Team
from game.play.saving import Parts, Recovery, SaveManager, Work, recover, save_abandoned_work, without_lost_squads
from game.text import printable
from game.ui import widgets
from game.ui.dialogs.background import OnError, ignore
from game.ui.dialogs.dialog import Answer, AskName, Dialogs
from game.ui.dialogs.file_browser import ask_where_to_save
from game.ui.dialogs.notices import Notices


class SaveDialogs:
    def __init__(self, saves: SaveManager, dialogs: Dialogs, notices: Notices) -> None:
        self._saves, self._dialogs, self._background, self._notices = saves, dialogs, dialogs.background, notices
        self._last_save: tuple[Work, Path] | None = None

    @property
    def _work(self) -> Work:
        assert self._saves.work is not None
        return self._saves.work

    def recover(self) -> None:
        def take_up(recovery: Recovery) -> None:
            self._saves.work = recovery.work
            self._report_lost(recovery.lost_squads)

        def report(kept: list[str]) -> None:
            if kept:
                self._notices.tell(f"A second copy of the game left some work. Kept as {' and '.join(kept)}.")

        self._background.write("Bringing back your training", partial(recover, self._saves.slot), take_up)
        self._background.write("Bringing back your training", save_abandoned_work, report)

    def start(self, title: str, make: Callable[[], Work], then: Callable[[], None], asking: bool = True) -> None:
        """Put a new training in place of the present one, `asking` first if that has work that is saved nowhere."""

        def switch(new: Work) -> None:
            self._saves.work = new
            self._saves.autosave()
            then()

        def ask(new: Work) -> None:
            if not (old := self._saves.work) or not asking or old.is_saved:
                return switch(new)
            tip = "Add it to your library under a name of its own, then start."
            keep = Answer("Keep it", tip, lambda: self._save(old.unsaved(), then=partial(switch, new)))
            discard = Answer("Discard it", "Start without saving.", partial(switch, new))
            return self._dialogs.ask("Keep your work first?", _describe_unsaved(old), keep, discard)

        self._background.read(title, make, ask)

    def replace_level(self, load: Callable[[], object]) -> None:
        """Call `load`, asking first if the field has changes that are saved nowhere."""
        if (work := self._work).level_saved:
            load()
            return
        tip = "Add it to your levels under a name of its own."
        keep = Answer("Keep it", tip, lambda: self._save(Parts(level=work.workspace.level), then=load))
        text = f"You have not saved your changes to the field of “{work.workspace.level.name}”."
        discard = Answer("Discard it", "Go on without saving.", load)
        self._dialogs.ask("Keep your field first?", text, keep, discard)

    def with_playable(self, level: Level, then: Callable[[Level, SquadTeams], object]) -> None:
        """Read the teams of a level's squads. A squad whose team is gone leaves the field."""

        def read() -> tuple[Level, SquadTeams, list[FileError]]:
            playable, lost = without_lost_squads(level)
            return playable, squad_teams(playable), lost

        def show(found: tuple[Level, SquadTeams, list[FileError]]) -> None:
            self._report_lost(found[2])
            then(*found[:2])

        self._background.read("Opening the level", read, show)

    def save_team(self) -> None:
        work, training = self._work, self._work.workspace.training

        def write(name: str) -> None:
            def remember() -> None:
                self._last_save = work, TEAMS.path_for(name)

            team = training.team()
            self._save(Parts(team), name, remember, partial(self.offer_to_export, replace(team, name=name)))

        own_path = self._last_save[1] if self._last_save and self._last_save[0] is work else None
        text = "The same name replaces your last save, which goes to the trash." if own_path else ""
        self.ask_name("Save team", "Save", TEAMS, training.name, write, own_path, text)

    def save_level(self) -> None:
        level = self._work.workspace.level
        self.ask_name("Save level", "Save", LEVELS, level.name, partial(self._save, Parts(level=level)))

    def save_recording(self) -> None:
        training = self._work.workspace.training
        write = partial(self._save, Parts(recording=training.recording))
        self.ask_name("Save recording", "Save", RECORDINGS, RECORDINGS.free_name(training.task.name), write)

    def save_as(
        self, title: str, library: Library[Any], name: str, make: Callable[[str], object], then: Callable[[str], object]
    ) -> None:
        """Ask for a name, and save what `make` gives for it."""

        def write(name: str) -> None:
            self._background.write(
                "Saving", partial(library.save, library.path_for(name), make(name)), lambda _: then(name)
            )

        self.ask_name(title, "Save", library, library.free_name(name), write)

    def export(self, team: Team) -> None:
        def write(path: Path) -> None:
            try:
                TEAMS.save(path, team)
            except FileError:  # the trash may be what cannot be written, and the player has agreed to any replacing
                TEAMS.write(path, team)

        self.export_as("Export the team", f"{file_stem(team.name)}.json", write)

    def export_as(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        ask_where_to_save(self._dialogs, title, name, partial(self._write_export, write=write))

    def export_clip(self, name: str, frames: Callable[[], Iterable[ClipFrame]]) -> None:
        def export(path: Path) -> None:
            def write(gif: bytes) -> None:
                self._write_export(path, partial(write_clip, gif=gif))

            self._background.read("Drawing the clip", lambda: as_gif(frames()), write)

        ask_where_to_save(self._dialogs, "Export a clip", f"{file_stem(name)}.gif", export)

    def _write_export(self, path: Path, write: Callable[[Path], object]) -> None:
        text = f"Exported to {printable(str(path))}"
        self._background.write("Exporting", partial(write, path), lambda _: self._notices.tell(text))

    def offer_to_export(self, team: Team, failure: GameError, *others: Answer) -> None:
        """Offer to save a team in another folder, for when the player's own folder is full or read-only."""
        elsewhere = Answer("Save elsewhere", "Choose another folder or drive.", lambda: self.export(team))
        text = f"{failure}\n\nThe team is still here, for as long as the game runs."
        self._dialogs.inform("The team could not be saved", text, elsewhere, *others)

    def ask_name(
        self,
        title: str,
        verb: str,
        library: Library[Any],
        name: str,
        write: Callable[[str], object],
        own_path: Path | None = None,
        text: str = "",
    ) -> None:
        def check(chosen: str) -> None:
            if not library.path_for(chosen).exists() or library.path_for(chosen) == own_path:
                write(chosen)
                return
            spare = library.free_name(chosen)
            keep = Answer("Keep both", f"Call this one “{spare}”.", lambda: write(spare))
            tip = "Put this one in its place. The old one goes to the trash."
            question = f"Replace the {library.noun}?", f"You already have a {library.noun} called “{chosen}”."
            self._dialogs.ask(*question, keep, Answer("Replace", tip, lambda: write(chosen)))

        self._dialogs.open(AskName(title, f"What should this {library.noun} be called? {text}", name, verb, check))

    def _save(
        self, parts: Parts, name: str = "", then: Callable[[], object] = ignore, on_error: OnError | None = None
    ) -> None:
        def mark_saved(saved: Parts) -> None:
            self._work.mark_saved(saved)
            self._notices.tell(f"{'Saved' if name else 'Kept'} as {saved.describe()}.")
            then()

        self._background.write("Saving", partial(parts.save, name), mark_saved, on_error)

    def _report_lost(self, errors: Sequence[FileError]) -> None:
        for error in errors:
            text = f"This level's squad needs the team {error}"
            self._dialogs.inform("A squad has left the field", text)


def _describe_unsaved(work: Work) -> str:
    workspace, attempt = work.workspace, work.attempt
    seconds = attempt.seconds if attempt else workspace.training.team().seconds_trained
    trained = f"{widgets.clock(seconds)} of" + " this mission's" * bool(attempt)
    unsaved = [] if workspace.team_saved else [f"the team “{workspace.training.name}”, with {trained} training"]
    unsaved += [] if work.level_saved else [f"your changes to the field of “{workspace.level.name}”"]
    unsaved += [] if workspace.recording_saved else ["your recording"]
    kept = " The campaign keeps the squad as it entered the mission." * bool(attempt)
    return f"You have not saved {', or '.join(unsaved)}.{kept}"
