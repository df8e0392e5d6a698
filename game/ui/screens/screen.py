"""The base class of all screens, and the table of routes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from imgui_bundle import imgui

from game.art import palette
from game.errors import FileError
from game.files.library import LEVELS, REPLAYS, TEAMS
from game.model.team import Team
from game.ui import icons, keys, theme, widgets
from game.ui.choosers.pickers import file_option
from game.ui.dialogs.info import KeysDialog
from game.ui.pace import Pace
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_BAR_HEIGHT = 46


class Columns(NamedTuple):
    left: Rect
    middle: Rect
    right: Rect


def columns(left: float, right: float) -> Columns:
    """Split the window under the top bar into two side panels, given in design pixels, and a middle."""
    room, top = imgui.get_io().display_size, px(_BAR_HEIGHT)
    left, right, height = px(left), px(right), max(room.y - top, 1)
    middle = Rect(left, top, max(room.x - left - right, 1), height)
    return Columns(Rect(0, top, left, height), middle, Rect(middle.right, top, right, height))


type MenuSection = Literal["main", "Your squads", "Experiments"]


class MenuEntry(NamedTuple):
    place: int
    name: str
    icon: str
    detail: str
    tip: str
    section: MenuSection = "Experiments"


ROUTES: dict[str, type[Screen]] = {}


class Screen:
    """A subclass that names a `route` can be opened with `services.go`, from any module of this package."""

    route: ClassVar[str] = ""
    menu_entry: ClassVar[MenuEntry]
    """Only the class that sets this is in the main menu, and its subclasses are not."""
    is_kept: ClassVar[bool] = False
    """Whether a later visit finds it as it was left."""
    leads_back_to = "Menu"
    is_moving = is_uncapped = False
    """Whether it needs drawing while the player does nothing, and whether it needs all the time that it can get."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "route" in vars(cls):
            ROUTES[cls.route] = cls

    def __init__(self, services: Services) -> None:
        self.services, self.background = services, services.background
        self.opened_from: tuple[str, Screen] | None = None
        """The screen that going back leads to, if not the menu, and what the button calls it."""

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        """Do the slow part of opening, in the background. Return the arguments for the constructor, or for `visit`."""
        return arguments

    @property
    def is_outdated(self) -> bool:
        """Whether a kept screen has to be made anew."""
        return False

    def visit(self, **arguments: Any) -> None:
        """Take the arguments of a visit to a kept screen."""

    def cancel(self) -> bool:
        """Back out of something on this screen, and return whether there was anything. If not, Escape leaves it."""
        return False

    def go_back(self) -> None:
        self.services.go_back()

    def advance(self, elapsed: float) -> None:
        """Let time pass. This is not called while a dialog is open."""

    def draw(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """Called when the player arrives, perhaps after changing the library elsewhere."""

    def leave(self) -> None:
        """Called when the player goes to another screen, or quits."""

    def shut_down(self) -> None:
        """Called on a kept screen when the game ends."""

    def open_level(self, path: Path) -> None:
        """Open a dropped level. The file is read first, so that a bad one leaves the player where they are."""
        option = file_option(path, LEVELS.read)
        self.background.read("Opening the level", option.load, lambda _: self.services.go("setup", level=option))

    def open_team(self, path: Path) -> None:
        def train(team: Team) -> None:
            self.services.go("setup", team=file_option(path, lambda _: team))

        self.background.read("Opening the team", partial(TEAMS.read, path), train)

    def open_replay(self, path: Path) -> None:
        self.services.go("replay", read=partial(REPLAYS.read, path))

    def open_recording(self, path: Path) -> None:
        raise FileError(path, "is a recording; drop it on a team in training")

    @contextmanager
    def top_bar(self, title: str = "", pace: Pace | None = None, is_over_field: bool = False) -> Iterator[None]:
        """Draw the way back on the left, the caller's controls, and speed, settings and help on the right."""
        width = imgui.get_io().display_size.x
        with widgets.panel("Top bar", Rect(0, 0, width, px(_BAR_HEIGHT)), scrolls=False):
            imgui.set_cursor_pos((px(14), (px(_BAR_HEIGHT) - imgui.get_frame_height()) // 2))
            name = self.opened_from[0] if self.opened_from else self.leads_back_to
            clicked = widgets.button(name, "Go back. Training in progress is kept.  (Esc)", icons.BACK)
            if clicked or (keys.BACK.pressed() and not self.cancel()):
                self.go_back()
            if title:
                imgui.same_line(spacing=px(14))
                with theme.font(20, display=True):
                    corner = imgui.get_cursor_screen_pos()
                    widgets.write(corner.x, corner.y + px(4), title)
                imgui.dummy((0, 0))
            yield
            if pace:
                self.move_to_bar_end(pace.controls_width())
                pace.draw_controls()
            imgui.same_line(width - px(14) - 2 * px(36) - px(6))
            if widgets.icon_button("Settings", "Sound, graphics and keys.", icons.SETTINGS):
                self.services.open_settings()
            imgui.same_line()
            if widgets.icon_button("Keys", f"List the keys.  ({keys.HELP.shown_as})", icons.HELP):
                self.services.dialogs.open(KeysDialog(self.services.preferences, self.services.dialogs))
            imgui.push_clip_rect((0, 0), (width, px(_BAR_HEIGHT)), False)
            widgets.fill(Rect(0, px(_BAR_HEIGHT) - 1, width, 1), palette.CLEAR if is_over_field else palette.HOVERED)
            imgui.pop_clip_rect()

    @staticmethod
    def move_to_bar_end(width: float) -> None:
        """Start what is `width` wide so that it ends just short of the top bar's last two buttons."""
        imgui.same_line(imgui.get_io().display_size.x - px(14) - 2 * px(42) - px(10) - width)

    def draw_top_bar(self, title: str, pace: Pace | None = None) -> None:
        with self.top_bar(title, pace):
            pass
