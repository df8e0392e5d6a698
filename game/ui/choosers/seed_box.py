"""A seed that the player can read, type or roll."""

import secrets

from imgui_bundle import imgui

from game.ui import icons, widgets
from game.ui.theme import px


def random_seed() -> int:
    """Return a seed that is short enough to read out and type."""
    return secrets.randbelow(100_000)


class SeedBox:
    def __init__(self) -> None:
        self.value = 0
        self.roll()

    def roll(self) -> None:
        self.value = random_seed()

    def draw(self, tip: str) -> None:
        imgui.align_text_to_frame_padding()
        widgets.muted("Seed", wrap=-1)
        imgui.same_line(px(70))
        typed = widgets.text_box("Seed", tip, str(self.value), 18, width=-px(42), digits=True)
        self.value = int("".join(filter(str.isdecimal, typed)) or 0)
        imgui.same_line()
        if widgets.icon_button("Roll", "Pick another seed at random.", icons.DICE):
            self.roll()
