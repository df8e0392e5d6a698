"""Panels and small views that are drawn in one frame out of four while nobody uses them. That saves time for ticks
at Max speed, and for the field on software GL."""

from collections.abc import Callable, Sequence
from functools import partial

from imgui_bundle import imgui

from game.ui import widgets
from game.ui.graphics.pixel_cache import Box, PixelCache
from game.ui.widgets import Rect

_FRAMES_PER_PICTURE = 4


class RestingPanels:
    def __init__(self, pixels: PixelCache, box_of: Callable[[Rect], Box]) -> None:
        self.may_rest = False
        self._pixels, self._box_of = pixels, box_of
        self._resting: list[tuple[str, Box, int]] = []
        """The name, place and picture number of each panel that rests in this frame."""
        self._controls: dict[str, dict[str, Rect]] = {}
        self._views: dict[Rect, tuple[int, list[Callable[[], None]]]] = {}
        """The picture number of each view that rests in this frame, and the steps that draw it if it is due."""

    def draw(self, name: str, rect: Rect, content: Callable[[], object], scrolls: bool = True) -> None:
        """Draw a panel that nothing else is drawn under."""
        is_pointed_at = imgui.is_mouse_hovering_rect(rect[:2], (rect.right, rect.bottom), clip=False)
        is_in_use = is_pointed_at or widgets.is_in_use() or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        if self.may_rest and not is_in_use:
            picture = (imgui.get_frame_count() + 2 * len(self._resting)) // _FRAMES_PER_PICTURE  # they take turns
            self._resting.append((name, box := self._box_of(rect), picture))
            if self._pixels.holds(box, (name, picture)):
                widgets.on_screen.update(self._controls[name])
                return
        earlier = len(widgets.on_screen)
        with widgets.panel(name, rect, scrolls):
            content()
        self._controls[name] = dict(list(widgets.on_screen.items())[earlier:])

    def view_rests(self, rect: Rect) -> bool:
        """Let a small view of a field rest, and return whether its last picture will do."""
        if not self.may_rest:
            return False
        self._views[rect] = (imgui.get_frame_count() + len(self._views)) // _FRAMES_PER_PICTURE, []
        return self._pixels.holds(self._box_of(rect), self._views[rect][0])

    def keep_view(self, rect: Rect, *steps: Callable[[], None]) -> bool:
        """Take over the drawing of a view, and return True, if it is one that rests."""
        if rect in self._views:
            self._views[rect][1].extend(steps)
        return rect in self._views

    def render(self, render: Callable[[Sequence[imgui.ImDrawList]], object]) -> list[imgui.ImDrawList]:
        """Render what rests by itself, so that no tooltip is kept in it, and return the rest of ImGui's frame."""
        while self._views:
            rect, (picture, steps) = self._views.popitem()
            self._pixels.draw(self._box_of(rect), picture, partial(_call_each, steps), is_lasting=True)
        lists = list(imgui.get_draw_data().cmd_lists)
        while self._resting:
            name, box, picture = self._resting.pop()
            own = [each for each in lists if each._owner_name.partition("/")[0] == name]
            lists = [each for each in lists if each not in own]
            self._pixels.draw(box, (name, picture), partial(render, own), is_lasting=True)
        return lists


def _call_each(steps: Sequence[Callable[[], None]]) -> None:
    for step in steps:
        step()
