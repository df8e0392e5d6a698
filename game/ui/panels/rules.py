"""What can be set for a task as a whole: its goal, how robots are built, and bouts."""

from typing import TypeVar

from game.modes import commands
from game.modes.workbench import Workbench
from game.sim.chassis import Ram
from game.sim.definition import Definition
from game.sim.layout import Bouts
from game.sim.scoring import Goal
from game.ui import widgets
from game.ui.field.editor import Editor
from game.ui.panels import properties

_Part = TypeVar("_Part", bound=Definition)


def draw(bench: Workbench, editor: Editor) -> None:
    task = bench.task
    widgets.heading("Goal")
    widgets.note("A goal measures the team. Only the sliders reward it.")
    usual_goal = Goal(reach="flag" if task.flags or not task.enemies else "enemy")
    goal = _optional("Has a goal", "Count the lives that reach a flag, or an enemy.", task.goal, usual_goal)
    widgets.heading("Robots")
    changes = properties.draw(task.robot, only=("speed", "health", "touch_damage"))
    changes["ram"] = _optional("Ram", "Fit a ram, which hurts the enemy that it touches.", task.robot.ram, Ram())
    tip = "Give each brain a small squad, and a copy of the field to itself."
    rules = {
        "goal": goal,
        "robot": task.robot.changed(**changes),
        "bouts": _optional("Bouts", tip, task.bouts, Bouts()),
    }
    if changed := {name: value for name, value in rules.items() if value != getattr(task, name)}:
        editor.edit_by_mouse(commands.SetRules(changed))


def _optional(name: str, tip: str, part: _Part | None, usual: _Part) -> _Part | None:
    if widgets.checkbox(name, tip, part is not None) != (part is not None):
        return None if part else usual
    with widgets.numbered(hash(name) % 2**31):
        return part.changed(**properties.draw(part)) if part else None
