"""Each running copy of the game autosaves to a folder of its own, which it holds by a lock."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from game.files import folders
from game.files.disk import explaining


def _folder_of(number: int) -> Path:
    return folders.home() / ("autosave" if number == 1 else f"autosave {number}")


class Desk:
    """Raises `Timeout` if another copy has it. The system lets go of the lock if the game is killed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder, FileLock(folder.with_name(f".{folder.name}.lock"), thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise
        except OSError:
            pass  # then nothing can be saved there either, and the autosave says so

    def release(self) -> None:
        self._lock.release()

    def clear(self) -> None:
        with explaining(self.folder, "cannot be deleted"):
            shutil.rmtree(self.folder)


def first_free_desk() -> Desk:
    for number in count(1):
        with suppress(Timeout):
            return Desk(_folder_of(number))
    raise AssertionError


def abandoned_desks() -> Iterator[Desk]:
    """Those of second copies that are no longer running."""
    for folder in sorted(folders.home().glob("autosave [0-9]*")):
        with suppress(Timeout):
            desk = Desk(folder)
            try:
                yield desk
            finally:
                desk.release()
