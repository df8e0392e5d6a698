"""Shown while the kernels compile, or load from their cache."""

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.play.warm_up import WARM_UP_STEPS
from game.ui import palette, theme, widgets
from game.ui.screens.screen import Screen
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App


class LoadingScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._worker = ThreadPoolExecutor(1)
        self._steps = [self._worker.submit(step) for step in WARM_UP_STEPS]
        self._seconds = 0.0

    def advance(self, elapsed: float) -> None:
        self._seconds += elapsed
        if self._steps[-1].done():
            for step in self._steps:
                step.result()
            self.app.dialogs.busy("Bringing back your training", self.app.keeper.recover)
            self.app.show_menu()

    def leave(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def draw(self) -> None:
        room, width = imgui.get_io().display_size, px(420)
        with widgets.panel("Loading", Rect((room.x - width) // 2, room.y // 2 - px(80), width, px(200))):
            draw_logo()
            widgets.meter(sum(step.done() for step in self._steps) / len(self._steps), palette.ACCENT)
            widgets.text("Getting the robots ready…", palette.MUTED)
            if self._seconds > 1:
                widgets.note("The first start compiles the simulation. Later ones are quick.")


def draw_logo() -> None:
    with theme.font(56, display=True):
        widgets.text("NEURO", wrap=-1)
        imgui.same_line(spacing=0)
        widgets.text("SQUAD", palette.ACCENT, wrap=-1)
