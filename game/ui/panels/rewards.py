"""The sliders."""

from imgui_bundle import imgui

from game.model.level import Level
from game.play import commands
from game.play.training.workspace import Workspace
from game.rules.track.keys import RACING_PRESETS
from game.sim.objectives import OBJECTIVES, PRESETS, Objective
from game.ui import widgets
from game.ui.field.editor import Editor
from game.ui.panels import tasks
from game.ui.theme import px


def draw(workspace: Workspace, editor: Editor) -> None:
    widgets.heading("Rewards")
    tasks.draw(workspace, editor)
    level = workspace.task
    presets = RACING_PRESETS if level.track else PRESETS
    preset = next((name for name, sliders in presets.items() if sliders == level.sliders), "Choose a preset")
    chosen = preset
    if workspace.allows("presets"):
        chosen = widgets.choice("Preset", "Set all the sliders for a kind of drill.", list(presets), preset, -px(92))
        imgui.same_line()
    tip = "Make each slider that is not at 0 an objective of its own, and keep the best brains for every trade-off."
    if workspace.allows("pareto") and widgets.button("Pareto", tip, lit=workspace.level.pareto, width=widgets.FILL):
        editor.edit(commands.SetPareto(not workspace.level.pareto))
    if chosen != preset:
        editor.edit(commands.SetSliders(dict.fromkeys(OBJECTIVES, 0.0) | presets[chosen]))
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(5))
    for name, objective in OBJECTIVES.items():
        value = level.sliders.get(name, 0.0)
        if not value and not (_suits(objective, level) and workspace.allows(name)):
            continue
        shown = "0" if not value else f"{value:+g}" if not workspace.level.pareto else "more" if value > 0 else "less"
        moved = widgets.slider(objective.title, objective.description, value, -1, 1, 0.1, shown, inline=True)
        if moved != value:
            editor.edit_by_mouse(commands.SetSliders({name: moved}))
    imgui.pop_style_var()
    if workspace.allows("lifetime"):
        _draw_lifetime(level, editor)


def _draw_lifetime(level: Level, editor: Editor) -> None:
    tip = Level.model_fields["lifetime"].description or ""
    lifetime = widgets.slider(
        "Lifetime", tip, level.lifetime, *Level.bounds("lifetime"), 1, f"{level.lifetime:.0f} s", curve=2.5, inline=True
    )
    if lifetime != level.lifetime:
        editor.edit_by_mouse(commands.SetRules({"lifetime": lifetime}))


def _suits(objective: Objective, level: Level) -> bool:
    if not level.track:
        return objective.needs != "track"
    return objective.needs in ("track", "recording") or (objective.needs == "enemies" and bool(level.enemies))
