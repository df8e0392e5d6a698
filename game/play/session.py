"""The Session role: something that takes commands, advances in ticks, and can be drawn from its frames."""

from collections.abc import Iterable
from typing import Protocol

from game.errors import RefusedError


class Session[C, F](Protocol):
    def submit(self, command: C) -> None:
        """Carry out a command before the next tick, or raise `RefusedError` and change nothing."""
        raise RefusedError("this cannot be changed")

    def advance(self, ticks: int = 1) -> None: ...

    def frame(self) -> F:
        """Return a copy of everything that there is to show. Later ticks and commands do not change it."""


class LoggedSession[C, F](Session[C, F]):
    """A session that stamps each command with its tick. Its start, its seed and this log reproduce it."""

    def __init__(self) -> None:
        self.ticks = 0
        self.log: list[tuple[int, C]] = []

    def submit(self, command: C) -> None:
        self._apply(command)
        self.log.append((self.ticks, command))

    def replay(self, log: Iterable[tuple[int, C]], ticks: int) -> None:
        """Submit each command at its tick, and go on until `ticks`."""
        for tick, command in log:
            self.advance(tick - self.ticks)
            self.submit(command)
        self.advance(ticks - self.ticks)

    def _apply(self, command: C) -> None:
        raise RefusedError("this cannot be changed")
