"""Running work that may take longer than a frame. The game pauses for it, and the window stays responsive.

A task's `work` runs on a thread, takes values that do not change, and returns a value. Its `then` applies that value on
the main thread. So a task that is cancelled changes nothing. Meanwhile the window shows a still of its last frame.
"""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from time import monotonic
from typing import Any, NamedTuple

from imgui_bundle import imgui

from game.art import palette
from game.errors import GameError
from game.ui import keys, widgets
from game.ui.theme import px
from game.ui.ticker import Ticker

type _Then[T] = Callable[[T], object]
type OnError = Callable[[GameError], object]
_SECONDS_PER_FRAME_FOR_TASKS, _SECONDS_BEFORE_THE_CARD = 0.015, 0.25


def ignore(*_: object) -> None:
    """Do nothing, as a callback that is not needed."""


def in_background[T](work: Callable[[], T], holds_up_exit: bool = True) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=not holds_up_exit).start()
    return future


class _Task(NamedTuple):
    title: str
    work: Callable[[], Any] | None
    then: Callable[[Any], object]
    on_error: OnError
    is_cancellable: bool


class BackgroundTasks:
    """Tasks run one at a time, in the order asked for, and only between frames."""

    def __init__(self, report: OnError) -> None:
        self._report, self._waiting = report, deque[_Task]()
        self.ticker = Ticker()
        self._running: tuple[_Task, Future[Any], float] | None = None

    @property
    def is_running(self) -> bool:
        """Whether a task's work is on its thread now."""
        return self._running is not None

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    def read[T](self, title: str, work: Callable[[], T], then: _Then[T], on_error: OnError | None = None) -> None:
        """Queue work that only reads or computes. The player can cancel it."""
        self._waiting.append(_Task(title, work, then, on_error or self._report, is_cancellable=True))

    def write[T](
        self, title: str, work: Callable[[], T], then: _Then[T] = ignore, on_error: OnError | None = None
    ) -> None:
        """Queue work that changes a file, or that a session does. It cannot be left half done."""
        self._waiting.append(_Task(title, work, then, on_error or self._report, is_cancellable=False))

    def later(self, action: Callable[[], object], on_error: OnError | None = None) -> None:
        """Queue a quick action for the main thread, so that it does not happen in the middle of drawing."""
        self._waiting.append(_Task("", None, lambda _: action(), on_error or self._report, is_cancellable=False))

    def run_pending(self, seconds: float | None = _SECONDS_PER_FRAME_FOR_TASKS) -> None:
        """Run tasks for up to `seconds`, within which most end unseen. With None, run them all."""
        deadline = None if seconds is None else monotonic() + seconds
        while self.is_busy:
            self.ticker.stop()
            if self._running:
                task, future, _ = self._running
                if wait([future], deadline and max(deadline - monotonic(), 0)).not_done:
                    return
                self._running = None
                self._finish(task, future.result)
            elif work := self._waiting[0].work:
                task = self._waiting.popleft()
                self._running = task, in_background(work, not task.is_cancellable), monotonic()
            else:
                self.run_quick_actions()

    def run_quick_actions(self) -> None:
        while not self._running and self._waiting and not self._waiting[0].work:
            self.ticker.stop()
            self._finish(self._waiting.popleft(), ignore)

    def _finish(self, task: _Task, result: Callable[[], object]) -> None:
        """Apply a task's result. Any tasks that this queues run before those that were already waiting."""
        others, self._waiting = self._waiting, deque()
        try:
            task.then(result())
        except GameError as error:
            task.on_error(error)
        finally:
            self._waiting += others

    def draw(self) -> None:
        if not self._running:
            return
        (task, _, started), room = self._running, imgui.get_io().display_size
        seconds = monotonic() - started
        imgui.internal.keep_alive_id(imgui.internal.get_active_id())  # a slider that is being dragged stays active
        if seconds < _SECONDS_BEFORE_THE_CARD:
            return
        imgui.get_background_draw_list().add_rect_filled((0, 0), room, widgets.packed(palette.DIMMED))
        with widgets.card("Wait", room.x / 2, room.y / 2, (0.5, 0.5), padding=(22, 16)):
            widgets.text(f"{task.title}…", wrap=-1)
            widgets.meter(0, palette.ACCENT, width=px(280))
            bar = widgets.last_rect()
            runner = bar._replace(x=bar.x + px(105) * (1 - math.cos(4 * seconds)), width=px(70))
            widgets.fill(runner, palette.ACCENT, px(3))
            tip = "Leave things as they were." if task.is_cancellable else "This part cannot be left half done."
            if widgets.button("Cancel", tip, enabled=task.is_cancellable, width=px(280), key=keys.BACK):
                self._running = None
