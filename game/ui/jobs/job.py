"""Long work on a thread of its own, for the window to look in on."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event


class Job:
    """The work starts at once, so a subclass sets its attributes first. The thread only ever replaces them whole."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._stop = Event()
        thread = ThreadPoolExecutor(1)
        self.future = thread.submit(work)
        thread.shutdown(wait=False)

    def stop(self) -> None:
        self._stop.set()
