"""The entries of the main menu."""

from functools import partial

from imgui_bundle import imgui

from game.ui import icons, palette, theme, widgets
from game.ui.screens.screen import ROUTES
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect


def menu_width() -> float:
    room = imgui.get_io().display_size
    return max(px(510), room.x - room.y * 1.1)


class MenuPanel:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._waiting = None
        if (work := services.saves.work) and work.attempt:
            self._waiting = None if work.attempt.is_passed else f"Mission: {work.attempt.mission.level.name}"
        elif work:
            team = work.workspace.training.team()
            self._waiting = f"{team.name}, {widgets.clock(team.seconds_trained)} trained"

    def draw(self, side: float) -> None:
        room = imgui.get_io().display_size
        height = px(572 if self._waiting else 508)
        rect = Rect((side - px(440)) // 2, (room.y - height) // 2, px(440), height + px(30))
        with widgets.panel("Menu", rect, scrolls=False):
            draw_logo()
            widgets.muted("Reward what you like. Evolution does the rest.")
            imgui.dummy((0, px(14)))
            self._draw_entries()

    def _draw_entries(self) -> None:
        services = self.services
        tip = "Pick up the training that you left."
        if self._waiting and self._entry("Continue", icons.PLAY, self._waiting, tip, accent=True):
            services.continue_training()
        tip = "Learn the game mission by mission, with one squad."
        if self._entry("Campaign", icons.MEDAL, "Missions that teach the game. Start here.", tip, not self._waiting):
            services.go("missions")
        half = widgets.share_of_row(2)
        entries = sorted((kind.menu_entry, route) for route, kind in ROUTES.items() if "menu_entry" in vars(kind))
        for index, (entry, route) in enumerate(entries):
            if index % 2:
                imgui.same_line()
            if self._entry(*entry[1:], width=half):
                services.go(route)
        imgui.dummy((0, px(6)))
        button = partial(widgets.button, width=widgets.share_of_row(3), height=px(38))
        if button("Field guide", "How it all works, shown on your own team.", icons.GUIDE):
            services.open_guide()
        imgui.same_line()
        if button("Settings", "Volume, UI scale, full screen and keys.", icons.SETTINGS):
            services.open_settings()
        imgui.same_line()
        if button("Quit", "Close the game. Training in progress is kept.", icons.QUIT):
            services.quit()

    def _entry(self, name: str, icon: str, detail: str, tip: str, accent: bool = False, width: float = 0) -> bool:
        width = width or imgui.get_content_region_avail().x
        clicked = widgets.button(name, tip, label="", accent=accent, width=width, height=px(58))
        rect, ink = widgets.last_rect(), palette.ON_ACCENT if accent else palette.TEXT
        with theme.font(22, display=True):
            widgets.write(rect.x + px(30), rect.y + px(18), icon, ink if accent else palette.ACCENT, align=0.5)
            widgets.write(rect.x + px(58), rect.y + px(8), name, ink)
        with theme.font(theme.SMALL):
            detail = widgets.shortened(detail, rect.width - px(64))
            widgets.write(rect.x + px(58), rect.y + px(34), detail, ink if accent else palette.MUTED)
        return clicked


def draw_logo() -> None:
    with theme.font(56, display=True):
        widgets.text("NEURO", wrap=-1)
        imgui.same_line(spacing=0)
        widgets.text("SQUAD", palette.ACCENT, wrap=-1)
