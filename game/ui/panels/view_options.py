"""How the training field is coloured, what lies over it, and the camera."""

from typing import cast

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.files.preferences import Colouring, Preferences
from game.play.training.workspace import WorkspaceFrame
from game.ui import icons, keys, theme, widgets
from game.ui.field.editor import Editor
from game.ui.field.panes import Panes
from game.ui.theme import px

_COLOURINGS = {
    "Team": "Paint all your robots in the squad's colour.",
    "Species": "Paint each family of similar brains its own colour.",
    "Fitness": "Paint the best robots yellow and the worst blue. Grey ones are too young to judge.",
    "Age": "Paint newborn robots blue, and those that have lasted five lives yellow.",
    "Mode": "Paint each robot by the mode of its brain that is in control.",
}
_SCALE_ENDS = {"fitness": ("low", "high"), "age": ("new", "old")}


def draw(preferences: Preferences, panes: Panes, frame: WorkspaceFrame, editor: Editor) -> None:
    widgets.heading("View")
    options = {name: tip for name, tip in _COLOURINGS.items() if name != "Mode" or frame.has_modes}
    shown = preferences.colouring.capitalize() if preferences.colouring.capitalize() in options else "Species"
    imgui.push_style_var_x(imgui.StyleVar_.item_spacing, px(3))
    with theme.font(theme.SMALL):
        chosen = widgets.segments(options, shown, prefix="Colour by ")
    imgui.pop_style_var()
    if chosen != shown:
        preferences.colouring = cast(Colouring, chosen.lower())
    tip = "Show where each robot has just been."
    preferences.trails ^= widgets.icon_button("Trails", tip, icons.TRAILS, preferences.trails)
    imgui.same_line()
    tip = "Show where robots have lately spent their time."
    if panes.has_bouts:
        panes.as_grid ^= widgets.icon_button(
            "Grid", "Show sixteen brains side by side, each on its own field.", icons.GRID, panes.as_grid
        )
    else:
        is_on = preferences.heat_map
        preferences.heat_map ^= widgets.icon_button("Heat map", tip, icons.HEAT, is_on, key=keys.HEAT_MAP)
    imgui.same_line()
    champion = frame.population.champion
    tip = "Inspect the fittest robot. It wears the crown."
    if widgets.icon_button("Champion", tip, icons.CROWN, enabled=champion is not None, key=keys.CHAMPION):
        editor.selected = champion
    if preferences.colouring in _SCALE_ENDS:
        imgui.same_line()
        _draw_scale(*_SCALE_ENDS[preferences.colouring])


def _draw_scale(low: str, high: str) -> None:
    imgui.dummy((imgui.get_content_region_avail().x, imgui.get_frame_height()))
    rect, steps = widgets.last_rect(), 7
    for step, colour in enumerate(palette.ramp(palette.LOW_TO_HIGH, np.linspace(0, 1, steps))):
        width = rect.width / steps
        widgets.fill(widgets.Rect(rect.x + step * width, rect.y + px(3), width, px(7)), tuple(colour))
    with theme.font(12.5):
        widgets.write(rect.x, rect.y + px(13), low, palette.MUTED)
        widgets.write(rect.right, rect.y + px(13), high, palette.MUTED, align=1)
