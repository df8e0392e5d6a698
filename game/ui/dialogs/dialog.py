"""Windows that wait for an answer. The game stands still behind them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from imgui_bundle import imgui

from game.errors import GameError
from game.files.team import LONGEST_NAME
from game.text import printable
from game.ui import theme, widgets
from game.ui.dialogs.background import BackgroundTasks
from game.ui.theme import px


class Answer(NamedTuple):
    name: str
    tip: str
    act: Callable[[], object]
    enabled: bool = True


class Dialog:
    title = ""
    width = 460
    close_label = "Cancel"
    is_done = False
    """Set it to close without an answer."""

    def draw(self) -> None:
        raise NotImplementedError

    def answers(self) -> Sequence[Answer]:
        """Return the buttons. Enter presses the first, so it should be the one that loses nothing."""
        return ()


class Dialogs:
    def __init__(self) -> None:
        self.stack: list[Dialog] = []
        self.background = BackgroundTasks(self.report)
        self._shown: Dialog | None = None

    def open(self, dialog: Dialog) -> None:
        self.stack.append(dialog)

    def ask(self, title: str, text: str, *answers: Answer) -> None:
        self.open(Question(title, text, *answers))

    def inform(self, title: str, text: str, *answers: Answer) -> None:
        self.open(Question(title, text, *answers, close_label="Close"))

    def report(self, error: GameError) -> None:
        self.inform("That did not work", str(error))

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.report(error)

    def draw(self) -> None:
        if not self.stack:
            return
        dialog, room = self.stack[-1], imgui.get_io().display_size
        is_new, self._shown = dialog is not self._shown, dialog
        if is_new or not imgui.is_popup_open("Dialog"):
            imgui.open_popup("Dialog")
        imgui.set_next_window_pos((room.x / 2, room.y / 2), pivot=(0.5, 0.5))
        imgui.set_next_window_size_constraints((px(dialog.width), 0), (px(dialog.width), room.y - px(16)))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (px(22), px(16)))
        imgui.push_style_var(imgui.StyleVar_.window_border_size, 1)
        flags = imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_move
        is_open = imgui.begin_popup_modal("Dialog", None, flags)[0]
        imgui.pop_style_var(2)
        if not is_open:
            return
        with theme.font(22, display=True):
            widgets.text(dialog.title)
        imgui.dummy((0, px(2)))
        focus_flags = imgui.FocusedFlags_.child_windows | imgui.FocusedFlags_.no_popup_hierarchy
        takes_keys = not is_new and imgui.is_window_focused(focus_flags)
        with self.reporting_errors():
            dialog.draw()
        imgui.dummy((0, px(6)))
        if answer := _draw_answers(dialog, takes_keys):
            self.stack.remove(dialog)
            self._shown = None
            imgui.close_current_popup()
            self.background.later(answer.act)
        imgui.end_popup()


def _draw_answers(dialog: Dialog, takes_keys: bool) -> Answer | None:
    answers = [*dialog.answers(), Answer(dialog.close_label, "Close this window.  (Esc)", lambda: None)]
    width, given = widgets.share_of_row(max(len(answers), 3)), None
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(3 - len(answers), 0) * (width + px(6)))
    for index, answer in enumerate(answers):
        if index:
            imgui.same_line()
        if widgets.button(answer.name, answer.tip, accent=index == 0, enabled=answer.enabled, width=width):
            given = answer
    if dialog.is_done or (takes_keys and imgui.is_key_pressed(imgui.Key.escape, repeat=False)):
        return answers[-1]
    entered = any(imgui.is_key_pressed(key, repeat=False) for key in (imgui.Key.enter, imgui.Key.keypad_enter))
    return answers[0] if takes_keys and entered and answers[0].enabled else given


class Question(Dialog):
    def __init__(self, title: str, text: str, *answers: Answer, close_label: str = "Cancel") -> None:
        self.title, self.text, self.close_label, self._answers = title, text, close_label, answers

    def draw(self) -> None:
        widgets.text(self.text)

    def answers(self) -> Sequence[Answer]:
        return self._answers


class AskName(Dialog):
    def __init__(self, title: str, text: str, name: str, verb: str, act: Callable[[str], object]) -> None:
        self.title, self.text, self.name, self.verb, self.act = title, text, name, verb, act
        self._frames = 0

    def draw(self) -> None:
        widgets.muted(self.text)
        self._frames += 1
        if self._frames <= 2:  # a new dialog spends its first frame being measured
            imgui.set_keyboard_focus_here()
        self.name = widgets.text_box("Name", "Type a name.", self.name, LONGEST_NAME)

    def answers(self) -> Sequence[Answer]:
        name = printable(self.name).strip()
        return [Answer(self.verb, f"{self.verb} under this name.", lambda: self.act(name), enabled=bool(name))]
