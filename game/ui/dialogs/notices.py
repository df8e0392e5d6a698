"""Short messages that come and go by themselves."""

from collections.abc import Callable
from dataclasses import dataclass

from imgui_bundle import imgui

from game.art import palette
from game.ui import icons, widgets
from game.ui.dialogs.dialog import Dialogs
from game.ui.sound import Sound
from game.ui.theme import px


@dataclass
class Notice:
    text: str
    icon: str
    colour: palette.Colour
    seconds_left: float
    undo: Callable[[], None] | None = None


class Notices:
    def __init__(self, sound: Sound) -> None:
        self.sound = sound
        self.current: Notice | None = None

    def tell(self, text: str, undo: Callable[[], None] | None = None) -> None:
        self.current = Notice(text, icons.CHECK, palette.GOOD, 10 if undo else 4, undo)

    def warn(self, text: str) -> None:
        if not self.current or self.current.text != text:
            self.sound.play("refused")
        self.current = Notice(text, icons.WARNING, palette.ACCENT, 3 + len(text) / 30)

    def withdraw_undo(self) -> None:
        """Remove a notice that offers an undo, because the screen that it belongs to has been left."""
        if self.current and self.current.undo:
            self.current = None

    def draw(self, elapsed: float, dialogs: Dialogs) -> None:
        notice = self.current
        if not notice:
            return
        notice.seconds_left -= elapsed
        if notice.seconds_left <= 0:
            self.current = None
        room = imgui.get_io().display_size
        within = widgets.on_screen.get("Field", widgets.Rect(0, 0, room.x, room.y))
        with widgets.card("Notice", room.x / 2, room.y - px(126), (0.5, 1), notice.undo is not None, within=within):
            imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
            imgui.align_text_to_frame_padding()
            widgets.text(notice.icon, notice.colour, wrap=-1)
            imgui.same_line()
            widgets.text(notice.text, wrap=px(420))
            if notice.undo:
                imgui.same_line()
                if widgets.button("Take back", "Undo this.", icons.UNDO, label="Undo"):
                    self.current = None
                    dialogs.background.later(notice.undo)
