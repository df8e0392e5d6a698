"""The editor's palette."""

from imgui_bundle import imgui

from game.art import palette
from game.files.preferences import Preferences
from game.play.training.workspace import WorkspaceFrame
from game.sim.pieces import Flag, Spawn
from game.ui import icons, keys, theme, widgets
from game.ui.field.editor import Editor
from game.ui.field.tools import SELECT, TOOLS, Tool
from game.ui.theme import px

_COLUMNS = 5


def draw(frame: WorkspaceFrame, editor: Editor, preferences: Preferences) -> None:
    widgets.heading("Tools")
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (px(4), px(4)))
    width, has_spawn = widgets.share_of_row(_COLUMNS), isinstance(frame.task.start[1], Spawn)
    for index, tool in enumerate(tool for tool in TOOLS if tool == SELECT or frame.allows(tool.name.lower())):
        if index % _COLUMNS:
            imgui.same_line()
        if _tool_button(tool, editor.tool == tool, has_spawn or tool.places not in (Flag, Spawn), width):
            editor.tool = tool
    width = widgets.share_of_row(3)
    tip = "Take back the last change to the field or the sliders."
    if widgets.button("Undo", tip, icons.UNDO, enabled=frame.can_undo, width=width, key=keys.UNDO):
        editor.rebuild("undo")
    imgui.same_line()
    tip = "Make an undone change again."
    if widgets.button("Redo", tip, icons.REDO, enabled=frame.can_redo, width=width, key=keys.REDO):
        editor.rebuild("redo")
    imgui.same_line()
    tip = "Snap pieces to a grid and to the ends of walls, and turns to 15 degrees."
    preferences.snap ^= widgets.button("Snap", tip, icons.SNAP, ticked=preferences.snap, width=width, key=keys.SNAP)
    imgui.pop_style_var()


def _tool_button(tool: Tool, accent: bool, enabled: bool, width: float) -> bool:
    clicked = widgets.button(tool.name, tool.tip, label="", accent=accent, enabled=enabled, width=width, height=px(38))
    rect = widgets.last_rect()
    middle = rect.centre_x
    colour = palette.ON_ACCENT if accent else tool.colour if enabled else palette.EDGE
    widgets.write(middle, rect.y + px(3), tool.icon, colour, align=0.5)
    with theme.font(12):
        widgets.write(
            middle, rect.y + px(22), tool.label or tool.name, palette.ON_ACCENT if accent else palette.MUTED, align=0.5
        )
    return clicked
