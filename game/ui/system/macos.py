"""Saving before macOS ends the game.

Cmd+Q, Quit in the Dock and logging out all send `terminate:`, which ends the process without unwinding Python's stack.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

import pyglet

_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1
_handlers: list[Callable[[], bool]] = []


@contextmanager
def before_terminating(may_terminate: Callable[[], bool]) -> Iterator[None]:
    """Have macOS call `may_terminate` before it ends the process, and leave it running if that returns False."""
    if pyglet.compat_platform == "darwin":
        _extend_application_delegate()
    _handlers.append(may_terminate)
    try:
        yield
    finally:
        _handlers.remove(may_terminate)


@cache
def _extend_application_delegate() -> None:
    from pyglet.app.cocoa import _AppDelegate_Implementation

    # The encoding says that the method takes an object and returns an NSUInteger.
    @_AppDelegate_Implementation._AppDelegate.method("Q@")
    def applicationShouldTerminate_(delegate: object, sender: object) -> int:  # noqa: N802 (the selector's name)
        return _TERMINATE_NOW if all(handler() for handler in _handlers) else _TERMINATE_CANCEL
