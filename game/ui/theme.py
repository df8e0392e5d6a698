"""Fonts, sizes and the look of panels."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui, implot

from game.art import fonts, palette

BODY, SMALL, HEADING, TITLE = 16.5, 14.0, 15.0, 26.0
DESIGN_SIZE = 1280, 720
SMALLEST_LAYOUT = 1024, 576
"""The size, in design pixels, that must always fit. A larger UI scale is reduced until it does."""

_fonts: dict[bool, imgui.ImFont] = {}


def px(design_pixels: float) -> float:
    return round(design_pixels * imgui.get_style().font_scale_main)


def scale_for(width: int, height: int, ui_scale: float) -> float:
    """Return the UI scale for a window. Panels grow more slowly than the window, and the field gets the rest."""
    natural = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]) ** 0.8
    return float(max(min(natural * ui_scale, width / SMALLEST_LAYOUT[0], height / SMALLEST_LAYOUT[1]), 0.5))


def load_fonts() -> None:
    """Load the fonts, each with the icons and the system's CJK fonts merged in."""
    atlas, merged = imgui.get_io().fonts, imgui.ImFontConfig()
    merged.merge_mode = True
    for display, path in ((False, fonts.TEXT_FONT), (True, fonts.DISPLAY_FONT)):
        _fonts[display] = atlas.add_font_from_file_ttf(str(path), BODY)
        atlas.add_font_from_file_ttf(str(fonts.ICON_FONT), BODY * 0.8, merged)
        for fallback in dict.fromkeys(filter(None, fonts.cjk_fonts())):
            atlas.add_font_from_file_ttf(str(fallback), BODY, merged)


@contextmanager
def font(size: float, display: bool = False) -> Iterator[None]:
    imgui.push_font(_fonts[display], size)
    yield
    imgui.pop_font()


_COLOURS = {
    palette.TEXT: ("text", "input_text_cursor"),
    palette.MUTED: ("text_disabled", "scrollbar_grab_hovered", "scrollbar_grab_active"),
    palette.STEEL_DARK: ("scrollbar_grab",),
    palette.CLEAR: ("window_bg", "child_bg", "scrollbar_bg", "nav_cursor"),
    palette.PANEL: ("popup_bg",),
    palette.RAISED: ("button", "frame_bg"),
    palette.HOVERED: ("button_hovered", "frame_bg_hovered", "frame_bg_active", "header", "header_hovered"),
    palette.EDGE: ("button_active", "header_active", "border", "separator"),
    palette.ACCENT: ("check_mark", "plot_histogram"),
    palette.faded(palette.ACCENT, 0.35): ("text_selected_bg",),
    palette.DIMMED: ("modal_window_dim_bg",),
}


def apply(scale: float) -> None:
    style = imgui.get_style()
    style.font_size_base, style.font_scale_main = BODY, scale
    for colour, names in _COLOURS.items():
        for name in names:
            style.set_color_(getattr(imgui.Col_, name), colour)
    style.window_padding, style.frame_padding = imgui.ImVec2(px(14), px(10)), imgui.ImVec2(px(10), px(6))
    style.item_spacing, style.item_inner_spacing = imgui.ImVec2(px(6), px(6)), imgui.ImVec2(px(8), px(4))
    style.frame_rounding = style.child_rounding = style.scrollbar_rounding = px(5)
    style.popup_rounding = style.window_rounding = px(8)
    style.window_border_size = style.child_border_size = 0
    style.scrollbar_size, style.disabled_alpha = px(10), 0.4
    style.window_min_size = imgui.ImVec2(1, 1)

    plots = implot.get_style()
    plots.plot_padding, plots.label_padding = imgui.ImVec2(0, px(5)), imgui.ImVec2(px(4), px(2))
    plots.plot_border_size, plots.plot_min_size = 0, imgui.ImVec2(1, 1)
    plots.major_tick_len = plots.minor_tick_len = imgui.ImVec2(0, 0)
    plots.set_color_(implot.Col_.frame_bg, palette.CLEAR)
    plots.set_color_(implot.Col_.plot_bg, palette.CLEAR)
    plots.set_color_(implot.Col_.axis_text, palette.MUTED)
    plots.set_color_(implot.Col_.axis_grid, palette.faded(palette.EDGE, 0.6))
