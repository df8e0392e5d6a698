"""Running a session on a thread while a frame is drawn, so that Max speed has a core to itself.

Nothing else may touch the session from `start` to `stop`. Drawing reads only its last frame.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter
from typing import Any

from game.play.session import Session

_SECONDS_PER_RUN = 0.001
"""How long `stop` may have to wait."""


class Ticker:
    def __init__(self) -> None:
        self.is_allowed = False
        """Whether a session may be left running in this frame."""
        self.has_run = False
        """Whether it ran between the last frame and this one."""
        self._thread, self._is_stopping, self._ticks_per_run = ThreadPoolExecutor(1), False, 1
        self._running: Future[None] | None = None

    def start(self, session: Session[Any, Any]) -> None:
        if self.is_allowed:
            self.is_allowed = self._is_stopping = False
            self._running = self._thread.submit(self._run, session)

    def stop(self) -> None:
        """Wait for the ticks under way, and raise any error that they met."""
        running, self._running, self.is_allowed, self._is_stopping = self._running, None, False, True
        self.has_run = running is not None
        if running:
            running.result()

    def _run(self, session: Session[Any, Any]) -> None:
        while not self._is_stopping:
            started = perf_counter()
            session.advance(self._ticks_per_run)
            is_short = perf_counter() - started < _SECONDS_PER_RUN
            self._ticks_per_run = max(self._ticks_per_run + (1 if is_short else -1 - self._ticks_per_run // 8), 1)
