"""What can be set for a task as a whole: its goal, its rule sets, its learner, and how robots are built."""

from game.model.level import Task
from game.play import commands
from game.play.learning.registry import DEFAULT_LEARNER, LEARNERS
from game.play.training.workspace import Gesture, WorkspaceFrame
from game.sim.chassis import Chassis, Ram
from game.sim.layout import TERRAIN_NAMES
from game.sim.task import Goal
from game.ui import icons, widgets
from game.ui.field.editor import Editor
from game.ui.field.rule_views import RULE_VIEWS
from game.ui.widgets import properties


def draw(frame: WorkspaceFrame, editor: Editor) -> None:
    task = frame.task
    widgets.heading("Terrain")
    tip = "How the field looks and sounds. It makes no difference to the robots."
    terrain = widgets.choice("Terrain", tip, [name.title() for name in TERRAIN_NAMES], task.terrain.title()).lower()
    rules: dict[str, object] = {"terrain": terrain, "goal": _draw_goal(task)}
    for view in RULE_VIEWS.values():
        rules |= view.draw_settings(task)
    _draw_learners(frame, editor)
    tip = "Let the brains read jammed senses as they come. The timeline keeps the predictor."
    if frame.has_predictor and widgets.wide_button("Drop the predictor", tip, icons.CLOSE):
        editor.shape(commands.DropPredictor())
    rules["robot"] = _draw_robot(task.robot)
    if changed := {name: value for name, value in rules.items() if value != getattr(task, name)}:
        edit = Gesture(commands.SetRules(changed), widgets.current_press())
        is_slow = task.model_copy(update=changed).copies_differ_from(task)
        (editor.rebuild if is_slow else editor.runner.submit)(edit)
    level, tip = frame.level, "Start with the first task, and add each next one when the one before has met its goal."
    if level.has_many_tasks and widgets.checkbox("One task at a time", tip, level.course) != level.course:
        editor.rebuild(commands.SetCourse(not level.course))


def _draw_robot(robot: Chassis) -> Chassis:
    widgets.heading("Cars" if robot.wheels else "Robots")
    if robot.wheels:
        changes = properties.draw(robot, only=("speed",))
        return robot.changed(**changes, wheels=robot.wheels.changed(**properties.draw(robot.wheels)))
    changes = properties.draw(robot, only=("speed", "health", "touch_damage"))
    tip = "Fit a ram, which hurts the enemy that it touches."
    return robot.changed(**changes, ram=properties.optional("Ram", tip, robot.ram, Ram()))


def _draw_learners(frame: WorkspaceFrame, editor: Editor) -> None:
    features = {feature for field in frame.fields for feature in field.features}
    offered = [name for name, learner in LEARNERS.items() if learner.needs in features or name == frame.learner]
    if offered != [DEFAULT_LEARNER]:
        widgets.heading("Learner")
    for name in offered:
        learner, is_on = LEARNERS[name], name == frame.learner
        if name != DEFAULT_LEARNER and widgets.checkbox(learner.title, learner.description, is_on) != is_on:
            editor.shape(commands.SetLearner(DEFAULT_LEARNER if is_on else name))


def _draw_goal(task: Task) -> Goal | None:
    goal = task.goal
    widgets.heading("Goal")
    widgets.note("A goal measures the team. Only the sliders reward it.")
    tip = "Count the lives that reach a flag or an enemy, or drive some laps."
    if widgets.checkbox("Has a goal", tip, goal is not None) != (goal is not None):
        return None if goal else task.default_goal()
    if not goal:
        return None
    changes = properties.draw(goal, only=("laps", "share") if goal.laps else ("reach", "within", "share"))
    return goal.changed(**changes | ({"laps": 1} if changes.get("laps") == 0 else {}))
