"""What can be set for a task as a whole: its goal, jamming, how robots are built, and bouts."""

from functools import partial
from typing import TypeVar

from game.play import commands
from game.play.training.workspace import Workspace
from game.rules.bouts import Bouts
from game.rules.jamming import Jamming
from game.sim.chassis import Ram
from game.sim.definition import Definition
from game.sim.task import Goal
from game.ui import icons, widgets
from game.ui.field.editor import Editor
from game.ui.panels import properties

_Part = TypeVar("_Part", bound=Definition)


def draw(workspace: Workspace, editor: Editor) -> None:
    task = workspace.task
    rules: dict[str, object] = {"goal": _draw_goal(workspace)}
    widgets.heading("Jamming")
    rules["jamming"] = _optional(
        "Jam the whole field", "Make senses black out, lag or blur.", task.jamming, Jamming(delay=3)
    )
    _draw_predictor(workspace, editor)
    widgets.heading("Cars" if task.track else "Robots")
    if task.robot.wheels:
        changes = properties.draw(task.robot, only=("speed",))
        changes["wheels"] = task.robot.wheels.changed(**properties.draw(task.robot.wheels))
    else:
        changes = properties.draw(task.robot, only=("speed", "health", "touch_damage"))
        changes["ram"] = _optional("Ram", "Fit a ram, which hurts the enemy that it touches.", task.robot.ram, Ram())
    rules["robot"] = task.robot.changed(**changes)
    if not task.track:
        tip = "Give each brain a small squad, and a copy of the field to itself."
        rules["bouts"] = _optional("Bouts", tip, task.bouts, Bouts())
    if changed := {name: value for name, value in rules.items() if value != getattr(task, name)}:
        if "bouts" in changed:
            editor.attempt_in_turn(partial(workspace.edit, commands.SetRules(changed), widgets.current_press()))
        else:
            editor.edit_by_mouse(commands.SetRules(changed))
    tip = "Start with the first task, and add each next one when the one before has met its goal."
    if (
        workspace.level.tasks
        and widgets.checkbox("One task at a time", tip, workspace.level.course) != workspace.level.course
    ):
        editor.attempt_in_turn(
            lambda: workspace.edit(commands.SetLevel(workspace.level.changed(course=not workspace.level.course)))
        )


def _draw_goal(workspace: Workspace) -> Goal | None:
    task, goal = workspace.task, workspace.task.goal
    widgets.heading("Goal")
    widgets.note("A goal measures the team. Only the sliders reward it.")
    tip = "Count the lives that reach a flag or an enemy, or drive some laps."
    if widgets.checkbox("Has a goal", tip, goal is not None) != (goal is not None):
        usual = Goal(laps=1) if task.track else Goal(reach="flag" if task.flags or not task.enemies else "enemy")
        return None if goal else usual
    if not goal:
        return None
    changes = properties.draw(goal, only=("laps", "share") if goal.laps else ("reach", "within", "share"))
    return goal.changed(**changes | ({"laps": 1} if changes.get("laps") == 0 else {}))


def _draw_predictor(workspace: Workspace, editor: Editor) -> None:
    training = workspace.training
    if any(task.jamming or task.jammers for task in workspace.level.tasks) or training.evolves_predictor:
        tip = "Hold the brains fixed, and evolve a small network in front of them that corrects jammed senses."
        if widgets.checkbox("Evolve a predictor", tip, training.evolves_predictor) != training.evolves_predictor:
            editor.shape(commands.EvolvePredictor(not training.evolves_predictor))
    tip = "Let the brains read jammed senses as they come. The timeline keeps the predictor."
    if training.has_predictor and widgets.button("Drop the predictor", tip, icons.CLOSE, width=widgets.FILL):
        editor.shape(commands.DropPredictor())


def _optional(name: str, tip: str, part: _Part | None, usual: _Part) -> _Part | None:
    if widgets.checkbox(name, tip, part is not None) != (part is not None):
        return None if part else usual
    with widgets.numbered(hash(name) % 2**31):
        return part.changed(**properties.draw(part)) if part else None
