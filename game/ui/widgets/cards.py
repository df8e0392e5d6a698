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
_wanted_before: dict[str, Rect] = {}
"""Where each card was last asked to be."""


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
        is_asked_anew = _wanted_before.get(name) != wanted
        is_held, _wanted_before[name] = is_pointed_at and not is_asked_anew, wanted
        imgui.set_next_window_pos(
            (before if is_held else _free_place(wanted, wanted if is_asked_anew else before, within))[:2]
        )
    else:
        _wanted_before.pop(name, None)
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
    """Return a place that covers nothing, or else least. A card that has had to move stays put while it can."""
    gap, taken, (_, _, width, height) = px(8), [*kept_clear, *cards_shown.values()], wanted

    def fitted(x: float, y: float) -> Rect:
        x, y = min(x, within.right - gap - width), min(y, within.bottom - gap - height)
        return Rect(max(x, within.x + gap), max(y, within.y + gap), width, height)

    def covered(rect: Rect) -> float:
        return sum(rect.overlap_with(other) for other in taken)

    def drawback(rect: Rect) -> tuple[float, bool, float]:
        """A wide berth spares it the next move of a flag, and at an edge it hides fewest robots."""
        is_tight = any(rect.grown(4 * gap).overlap_with(goal) for goal in kept_clear)
        from_edge = min(rect.x - within.x, rect.y - within.y, within.right - rect.right, within.bottom - rect.bottom)
        return covered(rect), is_tight, 2 * abs(rect.x - wanted.x) + abs(rect.y - wanted.y) + 6 * from_edge

    if not covered(last := fitted(*before[:2])):
        return last
    xs = {wanted.x, within.x, within.right, *(x for rect in taken for x in (rect.x - width - gap, rect.right + gap))}
    ys = {wanted.y, within.y, within.bottom, *(y for rect in taken for y in (rect.y - height - gap, rect.bottom + gap))}
    return min((fitted(x, y) for x in xs for y in ys), key=drawback)
