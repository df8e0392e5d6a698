"""The entries of the main menu."""

from functools import partial
from typing import get_args

from imgui_bundle import imgui

from game.art import palette
from game.play.campaign.progress import latest_squad
from game.ui import icons, theme, widgets
from game.ui.screens.screen import ROUTES, MenuEntry, MenuSection
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_ENTRIES_PER_ROW = 4


def menu_width() -> float:
    room = imgui.get_io().display_size
    return max(px(470), room.x - room.y * 1.25)


class MenuPanel:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._waiting = None
        self._campaign = "Lead your squad on." if latest_squad() else "Missions that teach the game. Start here."
        if (work := services.saves.work) and work.attempt:
            self._waiting = None if work.attempt.is_passed else f"Mission: {work.attempt.mission.level.name}"
        elif work:
            team = work.workspace.training.team()
            self._waiting = f"{team.name}, {widgets.clock(team.seconds_trained)} trained"

    def draw(self, side: float) -> None:
        room = imgui.get_io().display_size
        height = px(566 if self._waiting else 508)
        rect = Rect((side - px(440)) // 2, max((room.y - height) // 2 - px(8), 0), px(440), height + px(30))
        with widgets.panel("Menu", rect, scrolls=False):
            draw_logo()
            widgets.muted("Reward what you like. Evolution does the rest.")
            imgui.dummy((0, px(4)))
            self._draw_entries()

    def _draw_entries(self) -> None:
        services = self.services
        tip = "Pick up the training that you left."
        if self._waiting and self._entry("Continue", icons.PLAY, self._waiting, tip, accent=True):
            services.continue_training()
        tip = "Learn the game mission by mission, with one squad."
        if self._entry("Campaign", icons.MEDAL, self._campaign, tip, not self._waiting):
            services.go("missions")
        entries = sorted((kind.menu_entry, route) for route, kind in ROUTES.items() if "menu_entry" in vars(kind))
        for section in get_args(MenuSection.__value__):
            own = [(entry, route) for entry, route in entries if entry.section == section]
            if route := self._draw_main_entries(own) if section == "main" else _draw_section(section, own):
                services.go(route)
        imgui.dummy((0, px(8)))
        button = partial(widgets.button, width=widgets.share_of_row(3))
        if button("Field guide", "How it all works, shown on your own team.", icons.GUIDE):
            services.open_guide()
        imgui.same_line()
        if button("Settings", "Sound, graphics and keys.", icons.SETTINGS):
            services.open_settings()
        imgui.same_line()
        if button("Quit", "Close the game. Training in progress is kept.", icons.QUIT):
            services.quit()

    def _draw_main_entries(self, entries: list[tuple[MenuEntry, str]]) -> str | None:
        return next(iter([route for entry, route in entries if self._entry(*entry[1:5])]), None)

    def _entry(self, name: str, icon: str, detail: str, tip: str, accent: bool = False) -> bool:
        clicked = widgets.wide_button(name, tip, label="", accent=accent, height=px(54))
        rect, ink = widgets.last_rect(), palette.ON_ACCENT if accent else palette.TEXT
        with theme.font(22, display=True):
            widgets.write(rect.x + px(30), rect.y + px(16), icon, ink if accent else palette.ACCENT, align=0.5)
            widgets.write(rect.x + px(58), rect.y + px(6), name, ink)
        with theme.font(theme.SMALL):
            detail = widgets.shortened(detail, rect.width - px(64))
            widgets.write(rect.x + px(58), rect.y + px(32), detail, ink if accent else palette.MUTED)
        return clicked


def _draw_section(heading: str, entries: list[tuple[MenuEntry, str]]) -> str | None:
    """Draw small entries in rows, and return the route of one that was clicked."""
    widgets.heading(heading, palette.MUTED)
    width, chosen = widgets.share_of_row(_ENTRIES_PER_ROW), None
    for index, (entry, route) in enumerate(entries):
        if index % _ENTRIES_PER_ROW:
            imgui.same_line()
        if widgets.button(entry.name, f"{entry.detail}. {entry.tip}", label="", width=width, height=px(46)):
            chosen = route
        rect = widgets.last_rect()
        widgets.write(rect.centre_x, rect.y + px(5), entry.icon, palette.ACCENT, align=0.5)
        with theme.font(theme.SMALL):
            widgets.write(rect.centre_x, rect.y + px(26), entry.name, align=0.5)
    return chosen


def draw_logo() -> None:
    with theme.font(56, display=True):
        widgets.text("NEURO", wrap=-1)
        imgui.same_line(spacing=0)
        widgets.text("SQUAD", palette.ACCENT, wrap=-1)
