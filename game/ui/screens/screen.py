"""What every screen has in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import imgui

from game.errors import FileError
from game.files.library import LEVELS, REPLAYS, TEAMS
from game.ui import icons, keys, palette, theme, widgets
from game.ui.choosers.pickers import file_entry
from game.ui.dialogs.background import cancellably
from game.ui.dialogs.info import KeysDialog, SettingsDialog
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_BAR_HEIGHT = 46


class Columns(NamedTuple):
    left: Rect
    middle: Rect
    right: Rect


def columns(left: float, right: float) -> Columns:
    """The window under the top bar, with side panels of these widths in design pixels."""
    room, top = imgui.get_io().display_size, px(_BAR_HEIGHT)
    left, right, height = px(left), px(right), max(room.y - top, 1)
    middle = Rect(left, top, max(room.x - left - right, 1), height)
    return Columns(Rect(0, top, left, height), middle, Rect(middle.right, top, right, height))


Origin = tuple[str, "Screen"]
"""A screen to go back to, and what the button calls it."""


class Screen:
    is_moving = False
    """Whether it needs drawing even while the player does nothing."""
    is_flat_out = False
    leads_back_to = "Menu"

    def __init__(self, app: "App") -> None:
        self.app = app
        self.opened_from: Origin | None = None
        """Where going back leads, if not to the menu."""

    def cancel(self) -> bool:
        """Back out of something on this screen, and say whether there was anything. If not, Escape leaves it."""
        return False

    def go_back(self) -> None:
        if self.opened_from:
            self.app.return_to(self.opened_from[1])
        else:
            self.app.show_menu()

    def advance(self, elapsed: float) -> None:
        """Let time pass. Not called while a dialog is open."""

    def draw(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """The player has come here, perhaps after changing the library elsewhere."""

    def wind_up(self) -> None:
        """The game is ending."""

    def leave(self) -> None:
        """The player is going elsewhere, or quitting."""

    def open_level(self, path: Path) -> None:
        cancellably(lambda: LEVELS.read(path))  # a bad file should leave the player where they are
        self.app.show_setup(level=file_entry(path, LEVELS.read))

    def open_team(self, path: Path) -> None:
        team = cancellably(lambda: TEAMS.read(path))
        self.app.show_setup(team=file_entry(path, lambda _: team))

    def open_replay(self, path: Path) -> None:
        self.app.show_replay(cancellably(lambda: REPLAYS.read(path)))

    def open_recording(self, path: Path) -> None:
        raise FileError(path, "is a recording; drop it on a team in training")

    @contextmanager
    def top_bar(self, title: str = "") -> Iterator[None]:
        """The way back on the left, settings and help on the right, and the caller's controls between."""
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
            imgui.same_line(width - px(14) - 2 * px(36) - px(6))
            if widgets.icon_button("Settings", "Volume, UI scale, full screen and keys.", icons.SETTINGS):
                self.app.dialogs.open(SettingsDialog(self.app.preferences, self.app.sound, self.app.dialogs))
            imgui.same_line()
            if widgets.icon_button("Keys", f"List the keys.  ({keys.HELP.shown_as})", icons.HELP):
                self.app.dialogs.open(KeysDialog(self.app.preferences, self.app.dialogs))
            imgui.push_clip_rect((0, 0), (width, px(_BAR_HEIGHT)), False)
            widgets.fill(Rect(0, px(_BAR_HEIGHT) - 1, width, 1), palette.HOVERED)
            imgui.pop_clip_rect()

    @staticmethod
    def move_to_bar_end(width: float) -> None:
        """Start what is `width` wide so that it ends just short of the top bar's last two buttons."""
        imgui.same_line(imgui.get_io().display_size.x - px(14) - 2 * px(42) - px(10) - width)
