"""The kind of brain that a team has, and how one brain uses its modes."""

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.model.team import BRAIN_KINDS
from game.play.training.workspace import WorkspaceFrame
from game.ui import widgets
from game.ui.theme import px


def choose_kind(kind: str) -> str:
    tip = "A mode is one way of behaving. Changing the kind does not change what the brains do now."
    with widgets.drop_down("Kind of brain", tip, BRAIN_KINDS[kind].title) as is_open:
        for name, each in BRAIN_KINDS.items() if is_open else ():
            if widgets.row(each.title, each.description, name == kind):
                kind = name
    return kind


def draw_use(frame: WorkspaceFrame, slot: int) -> None:
    """Draw a bar for each task that shows the share of time that the brain spends in each mode."""
    modes = len(frame.population.brains[slot].topology.modes)
    if modes == 1:
        return
    widgets.heading("Modes")
    banks = [(field, field.networks) for field in frame.fields if field.networks]
    use = np.array([bank.mode_use[field.robots_of(slot)].sum(axis=0)[:modes] for field, bank in banks])
    field, bank = banks[frame.task_of[slot]]
    active = int(bank.active_modes[field.lead_robot(slot)])
    for mode, share in enumerate(use.sum(axis=0) / max(use.sum(), 1)):
        tip = "The share of its time in which this mode has been in control."
        label = f"Mode {mode + 1}"
        widgets.fact(label + ", acting" * (mode == active), f"{share:.0%}", tip, palette.MODES[mode], name=label)
    for task, ticks in zip(frame.level.tasks * frame.level.has_many_tasks, use, strict=False):
        width = imgui.get_content_region_avail().x
        imgui.dummy((width, imgui.get_text_line_height()))
        rect = widgets.last_rect()
        widgets.write(rect.x, rect.y, widgets.shortened(task.name, 0.4 * width), palette.MUTED)
        bar = widgets.Rect(rect.x + 0.42 * width, rect.y + px(4), 0.58 * width, rect.height - px(7))
        widgets.fill(bar, palette.RAISED)
        shares = ticks / max(ticks.sum(), 1)
        for share, end, colour in zip(shares, shares.cumsum(), palette.MODES, strict=False):
            widgets.fill(bar._replace(x=bar.x + (end - share) * bar.width, width=share * bar.width), colour)
