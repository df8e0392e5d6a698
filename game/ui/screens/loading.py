"""The screen that is shown while the kernels load. On the first start they are compiled, and it offers the menu."""

from imgui_bundle import imgui

from game.art import palette
from game.files.autosave import autosave_path
from game.ui import widgets
from game.ui.screens.menu_panel import MenuPanel, draw_logo, menu_width
from game.ui.screens.screen import Screen
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_SECONDS_BEFORE_THE_MENU = 2.0


class LoadingScreen(Screen):
    route = "loading"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._seconds, self._panel = 0.0, MenuPanel(services)
        # Training in progress can only be brought back with the kernels, and the menu has to offer it.
        self._has_work, self._has_recovered = autosave_path(services.saves.slot.folder).exists(), False

    def advance(self, elapsed: float) -> None:
        self._seconds += elapsed
        warm_up, is_slow = self.services.warm_up, self._seconds > _SECONDS_BEFORE_THE_MENU
        is_ready = warm_up.is_playable if is_slow else warm_up.is_done
        if not self._has_recovered and (is_ready or (is_slow and not self._has_work)):
            self._has_recovered = True
            self.services.save_dialogs.recover()
        if is_ready:
            self.services.go("menu")

    def draw(self) -> None:
        room, width = imgui.get_io().display_size, px(420)
        side = menu_width() if self._has_recovered and self._seconds > _SECONDS_BEFORE_THE_MENU else 0
        if side:
            self._panel.draw(side)
        with widgets.panel("Loading", Rect((side + room.x - width) // 2, room.y // 2 - px(80), width, px(200))):
            if not side:
                draw_logo()
            widgets.meter(self.services.warm_up.progress, palette.ACCENT)
            widgets.muted("Getting the robots ready…")
            if self._seconds > _SECONDS_BEFORE_THE_MENU:
                widgets.note("The first start compiles the simulation. Later ones are quick.")
