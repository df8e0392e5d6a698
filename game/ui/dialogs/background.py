"""Work that may take longer than a frame. The game waits for it, and the window does not.

An errand starts when the frame that asked for it is over. It runs on a thread, and may change anything but GL and
ImGui, because no screen advances or draws meanwhile: the window shows a still of that last frame.
"""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

from imgui_bundle import imgui

from game.ui import keys, palette, widgets
from game.ui.theme import px

_Result = TypeVar("_Result")
_SECONDS_UNSEEN, _SECONDS_BEFORE_THE_CARD = 0.015, 0.25
_this_thread = threading.local()


def in_background(work: Callable[[], _Result], holds_up_exit: bool = True) -> Future[_Result]:
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=not holds_up_exit).start()
    return future


@dataclass
class _Errand:
    title: str
    work: Callable[[], object]
    cancelling: Future[None] | None = None
    """There while the errand is at a part that can be cancelled."""

    def run(self) -> None:
        _this_thread.errand = self
        with suppress(CancelledError):
            self.work()


def cancellably(work: Callable[[], _Result]) -> _Result:
    """For a part of an errand that changes nothing. If the player cancels, the errand ends here at once."""
    errand: _Errand | None = getattr(_this_thread, "errand", None)
    if not errand:
        return work()
    result, errand.cancelling = in_background(work, holds_up_exit=False), Future()
    wait([result, errand.cancelling], return_when=FIRST_COMPLETED)  # type: ignore[arg-type]
    was_cancelled, errand.cancelling = errand.cancelling.done(), None
    if was_cancelled:
        raise CancelledError
    return result.result()


def past_cancelling() -> None:
    """The errand is about to change something, so the rest of it has to follow."""
    _this_thread.errand = None


class Errands:
    def __init__(self) -> None:
        self._waiting: deque[_Errand] = deque()
        self._running: tuple[_Errand, Future[None], float] | None = None

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def are_under_way(self) -> bool:
        return self._running is not None

    def add(self, title: str, work: Callable[[], object]) -> None:
        """What an errand asks for in its turn is done there and then."""
        if threading.current_thread() is threading.main_thread():
            self._waiting.append(_Errand(title, work))
        else:
            work()

    def carry_on(self, seconds: float | None = _SECONDS_UNSEEN) -> None:
        """Call between frames. Most errands are over within `seconds`, and never seen. With None, all are."""
        deadline = None if seconds is None else monotonic() + seconds
        while self._running or self._waiting:
            if not self._running:
                errand = self._waiting.popleft()
                self._running = errand, in_background(errand.run), monotonic()
            future = self._running[1]
            if wait([future], deadline and max(deadline - monotonic(), 0)).not_done:
                return
            self._running = None
            future.result()

    def draw(self) -> None:
        assert self._running is not None
        (errand, _, started), room = self._running, imgui.get_io().display_size
        seconds, cancelling = monotonic() - started, errand.cancelling
        imgui.internal.keep_alive_id(imgui.internal.get_active_id())  # a slider that is being dragged stays in hand
        if seconds < _SECONDS_BEFORE_THE_CARD:
            return
        imgui.get_background_draw_list().add_rect_filled((0, 0), room, widgets.packed(palette.DIMMED))
        with widgets.card("Wait", room.x / 2, room.y / 2, (0.5, 0.5), padding=(22, 16)):
            widgets.text(f"{errand.title}…", wrap=-1)
            widgets.meter(0, palette.ACCENT, width=px(280))
            track = widgets.last_rect()
            runner = track._replace(x=track.x + px(105) * (1 - math.cos(4 * seconds)), width=px(70))
            widgets.fill(runner, palette.ACCENT, px(3))
            tip = "Leave things as they were." if cancelling else "This part cannot be left half done."
            clicked = widgets.button("Cancel", tip, enabled=bool(cancelling), width=px(280), key=keys.BACK)
            if clicked and cancelling and not cancelling.done():
                cancelling.set_result(None)
