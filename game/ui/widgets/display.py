"""Panels, text and tooltips, and where each thing stands on the screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from game.art import palette
from game.art.camera import Rect as Rect
from game.art.palette import Colour
from game.text import clock as clock
from game.ui import theme
from game.ui.keys import Binding
from game.ui.theme import px

on_screen: dict[str, Rect] = {}
"""Where each control of this frame is, by name, for whatever has to point at one."""

_just_used: list[str] = []
"""The control that was clicked last needs no tooltip, until the pointer has left it."""

FILL = -1.0
BARE = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_move | imgui.WindowFlags_.no_saved_settings


def packed(colour: Colour) -> int:
    return imgui.get_color_u32(imgui.ImVec4(*colour))


def last_rect() -> Rect:
    corner, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
    return Rect(corner.x, corner.y, size.x, size.y)


def share_of_row(parts: int) -> float:
    """Return the width of each of `parts` controls that fill the rest of the row."""
    return (imgui.get_content_region_avail().x - (parts - 1) * imgui.get_style().item_spacing.x) // parts


@contextmanager
def panel(name: str, rect: Rect, scrolls: bool = True) -> Iterator[None]:
    flags = BARE & ~imgui.WindowFlags_.no_scrollbar if scrolls else BARE | imgui.WindowFlags_.no_scroll_with_mouse
    imgui.set_next_window_pos(rect[:2])
    imgui.set_next_window_size(rect[2:])
    # A panel that comes back from a rest must not take the focus, which would end a click on any other.
    imgui.begin(
        name, None, flags | imgui.WindowFlags_.no_bring_to_front_on_focus | imgui.WindowFlags_.no_focus_on_appearing
    )
    yield
    imgui.end()


@contextmanager
def scrolling(name: str, height: float = 0, inset: bool = False) -> Iterator[None]:
    """Draw a region with its own scroll bar. A height below 0 leaves that much room under it."""
    imgui.push_style_color(imgui.Col_.child_bg, palette.WELL if inset else palette.CLEAR)
    imgui.begin_child(name, (0, height))
    imgui.pop_style_color()
    yield
    imgui.end_child()


@contextmanager
def numbered(index: int) -> Iterator[None]:
    """Give the enclosed controls their own ids, to tell apart controls that share a name."""
    imgui.push_id(index)
    yield
    imgui.pop_id()


def tooltip(content: str) -> None:
    imgui.push_style_color(imgui.Col_.popup_bg, palette.HOVERED)
    imgui.begin_tooltip()
    with theme.font(theme.BODY):
        text(content, wrap=px(300))
    imgui.end_tooltip()
    imgui.pop_style_color()


def explain(name: str, tip: str, key: Binding | None = None) -> None:
    """Name the control that was just drawn, and give it its tooltip."""
    if imgui.is_item_visible():
        on_screen[name] = _visible_part(last_rect())
    if imgui.is_item_active():
        _just_used[:] = [name]
    elif name in _just_used:
        if not imgui.is_item_hovered():
            _just_used.clear()
    elif imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and not imgui.is_any_item_active():
        tooltip(f"{tip}  ({key.shown_as})" if key else tip)


def _visible_part(rect: Rect) -> Rect:
    canvas = imgui.get_window_draw_list()
    top, bottom = max(rect.y, canvas.get_clip_rect_min().y), min(rect.bottom, canvas.get_clip_rect_max().y)
    return rect._replace(y=top, height=max(bottom - top, 1))


def text(content: str, colour: Colour = palette.TEXT, wrap: float = 0) -> None:
    """Draw text, wrapped at the panel's edge or at `wrap` pixels. With `wrap` below 0, it is not wrapped."""
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.push_text_wrap_pos(imgui.get_cursor_pos_x() + wrap if wrap > 0 else wrap)
    imgui.text_unformatted(content)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def muted(content: str, wrap: float = 0) -> None:
    text(content, palette.MUTED, wrap)


def note(content: str, colour: Colour = palette.MUTED) -> None:
    with theme.font(theme.SMALL):
        text(content, colour)


def title(content: str, colour: Colour = palette.TEXT, wrap: float = 0) -> None:
    with theme.font(theme.TITLE, display=True):
        text(content, colour, wrap)


def heading(content: str, colour: Colour = palette.ACCENT) -> None:
    if imgui.get_cursor_pos_y() > px(20):
        imgui.dummy((0, px(2)))
    with theme.font(theme.HEADING, display=True):
        text(content.upper(), colour, wrap=-1)
    rect = last_rect()
    right, y = rect.x + imgui.get_content_region_avail().x, rect.y + rect.height // 2
    imgui.get_window_draw_list().add_line((rect.right + px(8), y), (right, y), packed(palette.EDGE))


def fact(label: str, value: str, tip: str, colour: Colour = palette.TEXT, name: str = "") -> None:
    """Draw a label on the left and its value on the right."""
    width = imgui.get_content_region_avail().x
    imgui.dummy((width, imgui.get_text_line_height()))
    rect = last_rect()
    write(rect.x, rect.y, label, palette.MUTED)
    write(rect.right, rect.y, shortened(value, width - imgui.calc_text_size(label).x - px(10)), colour, align=1)
    explain(name or label, tip)


def write(x: float, y: float, content: str, colour: Colour = palette.TEXT, align: float = 0) -> None:
    """Draw text at a given place. `align` is 0 for left, 0.5 for centre and 1 for right."""
    x -= align and align * imgui.calc_text_size(content).x
    imgui.get_window_draw_list().add_text((round(x), round(y)), packed(colour), content)


def fill(rect: Rect, colour: Colour, rounding: float = 0) -> None:
    imgui.get_window_draw_list().add_rect_filled(rect[:2], (rect.right, rect.bottom), packed(colour), rounding)


def shortened(content: str, width: float) -> str:
    content = content[:200].replace("\n", " ")
    if imgui.calc_text_size(content).x <= width:
        return content
    while content and imgui.calc_text_size(content + "…").x > width:
        content = content[:-1]
    return content + "…"


def meter(share: float, colour: Colour, height: float = 6, width: float = 0) -> None:
    imgui.dummy((width or imgui.get_content_region_avail().x, px(height)))
    rect = last_rect()
    fill(rect, palette.RAISED, px(3))
    if share > 0:
        fill(rect._replace(width=max(rect.width * min(share, 1), px(3))), colour, px(3))


def current_press() -> float:
    """Return a value that differs from one press of the left button to the next."""
    return float(imgui.get_io().mouse_clicked_time[0])


def is_in_use() -> bool:
    """Return whether a control is being dragged or typed in."""
    return imgui.is_any_item_active()
