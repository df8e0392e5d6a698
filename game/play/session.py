"""The Session role: something that takes commands, advances in ticks, and can be drawn from its frames."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from game.errors import RefusedError

_Command = TypeVar("_Command", contravariant=True)
_Frame = TypeVar("_Frame", covariant=True)
_Logged = TypeVar("_Logged")


class Session(Protocol[_Command, _Frame]):
    def submit(self, command: _Command) -> None:
        """Carry out a command before the next tick, or raise `RefusedError` and change nothing."""
        raise RefusedError("this cannot be changed")

    def advance(self, ticks: int = 1) -> None: ...

    def frame(self) -> _Frame:
        """Return a copy of everything that there is to show. Later ticks and commands do not change it."""


class LoggedSession(Session[_Logged, _Frame]):
    """A session that stamps each command with its tick. Its start, its seed and this log reproduce it."""

    def __init__(self) -> None:
        self.ticks = 0
        self.log: list[tuple[int, _Logged]] = []

    def submit(self, command: _Logged) -> None:
        self._apply(command)
        self.log.append((self.ticks, command))

    def replay(self, log: Iterable[tuple[int, _Logged]], ticks: int) -> None:
        """Submit each command at its tick, and go on until `ticks`."""
        for tick, command in log:
            self.advance(tick - self.ticks)
            self.submit(command)
        self.advance(ticks - self.ticks)

    def _apply(self, command: _Logged) -> None:
        raise RefusedError("this cannot be changed")
