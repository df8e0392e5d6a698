"""Saving a team at intervals during a long run, while other programs may change its file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from os.path import lexists
from pathlib import Path
from time import monotonic

from game.errors import FileError
from game.files.library import TEAMS, add_team
from game.files.locks import library_lock
from game.files.team import LONGEST_NAME
from game.model.team import Team
from game.text import printable

SECONDS_BETWEEN_SAVES = 15
_MAX_FAILURES = 3
"""A virus scanner or a backup may hold the file for a while. A fault that lasts has to be reported."""


class Checkpoint:
    """The file that one run keeps its team in. With no path, the team joins the library under an unused name.

    The checkpoint follows the file when the team is renamed or deleted in the game, and keeps the notes that are
    written on it. It never writes over work that another program has put in the file's place.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.saved: Team | None = None
        """The team as the file last had it."""
        self.was_deleted = False
        """Whether the player has moved the team to the trash. The run should stop then."""
        self.remarks: list[str] = []
        """What the player should be told about where files went."""
        self._signature = path and _signature_of(path)
        self._saved_at, self._failures = monotonic(), 0

    def save_if_due(self, team: Callable[[], Team]) -> None:
        if monotonic() - self._saved_at < SECONDS_BETWEEN_SAVES:
            return
        try:
            self.save(team())
        except FileError:
            self._saved_at, self._failures = monotonic(), self._failures + 1
            if self._failures > _MAX_FAILURES:
                raise

    def save(self, team: Team) -> Path:
        with library_lock(TEAMS.folder, required=False):
            path, self.saved = self._write(team)
            self.path, self._signature = path, _signature_of(path)
        self._saved_at, self._failures = monotonic(), 0
        return path

    def _write(self, team: Team) -> tuple[Path, Team]:
        if not (path := self.path):
            path = add_team(team)
            return path, team.renamed(TEAMS.read(path).name)
        signature, earlier = _signature_of(path), self.saved
        if signature != self._signature and earlier and (found := _find_again(path, earlier)):
            path, earlier = found
            self._check_if_deleted(path, earlier)
        elif signature not in (self._signature, None):
            return self._write_beside(path, team)
        if earlier:
            TEAMS.write(path, team := team.with_profile_of(earlier))
        elif copy := TEAMS.save(path, team):
            self.remarks.append(f"The earlier {path} was copied to {copy}")
        return path, team

    def _write_beside(self, taken: Path, team: Team) -> tuple[Path, Team]:
        paths = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
        path = next(path for path in paths if not lexists(path))
        TEAMS.write(path, team := replace(team, name=printable(path.stem)[:LONGEST_NAME]))
        self.remarks.append(f"Something else was saved as {taken} meanwhile, so this team is kept in {path}")
        return path, team

    def _check_if_deleted(self, path: Path, team: Team) -> None:
        if path.is_relative_to(TEAMS.trash.folder) and not self.was_deleted:
            self.was_deleted = True
            self.remarks.append(f"“{team.name}” was deleted, so its training has stopped. It is in the trash.")


def _signature_of(path: Path) -> tuple[int, int, int] | None:
    """Return something that differs whenever the file has been written anew."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _find_again(path: Path, team: Team) -> tuple[Path, Team] | None:
    """Return the file that now holds the team, and the team with the name, notes and career that it has there."""
    renamed = TEAMS.renamed(path.stem)
    stems = {path.stem, TEAMS.former_names().get(path.stem)}
    trashed = [] if path.exists() else [each for each in TEAMS.trash.files() if each.stem in stems]
    for candidate in filter(None, (path, renamed, *trashed)):
        with suppress(FileError):
            if _work_in(found := TEAMS.read(candidate)) == _work_in(team):
                return candidate, found
    return None


def _work_in(team: Team) -> object:
    return team.history, [brain.member.genome.weights.tobytes() for brain in team.brains]
