"""The editor's palette."""

from imgui_bundle import imgui

from game.files.preferences import Preferences
from game.play.training.workspace import Workspace
from game.sim.pieces import Flag, Spawn
from game.ui import icons, keys, palette, theme, widgets
from game.ui.field.editor import Editor
from game.ui.field.tools import SELECT, TOOLS, Tool
from game.ui.theme import px

_COLUMNS = 5


def draw(workspace: Workspace, editor: Editor, preferences: Preferences) -> None:
    widgets.heading("Tools")
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (px(4), px(4)))
    width = widgets.share_of_row(_COLUMNS)
    for index, tool in enumerate(tool for tool in TOOLS if tool == SELECT or workspace.allows(tool.name.lower())):
        if index % _COLUMNS:
            imgui.same_line()
        if _tool_button(tool, editor.tool == tool, not (workspace.task.track and tool.places in (Flag, Spawn)), width):
            editor.tool = tool
    width = widgets.share_of_row(3)
    tip = "Take back the last change to the field or the sliders."
    if widgets.button("Undo", tip, icons.UNDO, enabled=workspace.can_undo, width=width, key=keys.UNDO):
        editor.attempt_in_turn(workspace.undo)
    imgui.same_line()
    if widgets.button(
        "Redo", "Make an undone change again.", icons.REDO, enabled=workspace.can_redo, width=width, key=keys.REDO
    ):
        editor.attempt_in_turn(workspace.redo)
    imgui.same_line()
    tip = "Snap pieces to a grid and to the ends of walls, and turns to 15 degrees."
    preferences.snap ^= widgets.button("Snap", tip, icons.SNAP, ticked=preferences.snap, width=width, key=keys.SNAP)
    imgui.pop_style_var()


def _tool_button(tool: Tool, lit: bool, enabled: bool, width: float) -> bool:
    clicked = widgets.button(tool.name, tool.tip, label="", lit=lit, enabled=enabled, width=width, height=px(38))
    rect = widgets.last_rect()
    middle = rect.x + rect.width / 2
    widgets.write(
        middle,
        rect.y + px(3),
        tool.icon,
        palette.ON_ACCENT if lit else tool.colour if enabled else palette.EDGE,
        align=0.5,
    )
    with theme.font(13):
        widgets.write(middle, rect.y + px(22), tool.name, palette.ON_ACCENT if lit else palette.MUTED, align=0.5)
    return clicked
