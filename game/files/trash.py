"""The trash, from which any file that the game deletes or replaces can be restored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import time_ns

from game.files import folders
from game.files.disk import as_file_error, write_atomically
from game.files.locks import library_lock

_MAX_KEPT = 100


@dataclass(frozen=True)
class Trash:
    """The part of the trash that holds one kind of file. Each file lies in a folder named after when it came."""

    suffixes: tuple[str, ...]

    @property
    def folder(self) -> Path:
        return folders.home() / "trash"

    def files(self) -> list[Path]:
        """Return them with the latest first."""
        paths = (path for path in self.folder.glob("*/*") if path.suffix.lower() in self.suffixes)
        return sorted((path for path in paths if not path.name.startswith(".")), reverse=True)

    def replace(self, path: Path, write: Callable[[Path], object]) -> Path | None:
        """Write a file, and return where the one that it replaced now is, if there was one."""
        copy = None
        with library_lock(path, required=False):
            with as_file_error(path, "cannot be replaced, because no copy of it can be kept"):
                if path.is_file():
                    write_atomically(copy := self.place_for(path), path.read_bytes())
            write(path)
        return copy

    def place_for(self, path: Path) -> Path:
        for expired in self.files()[_MAX_KEPT - 1 :]:
            with suppress(OSError):  # another program may have it open
                expired.unlink()
        for folder in self.folder.glob("*"):
            with suppress(OSError):  # only one that is empty goes
                folder.rmdir()
        suffix = path.suffix if path.suffix.lower() in self.suffixes else self.suffixes[0]
        # The clock of Windows can give the same time twice.
        latest = max((int(each.name) for each in self.folder.glob("*") if each.name.isdecimal()), default=0)
        place = self.folder / str(max(time_ns(), latest + 1)) / f"{path.stem.lstrip('.') or 'unnamed'}{suffix}"
        place.parent.mkdir(parents=True)
        return place
