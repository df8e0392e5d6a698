"""Running pyglet's event loop so that the game's errors end it, and the audio driver's do not.

On macOS, and on Windows for all input and while the window is dragged, the system calls the game through ctypes,
which prints an exception and carries on. So errors are caught before they reach ctypes, and raised after the loop.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pyglet

from game.errors import raised_in


class EventLoop:
    def __init__(self) -> None:
        self._is_running = self.is_stopping = False
        self._error: BaseException | None = None

    def run(self, frame: Callable[[], object], seconds_per_frame: float) -> None:
        """Call `frame` regularly until `stop`. Raise the first error of a frame or an event handler."""

        def on_timer(_: float) -> None:
            if not self.is_stopping:  # the system keeps this timer going until a drag is over
                with self.deferring_errors():
                    frame()
            if self.is_stopping:
                pyglet.app.exit()

        self._is_running, self.is_stopping, self._error = True, False, None
        pyglet.clock.schedule_interval(on_timer, seconds_per_frame)
        try:
            self._run_through_audio_errors()
        finally:
            self._is_running = False
            pyglet.clock.unschedule(on_timer)
        if self._error is not None:
            raise self._error

    def stop(self) -> None:
        """End the loop. Any thread may call this, whereas Cocoa's loop has to be stopped from the main one."""
        self.is_stopping = True

    @contextmanager
    def deferring_errors(self) -> Iterator[None]:
        """Wrap code that the system may call. An error in it ends the loop, and `run` raises it."""
        try:
            yield
        except BaseException as error:
            if not self._is_running:
                raise
            self._error = self._error or error
            self.stop()

    @staticmethod
    def _run_through_audio_errors() -> None:
        """Run the loop, and resume it after errors from pyglet's audio timers, which fail when a device is lost."""
        while True:
            try:
                pyglet.app.run(interval=None)
            except Exception as error:
                if not raised_in(error, "pyglet.media"):
                    raise
            if pyglet.app.event_loop.has_exit:
                return
