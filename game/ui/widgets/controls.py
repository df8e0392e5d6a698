"""What the player presses, drags and types into."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.art.palette import Colour
from game.ui import icons, theme
from game.ui.keys import Binding
from game.ui.theme import px
from game.ui.widgets.display import FILL, Rect, explain, fill, last_rect, packed, share_of_row, shortened, write


def button(
    name: str,
    tip: str,
    icon: str = "",
    *,
    label: str | None = None,
    accent: bool = False,
    ticked: bool = False,
    enabled: bool = True,
    width: float = 0,
    height: float = 0,
    key: Binding | None = None,
) -> bool:
    """Draw a button, and return whether it was clicked or its key was pressed. `label` replaces its name on screen.

    An `accent` button is the one to press, or the one chosen. A `ticked` one is a switch that is on.
    """
    face = "  ".join(filter(None, (icon, name if label is None else label)))
    if accent:
        imgui.push_style_color(imgui.Col_.button, palette.ACCENT)
        imgui.push_style_color(imgui.Col_.button_hovered, palette.ACCENT_BRIGHT)
        imgui.push_style_color(imgui.Col_.button_active, palette.ACCENT_BRIGHT)
        imgui.push_style_color(imgui.Col_.text, palette.ON_ACCENT)
    elif ticked:
        imgui.push_style_color(imgui.Col_.button, palette.HOVERED)
        imgui.push_style_color(imgui.Col_.text, palette.ACCENT)
    imgui.begin_disabled(not enabled)
    clicked = imgui.button(f"{face}###{name}", (width, height))
    imgui.end_disabled()
    imgui.pop_style_color(4 if accent else 2 * ticked)
    explain(name, tip, key)
    return clicked or (enabled and key is not None and key.pressed())


wide_button = partial(button, width=FILL)


def main_button(name: str, tip: str, icon: str, accent: bool = True, height: float = 46, **style: Any) -> bool:
    """Draw the large button that ends a panel. Its `height` is in design pixels."""
    return button(name, tip, icon, accent=accent, width=FILL, height=px(height), **style)


def icon_button(
    name: str, tip: str, icon: str, ticked: bool = False, enabled: bool = True, key: Binding | None = None
) -> bool:
    return button(name, tip, icon, label="", ticked=ticked, enabled=enabled, width=px(36), key=key)


def segments(
    options: dict[str, str],
    chosen: str,
    width: float = 0,
    prefix: str = "",
    height: float = 0,
    labels: Mapping[str, str] = frozendict(),
) -> str:
    """Draw a few options side by side, given by name with their tooltips. Return the chosen one."""
    each = width or share_of_row(len(options))
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
    clicked = chosen
    for index, (name, tip) in enumerate(options.items()):
        if index:
            imgui.same_line()
        if button(prefix + name, tip, label=labels.get(name, name), accent=name == chosen, width=each, height=height):
            clicked = name
    imgui.pop_style_var()
    return clicked


def slider(
    name: str,
    tip: str,
    value: float,
    low: float,
    high: float,
    step: float,
    shown: str = "",
    curve: float = 1,
    label: str = "",
    inline: bool = False,
) -> float:
    """Draw a labelled slider, and return its value. A `curve` above 1 gives small values more room."""
    whole, line, knob = imgui.get_content_region_avail().x, imgui.get_text_line_height(), px(7)
    top = imgui.get_cursor_screen_pos()
    rail = Rect(top.x, top.y + line, whole, 2 * knob + px(2))
    if inline:
        rail = Rect(top.x + px(118), top.y, max(whole - px(158), 3 * knob), line + px(2))
    imgui.set_cursor_screen_pos(rail[:2])
    imgui.invisible_button(name, rail[2:])
    left, length, middle = rail.x + knob, rail.width - 2 * knob, rail.y + rail.height / 2
    if imgui.is_item_active():
        share = min(max((imgui.get_mouse_pos().x - left) / length, 0), 1)
        value = min(max(round(round((low + (high - low) * share**curve) / step) * step, 6), low), high)
    touched = imgui.is_item_active() or imgui.is_item_hovered()
    explain(name, tip)

    def place(of: float) -> float:
        return float(left + length * min(max((of - low) / (high - low), 0), 1) ** (1 / curve))

    idle, origin = low < 0 and value == 0, place(max(low, 0))
    colour = palette.MUTED if idle else palette.BLUE if value < 0 else palette.ACCENT
    write(top.x, top.y, label or name, palette.MUTED if idle else palette.TEXT)
    write(top.x + whole, top.y, shown or f"{value:g}", colour, align=1)
    fill(Rect(rail.x, middle - px(2), rail.width, px(4)), palette.HOVERED, px(2))
    if low < 0:
        fill(Rect(origin - px(1), middle - px(5), px(2), px(10)), palette.EDGE)
    start = min(origin, place(value)) if low < 0 else rail.x
    fill(Rect(start, middle - px(2), max(origin, place(value)) - start, px(4)), colour, px(2))
    knob_colour = packed(palette.WHITE if touched else colour)
    imgui.get_window_draw_list().add_circle_filled((place(value), middle), knob, knob_colour)
    return value


def seek_bar(name: str, tip: str, share: float, width: float) -> float:
    """Draw a bar that shows how far something has played, and return the share that the player has dragged it to."""
    imgui.invisible_button(name, (width, imgui.get_frame_height()))
    rect = last_rect()
    if imgui.is_item_active():
        share = min(max((imgui.get_mouse_pos().x - rect.x - px(7)) / (rect.width - px(14)), 0), 1)
    explain(name, tip)
    rail = Rect(rect.x + px(7), rect.centre_y - px(2), rect.width - px(14), px(4))
    fill(rail, palette.EDGE, px(2))
    fill(rail._replace(width=share * rail.width), palette.ACCENT, px(2))
    imgui.get_window_draw_list().add_circle_filled(
        (rail.x + share * rail.width, rect.centre_y), px(7), packed(palette.ACCENT)
    )
    return share


def checkbox(name: str, tip: str, value: bool, label: str = "") -> bool:
    imgui.push_style_var_y(imgui.StyleVar_.frame_padding, px(2))
    value = imgui.checkbox(f"{label or name}###{name}", value)[1]
    imgui.pop_style_var()
    explain(name, tip)
    return value


def text_box(
    name: str, tip: str, value: str, limit: int, width: float = FILL, lines: int = 1, digits: bool = False
) -> str:
    """Draw a text box, and return its text. Escape leaves the box, and keeps what was typed."""
    before = value
    if lines > 1:
        size = width, lines * imgui.get_text_line_height() + px(12)
        value = imgui.input_text_multiline(f"##{name}", value, size, imgui.InputTextFlags_.word_wrap)[1]
    else:
        imgui.set_next_item_width(width)
        flags = imgui.InputTextFlags_.auto_select_all | (imgui.InputTextFlags_.chars_decimal if digits else 0)
        value = imgui.input_text(f"##{name}", value, flags)[1]
    explain(name, tip)
    return before if imgui.is_key_pressed(imgui.Key.escape) else value[:limit]


def row(
    name: str,
    tip: str,
    chosen: bool,
    detail: str = "",
    icon: str = "",
    label: str = "",
    icon_colour: Colour = palette.MUTED,
) -> bool:
    """Draw an entry of a list, with a detail on its right. Return whether it was clicked."""
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 0)
    imgui.push_id(name)
    clicked = imgui.selectable("##row", chosen, size=(0, px(28)))[0]
    imgui.pop_id()
    imgui.pop_style_var()
    if imgui.is_item_visible():
        rect = last_rect()
        x, y, right = rect.x + px(12), rect.y + (rect.height - imgui.get_text_line_height()) / 2, rect.right - px(12)
        if chosen:
            fill(rect._replace(width=px(6)), palette.ACCENT)
        if icon:
            write(x + px(8), y, icon, icon_colour, align=0.5)
            x += px(24)
        with theme.font(theme.SMALL):
            write(right, y + px(1), detail, palette.MUTED, align=1)
            right -= imgui.calc_text_size(detail).x + px(8)
        write(x, y, shortened(label or name, right - x))
        explain(name, tip)
    return clicked


@contextmanager
def drop_down(
    name: str, tip: str, shown: str, width: float = FILL, list_width: float = 0, icon: str = icons.DROP_DOWN
) -> Iterator[bool]:
    """Draw a drop-down list. Yield whether it is open, in which case the caller draws its rows."""
    if button(name, tip, label="", width=width):
        imgui.open_popup(name)
    rect = last_rect()
    y = rect.y + imgui.get_style().frame_padding.y
    if shown or icon == icons.DROP_DOWN:
        write(rect.x + px(10), y, shortened(shown, rect.width - px(34)))
        write(rect.right - px(10), y, icon, palette.MUTED, align=1)
    else:
        write(rect.centre_x, y, icon, align=0.5)
    list_width, room = max(list_width, rect.width), imgui.get_io().display_size
    upward = rect.y > 0.6 * room.y
    x = min(rect.x, room.x - list_width - px(4))
    imgui.set_next_window_pos((x, rect.y - px(2) if upward else rect.bottom + px(2)), pivot=(0, float(upward)))
    tallest = min(px(560), (rect.y if upward else room.y - rect.bottom) - px(10))
    imgui.set_next_window_size_constraints((list_width, 0), (list_width, tallest))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (px(4), px(6)))
    is_open = imgui.begin_popup(name, imgui.WindowFlags_.no_move)
    imgui.pop_style_var()
    yield is_open
    if is_open:
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()


def choice(name: str, tip: str, options: Sequence[str], chosen: str, width: float = FILL) -> str:
    with drop_down(name, tip, chosen, width) as is_open:
        clicked = [each for each in options if is_open and row(f"{name}: {each}", tip, each == chosen, label=each)]
    return clicked[0] if clicked else chosen
