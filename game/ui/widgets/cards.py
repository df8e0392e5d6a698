"""Small panels that float over the field. One that may move keeps clear of the goal, and of the cards before it."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from game.art import palette
from game.art.camera import Rect
from game.ui.theme import px
from game.ui.widgets.display import BARE

cards_shown: dict[str, Rect] = {}
"""Where each card of this frame is."""
kept_clear: list[Rect] = []
"""The parts of the window that cards must not cover in this frame."""
_cards_before: dict[str, Rect] = {}


def start_cards() -> None:
    """Call this before each frame."""
    _cards_before.clear()
    _cards_before.update(cards_shown)
    cards_shown.clear()
    kept_clear.clear()


@contextmanager
def card(
    name: str,
    x: float,
    y: float,
    pivot: tuple[float, float],
    clickable: bool = True,
    padding: tuple[float, float] = (8, 6),
    within: Rect | None = None,
) -> Iterator[None]:
    """Draw a card that is as large as its content. It may move anywhere `within` a rectangle, to be out of the way."""
    if within and (before := _cards_before.get(name)):
        wanted = before._replace(x=x - pivot[0] * before.width, y=y - pivot[1] * before.height)
        is_pointed_at = clickable and imgui.is_mouse_hovering_rect(
            before[:2], (before.right, before.bottom), clip=False
        )
        imgui.set_next_window_pos(
            (before if is_pointed_at and before.overlap_with(within) else _free_place(wanted, before, within))[:2]
        )
    else:
        imgui.set_next_window_pos((x, y), pivot=pivot)
    imgui.push_style_color(imgui.Col_.window_bg, palette.faded(palette.PANEL, 0.88))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (px(padding[0]), px(padding[1])))
    flags = BARE | imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_focus_on_appearing
    imgui.begin(name, None, flags | (0 if clickable else imgui.WindowFlags_.no_inputs))
    imgui.pop_style_var()
    imgui.pop_style_color()
    yield
    corner, size = imgui.get_window_pos(), imgui.get_window_size()
    cards_shown[name] = Rect(corner.x, corner.y, size.x, size.y)
    imgui.end()


def _free_place(wanted: Rect, before: Rect, within: Rect) -> Rect:
    """Return the place that covers least, and is nearest to the wanted one. A card that had to move stays put."""
    gap, taken = px(8), [*kept_clear, *cards_shown.values()]

    def covered(rect: Rect) -> float:
        return sum(rect.overlap_with(other) for other in taken)

    xs = [
        wanted.x,
        before.x,
        within.x,
        within.right,
        *(x for rect in taken for x in (rect.x - wanted.width - gap, rect.right + gap)),
    ]
    ys = [
        wanted.y,
        before.y,
        within.y,
        within.bottom,
        *(y for rect in taken for y in (rect.y - wanted.height - gap, rect.bottom + gap)),
    ]
    xs = [max(min(x, within.right - gap - wanted.width), within.x + gap) for x in xs]
    ys = [max(min(y, within.bottom - gap - wanted.height), within.y + gap) for y in ys]
    home, last = wanted._replace(x=xs[0], y=ys[0]), wanted._replace(x=xs[1], y=ys[1])
    if not covered(home.grown(0 if home == last else gap / 2)):
        return home
    if not covered(last):
        return last
    # It leaves a wide berth if it can, or it would be pushed along by a flag that moves.
    places = [wanted._replace(x=x, y=y) for x in dict.fromkeys(xs) for y in dict.fromkeys(ys)]
    return min(
        places,
        key=lambda rect: (
            covered(rect),
            bool(sum(rect.grown(4 * gap).overlap_with(goal) for goal in kept_clear)),
            2 * abs(rect.x - home.x) + abs(rect.y - home.y),
        ),
    )
