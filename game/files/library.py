"""Teams and levels by name: the player's own, then those that ship with the game."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import count
from pathlib import Path

from pathvalidate import sanitize_filename

from game.errors import FileError
from game.files import folders, opennero
from game.files.disk import as_file_error, check_writable, with_retries
from game.files.level import read_level, write_level
from game.files.locks import library_lock
from game.files.recording import read_recording, write_recording
from game.files.renames import read_renames, record_rename
from game.files.replay import read_replay, write_replay
from game.files.team import read_team, write_team
from game.files.trash import Trash
from game.model.level import Level
from game.model.team import Team


def file_stem(name: str) -> str:
    """Return a file name for a team or a level. It is valid on every system, and never leads out of its folder."""
    return sanitize_filename(name[:60].strip(". "), replacement_text="_").strip(". ") or "unnamed"


def _key(name: str) -> str:
    """Return the form in which names are compared. It ignores case, and takes spaces, hyphens and underscores alike."""
    return re.sub(r"[ _-]+", "-", unicodedata.normalize("NFC", name).casefold())


@dataclass(frozen=True)
class Library[T]:
    noun: str
    suffixes: tuple[str, ...]
    shipped_folder: Path
    read: Callable[[Path], T]
    write: Callable[[Path, T], None]
    foreign_suffixes: tuple[str, ...] = ()
    """The suffixes of files that can be read, although the library does not save in those formats."""
    former_names: Callable[[], Mapping[str, str]] = dict

    @property
    def folder(self) -> Path:
        return folders.home() / f"{self.noun}s"

    @property
    def readable_suffixes(self) -> tuple[str, ...]:
        return self.suffixes + self.foreign_suffixes

    @property
    def trash(self) -> Trash:
        return Trash(self.suffixes)

    def saved(self) -> list[Path]:
        return self._files_in(self.folder, "*")

    def shipped(self) -> list[Path]:
        return self._files_in(self.shipped_folder, "**/*")

    def find(self, name: str) -> Path | None:
        wanted = {_key(name), _key(file_stem(name))}
        paths = (*self.saved(), *self.shipped())
        exact = (path for path in paths if name in (path.stem, path.name))
        loose = (path for path in paths if wanted & {_key(path.stem), _key(path.name)})
        return next(exact, None) or next(loose, None)

    def renamed(self, former_name: str) -> Path | None:
        """Return the file of the one that was renamed from this."""
        wanted = {_key(former_name), _key(file_stem(former_name))}
        names = [name for former, name in self.former_names().items() if _key(former) in wanted]
        return next((path for path in self.saved() if path.stem in names), None)

    def stock(self, name: str) -> T:
        """Read the item that ships with the game, even if the player has one of the same name."""
        return self.read(next(path for path in self.shipped() if path.stem == name))

    def named(self, name: str) -> T:
        """Read an item by its name alone. A name that comes from a file cannot point anywhere else on the disk."""
        path = self.find(name) or self.renamed(name)
        return self.read(path or self._not_found(name, f"no saved or shipped {self.noun} has this name"))

    def locate(self, path_or_name: str) -> Path:
        path = Path(path_or_name)
        with as_file_error(path, "cannot be read"):
            is_file = path.exists() and not path.is_dir()
        named = self.find(path_or_name) if path.name == path_or_name else None
        cause = f"no such file, and no saved or shipped {self.noun} has this name"
        return path if is_file else named or self._not_found(path_or_name, "is a folder" if path.is_dir() else cause)

    def path_for(self, name: str) -> Path:
        """Return the path to save under. If the player has an item of this name, it is that item's path."""
        stem = file_stem(name)
        namesakes = (path for path in self.saved() if _key(path.stem) == _key(stem))
        return next(namesakes, self.folder / f"{stem}{self.suffixes[0]}")

    def free_name(self, name: str) -> str:
        """Return the name, with a number added if it would otherwise replace or hide another item."""
        taken = {_key(path.stem) for path in (*self.saved(), *self.shipped())}
        taken |= {_key(former) for former, present in self.former_names().items() if _key(present) in taken}
        stem = re.sub(r" \d{1,3}$", "", name)[:54]
        candidates = (f"{stem} {number}" if number > 1 else name for number in count(1))
        return next(candidate for candidate in candidates if _key(file_stem(candidate)) not in taken)

    def save(self, path: Path, item: T) -> Path | None:
        """Write an item, and return where in the trash the file that it replaced is, if there was one."""
        return self.trash.replace(path, lambda _: self.write(path, item))

    def check_destination(self, path: Path) -> None:
        """Refuse a path that cannot be written, or that holds a file of another kind, which is surely a slip."""
        check_writable(path)
        if path.exists() and path.suffix.lower() not in self.suffixes:
            try:
                self.read(path)
            except FileError as error:
                cause = f"would be overwritten, and is not a {self.noun}; choose a name that ends in {self.suffixes[0]}"
                raise FileError(path, cause) from error

    def delete(self, path: Path) -> Path:
        """Move a file to the trash, and return where it is now."""
        with library_lock(path), as_file_error(path, "cannot be deleted"):
            return with_retries(partial(path.rename, self.trash.place_for(path)))

    def restore(self, trashed: Path) -> Path:
        """Move a file back from the trash, beside any that has since taken its name."""
        with library_lock(trashed), as_file_error(trashed, "cannot be restored"):
            self.folder.mkdir(parents=True, exist_ok=True)
            return with_retries(partial(trashed.rename, self.path_for(self.free_name(trashed.stem))))

    def _files_in(self, folder: Path, pattern: str) -> list[Path]:
        paths = (path for path in folder.glob(pattern) if path.suffix.lower() in self.suffixes)
        visible = (path for path in paths if not path.name.startswith("."))
        return sorted(visible, key=lambda path: str(path.with_suffix("")).casefold())

    def _not_found(self, name: str, cause: str) -> Path:
        likely = get_close_matches(name[:100], [path.stem for path in (*self.saved(), *self.shipped())], n=1)
        raise FileError(name, cause + (f"; did you mean {likely[0]!r}?" if likely else ""))


