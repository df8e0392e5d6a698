"""Long work on a thread of its own, for the window to look in on."""

from collections.abc import Callable
from threading import Event

from game.ui.dialogs.background import in_background


class Job:
    """The work starts at once, so a subclass sets its attributes first. The thread only ever replaces them whole."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._stop = Event()
        self.future = in_background(work)

    def stop(self) -> None:
        self._stop.set()
