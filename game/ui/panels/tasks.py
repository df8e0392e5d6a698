"""Choosing among a level's tasks."""

from imgui_bundle import imgui

from game.play import commands
from game.play.training.workspace import WorkspaceFrame
from game.ui import icons, theme, widgets
from game.ui.field.editor import Editor
from game.ui.theme import px

_MAX_NAMED = 3


def draw(frame: WorkspaceFrame, editor: Editor) -> None:
    tasks = frame.level.tasks
    if not frame.level.has_many_tasks:
        return
    imgui.push_style_var_x(imgui.StyleVar_.item_spacing, px(3))
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
    width, height = (imgui.get_content_region_avail().x - px(36)) // len(tasks) - px(3), imgui.get_frame_height()
    for index, task in enumerate(tasks):
        with theme.font(theme.SMALL):
            label = widgets.shortened(task.name, width - px(6)) if len(tasks) <= _MAX_NAMED else str(index + 1)
            tip = f"{task.name}. Every brain plays each task in turn. Click to watch and edit this one."
            is_shown = index == frame.focus
            if widgets.button(f"Task {index + 1}", tip, label=label, accent=is_shown, width=width, height=height):
                editor.focus_on(index)
        imgui.same_line()
    imgui.pop_style_var(2)
    tip = "Take the chosen task out of the level."
    if widgets.icon_button("Remove task", tip, icons.CLOSE, enabled=frame.allows("levels")):
        editor.selected = None
        editor.rebuild(commands.RemoveTask())
