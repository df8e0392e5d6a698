"""File locks between running copies of the game. The system releases the locks of a killed process."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from game.files import folders
from game.files.disk import as_file_error


@contextmanager
def library_lock(path: Path, required: bool = True) -> Iterator[None]:
    """Lock the player's folder for a change that depends on its content, such as taking a free name.

    Unless the lock is `required`, a player's folder that cannot hold one does not stop the change.
    """
    lock = FileLock(folders.home() / ".library.lock", timeout=30, is_singleton=True)  # so that locks can nest
    with as_file_error(path, "cannot be written"), ExitStack() as held:
        with suppress(*[OSError] * (not required)):
            held.enter_context(lock)
        yield


def _folder_of(number: int) -> Path:
    return folders.home() / ("autosave" if number == 1 else f"autosave {number}")


class AutosaveSlot:
    """The folder that one copy autosaves to. Raises `Timeout` if another has it."""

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
        with as_file_error(self.folder, "cannot be deleted"):
            shutil.rmtree(self.folder)


def first_free_autosave_slot() -> AutosaveSlot:
    for number in count(1):
        with suppress(Timeout):
            return AutosaveSlot(_folder_of(number))
    raise AssertionError


def abandoned_autosave_slots() -> Iterator[AutosaveSlot]:
    """Yield the autosave slots of other copies of the game that are no longer running."""
    for folder in sorted(folders.home().glob("autosave [0-9]*")):
        with suppress(Timeout):
            autosave_slot = AutosaveSlot(folder)
            try:
                yield autosave_slot
            finally:
                autosave_slot.release()
