"""Two armies side by side, before they fight."""

from collections.abc import Sequence

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.model.team import Team
from game.sim.classes import CLASSES
from game.ui import theme, widgets
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.insignia import draw_portrait, paint_badge

HEIGHT = 150
"""In design pixels."""


def draw(rect: Rect, teams: Sequence[Team], liveries: Sequence[Livery]) -> None:
    """Draw each side's badge and name, and under them how many robots of each class it fields."""
    half = rect.width / 2 - px(34)
    with widgets.panel("Face-off", rect, scrolls=False):
        with theme.font(26, display=True):
            widgets.write(rect.centre_x, rect.y + px(22), "VS", palette.ACCENT, align=0.5)
        for side, (team, livery) in enumerate(zip(teams, liveries, strict=True)):
            outer, inward = (rect.right, -1) if side else (rect.x, 1)
            paint_badge(Rect(outer - side * px(56), rect.y + px(8), px(56), px(56)), livery)
            with theme.font(26, display=True):
                name = widgets.shortened(team.name, half - px(66))
                widgets.write(outer + inward * px(66), rect.y + px(22), name, livery.hull, align=side)
            step = min(px(60), half // len(team.classes))
            for place, (robot_class, count) in enumerate(team.robots_by_class.items()):
                imgui.set_cursor_screen_pos((outer + inward * step * (place + side) + side * px(4), rect.y + px(72)))
                draw_portrait(robot_class, livery, (step - px(4)) / px(100) * 100)
                own, shown = CLASSES[robot_class], widgets.last_rect()
                widgets.explain(
                    f"Side {side + 1} {own.plural}",
                    f"{count} {own.plural}, at {own.cost} points each. {own.description}",
                )
                with theme.font(theme.SMALL):
                    widgets.write(shown.centre_x, shown.bottom + px(1), str(count), align=0.5)
