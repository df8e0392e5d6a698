"""The screen that is shown while the kernels compile, or load from their cache."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from imgui_bundle import imgui

from game.play.warm_up import WARM_UP_STEPS
from game.ui import palette, theme, widgets
from game.ui.choosers.pickers import level_options
from game.ui.graphics.ground import prepare_floor
from game.ui.screens.screen import Screen
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect


class LoadingScreen(Screen):
    route = "loading"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # Listing the levels and making the usual floor here spares the first screens that need them.
        steps: list[Callable[[], object]] = [level_options, partial(prepare_floor, (800.0, 800.0)), *WARM_UP_STEPS]
        self._worker = ThreadPoolExecutor(1)
        self._steps = [self._worker.submit(step) for step in steps]
        self._seconds = 0.0

    def advance(self, elapsed: float) -> None:
        self._seconds += elapsed
        if self._steps[-1].done():
            for step in self._steps:
                step.result()
            self.services.save_dialogs.recover()
            self.services.go("menu")

    def leave(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def draw(self) -> None:
        room, width = imgui.get_io().display_size, px(420)
        with widgets.panel("Loading", Rect((room.x - width) // 2, room.y // 2 - px(80), width, px(200))):
            draw_logo()
            widgets.meter(sum(step.done() for step in self._steps) / len(self._steps), palette.ACCENT)
            widgets.muted("Getting the robots ready…")
            if self._seconds > 1:
                widgets.note("The first start compiles the simulation. Later ones are quick.")


def draw_logo() -> None:
    with theme.font(56, display=True):
        widgets.text("NEURO", wrap=-1)
        imgui.same_line(spacing=0)
        widgets.text("SQUAD", palette.ACCENT, wrap=-1)
