"""The panel of reward sliders."""

from imgui_bundle import imgui

from game.model.level import Task
from game.play import commands
from game.play.training.workspace import WorkspaceFrame
from game.sim.objectives import OBJECTIVES
from game.ui import widgets
from game.ui.field.editor import Editor
from game.ui.panels import tasks
from game.ui.theme import px


def draw(frame: WorkspaceFrame, editor: Editor) -> None:
    widgets.heading("Rewards")
    tasks.draw(frame, editor)
    task = frame.task
    presets = task.presets
    preset = next((name for name, sliders in presets.items() if sliders == task.sliders), "Choose a preset")
    chosen = preset
    if frame.allows("presets"):
        chosen = widgets.choice("Preset", "Set all the sliders for a kind of drill.", list(presets), preset, -px(104))
        imgui.same_line()
    tip = (
        "Pareto training: each slider that is not at 0 is a goal of its own, "
        "and the best brains for every mix are kept."
    )
    if frame.allows("pareto") and widgets.wide_button("Pareto", tip, label="Trade-offs", accent=frame.level.pareto):
        editor.runner.submit(commands.SetPareto(not frame.level.pareto))
    if chosen != preset:
        editor.runner.submit(commands.SetSliders(dict.fromkeys(OBJECTIVES, 0.0) | presets[chosen]))
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(1))
    for name, objective in OBJECTIVES.items():
        value = task.sliders.get(name, 0.0)
        if not value and not (task.offers_slider(objective) and frame.allows(name)):
            continue
        shown = "0" if not value else f"{value:+g}" if not frame.level.pareto else "more" if value > 0 else "less"
        moved = widgets.slider(objective.title, objective.description, value, -1, 1, 0.1, shown, inline=True)
        if moved != value:
            editor.edit_by_mouse(commands.SetSliders({name: moved}))
    imgui.pop_style_var()
    if frame.allows("lifetime"):
        _draw_lifetime(task, editor)


def _draw_lifetime(task: Task, editor: Editor) -> None:
    tip = Task.model_fields["lifetime"].description or ""
    bounds, shown = Task.bounds("lifetime"), f"{task.lifetime:.0f} s"
    lifetime = widgets.slider("Lifetime", tip, task.lifetime, *bounds, 1, shown, curve=2.5, inline=True)
    if lifetime != task.lifetime:
        editor.edit_by_mouse(commands.SetRules({"lifetime": lifetime}))
