"""Panels that are drawn in one frame out of four while nobody uses them. At Max speed, ticks get the time saved."""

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

    def render(self, render: Callable[[Sequence[imgui.ImDrawList]], object]) -> None:
        """Render ImGui's frame. The resting panels come first and by themselves, so that no tooltip is kept in them."""
        lists = list(imgui.get_draw_data().cmd_lists)
        while self._resting:
            name, box, picture = self._resting.pop()
            own = [each for each in lists if each._owner_name.partition("/")[0] == name]
            lists = [each for each in lists if each not in own]
            self._pixels.draw(box, (name, picture), partial(render, own), is_lasting=True)
        render(lists)
