"""Side panels that fold away, to leave the window to the field."""

from game.ui import icons, keys, widgets
from game.ui.theme import px
from game.ui.widgets import Rect


class Folding:
    def __init__(self) -> None:
        self.is_open = [True, True]
        """For the left panel and the right."""

    def widths(self, left: float, right: float) -> tuple[float, float]:
        return left * self.is_open[0], right * self.is_open[1]

    def draw_handles(self, field: Rect) -> None:
        """Draw a button at each side of the field. Call this after the panels, which it may fold."""
        if keys.PANELS.pressed():
            self.is_open = [not any(self.is_open)] * 2
        for side, name in enumerate(("left", "right")):
            is_open, x = self.is_open[side], field.right if side else field.x
            tip = f"{'Fold this panel away' if is_open else 'Bring the panel back'}.  ({keys.PANELS.shown_as} for both)"
            with widgets.card(f"Fold {name}", x, field.centre_y, (side, 0.5), padding=(0, 0)):
                icon = icons.FORWARD if is_open == bool(side) else icons.BACK
                self.is_open[side] ^= widgets.button(
                    f"Fold the {name} panel", tip, label="", width=px(18), height=px(44)
                )
                rect = widgets.last_rect()
                widgets.write(rect.centre_x, rect.centre_y - px(8), icon, align=0.5)