TEAMS = Library("team", (".json",), folders.STOCK_TEAMS, read_team, write_team, opennero.SUFFIXES, read_renames)
REPLAYS = Library("replay", (".replay",), folders.STOCK_TEAMS, read_replay, write_replay)
RECORDINGS = Library("recording", (".recording",), folders.STOCK_TEAMS, read_recording, write_recording)
LEVELS = Library("level", (".yaml", ".yml"), folders.SHIPPED_LEVELS, read_level, write_level)


def add_team(team: Team) -> Path:
    """Save a team to the library without replacing any."""
    with library_lock(TEAMS.folder):
        name = TEAMS.free_name(team.name)
        path = TEAMS.path_for(name)
        TEAMS.write(path, team.renamed(name))
    return path


def update_team(path: Path, change: Callable[[Team], Team]) -> None:
    """Change a saved team. The file is read again, because another program may have changed it."""
    with library_lock(path):
        if (team := change(saved := TEAMS.read(path))) is not saved:
            TEAMS.write(path, team)


def write_notes(path: Path, notes: str) -> None:
    update_team(path, partial(replace, notes=notes))


def with_career_from(team: Team, path: Path) -> Team:
    """Return a team that is about to replace a file, with the battles that its saved copy has fought meanwhile."""
    with suppress(FileError):
        if (saved := TEAMS.read(path)).identity.serial == team.identity.serial:
            return replace(team, career=team.career.joined_with(saved.career))
    return team


def rename_team(path: Path, name: str) -> Path:
    """Rename a saved team. Levels that use it as a squad still find it by its old name."""
    with library_lock(path):
        new_path = TEAMS.path_for(name)
        TEAMS.save(new_path, TEAMS.read(path).renamed(name))
        if new_path != path:
            record_rename(path.stem, new_path.stem)
            with_retries(path.unlink)
    return new_path


def squad_teams(level: Level, known: Collection[str] = ()) -> dict[str, Team]:
    """Read the teams that the level's squads name, but for those that are already `known`."""
    try:
        return {name: TEAMS.named(name) for name in level.squad_names() if name not in known}
    except FileError as error:
        raise FileError(f"The level {level.name!r} has a squad whose team cannot be had", str(error)) from error
