"""The sliders."""

from imgui_bundle import imgui

from game.modes import commands
from game.modes.workbench import Workbench
from game.sim.level import Level
from game.sim.objectives import OBJECTIVES, PRESETS
from game.ui import widgets
from game.ui.field.editor import Editor
from game.ui.theme import px


def draw(bench: Workbench, editor: Editor) -> None:
    level = bench.level
    widgets.heading("Rewards")
    preset = next((name for name, sliders in PRESETS.items() if sliders == level.sliders), "Choose a preset")
    chosen = widgets.choice("Preset", "Set all the sliders for a kind of drill.", list(PRESETS), preset)
    if chosen != preset:
        editor.edit(commands.SetSliders(dict.fromkeys(OBJECTIVES, 0.0) | PRESETS[chosen]))
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(4))
    for name, objective in OBJECTIVES.items():
        value = level.sliders.get(name, 0.0)
        moved = widgets.slider(
            objective.title, objective.description, value, -1, 1, 0.1, f"{value:+g}" if value else "0"
        )
        if moved != value:
            editor.edit_by_mouse(commands.SetSliders({name: moved}))
    imgui.pop_style_var()
    tip = Level.model_fields["lifetime"].description or ""
    lifetime = widgets.slider(
        "Lifetime", tip, level.lifetime, *Level.bounds("lifetime"), 1, f"{level.lifetime:g} s", curve=2.5
    )
    if lifetime != level.lifetime:
        editor.edit_by_mouse(commands.SetLifetime(lifetime))
