"""Choosing a squad's colours and emblem, and the name of a new one."""

from collections.abc import Callable, Sequence

from imgui_bundle import imgui

from game.art.emblems import Livery
from game.files.team import LONGEST_NAME
from game.model.insignia import Insignia
from game.sim.classes import RIFLEMAN
from game.text import printable
from game.ui import widgets
from game.ui.dialogs.dialog import Answer, Dialog
from game.ui.widgets.insignia import badge, choose_insignia, draw_portrait


class InsigniaDialog(Dialog):
    def __init__(
        self, title: str, verb: str, insignia: Insignia, act: Callable[[Insignia, str], object], name: str | None = None
    ) -> None:
        """With a `name`, that can be changed too."""
        self.title, self._verb, self._insignia, self._act, self._name = title, verb, insignia, act, name
        self._frames = 0

    def draw(self) -> None:
        imgui.begin_group()
        badge(Livery.of(self._insignia), 84)
        draw_portrait(RIFLEMAN, Livery.of(self._insignia), 84)
        imgui.end_group()
        imgui.same_line(spacing=imgui.get_style().window_padding.x)
        imgui.begin_group()
        self._frames += 1
        if self._name is not None:
            if self._frames <= 2:  # a new dialog spends its first frame being measured
                imgui.set_keyboard_focus_here()
            self._name = widgets.text_box("Name", "What the squad is called.", self._name, LONGEST_NAME)
        self._insignia = choose_insignia(self._insignia)
        imgui.end_group()

    def answers(self) -> Sequence[Answer]:
        name = printable(self._name or "").strip()
        is_ready = bool(name) or self._name is None
        return [
            Answer(self._verb, "The squad wears these from now on.", lambda: self._act(self._insignia, name), is_ready)
        ]
