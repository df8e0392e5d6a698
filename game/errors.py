"""The errors that a player can act on. Any other exception is a fault in the game."""

import traceback
from pathlib import Path

from game.text import printable


class GameError(Exception):
    """An error whose message is plain text that is safe to show anywhere."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class FileError(GameError):
    """A file cannot be read, written or used. The message names the file and the cause."""

    def __init__(self, file: Path | str, cause: str) -> None:
        super().__init__(f"{file}: {cause}")
        self.cause = printable(cause)


class UsageError(GameError):
    """The options of a command do not fit together."""


class WorkerError(GameError):
    """A worker process or a cluster failed."""


class RefusedError(GameError):
    """A session cannot carry out a command, and has changed nothing."""


def raised_in(error: BaseException, *packages: str) -> bool:
    """Return whether the error was raised in one of `packages`, or in a library that they called."""
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(f"{module}.".startswith(f"{package}.") for module in modules for package in packages)
