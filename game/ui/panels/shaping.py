"""The buttons that act on the brains: Converge, Fresh blood and Milestone."""

from functools import partial

from imgui_bundle import imgui

from game.play import commands
from game.play.training.workspace import WorkspaceFrame
from game.ui import widgets
from game.ui.dialogs.dialog import Answer, Dialogs
from game.ui.dialogs.notices import Notices
from game.ui.field.editor import Editor
from game.ui.theme import px

TEAM_IS_KEPT = "The team as it is now is kept on the timeline."


def draw(frame: WorkspaceFrame, editor: Editor, dialogs: Dialogs, notices: Notices) -> None:
    population, champion = frame.population, frame.population.champion
    founder = champion if editor.selected_slot is None else editor.selected_slot
    imgui.push_style_var_x(imgui.StyleVar_.item_spacing, px(4))
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
    button = partial(widgets.button, width=widgets.share_of_row(3))
    tip = "Rebuild the whole team from the robot that you clicked, or else from the champion."
    if button("Converge", tip, enabled=founder is not None and frame.allows("converge")) and founder is not None:
        _ask_to_converge(editor, population.members[founder].id, dialogs)
    imgui.same_line()
    can_be_stuck = champion is not None or (population.has_rewards and population.is_waiting)
    tip = "For a team that is stuck: replace all but the best few brains with random ones."
    if button("Fresh blood", tip, enabled=can_be_stuck and frame.allows("fresh_blood")):
        text = f"All but the best few brains are replaced by random ones. {TEAM_IS_KEPT}"
        answer = Answer("Replace them", "Bring in random brains.", lambda: editor.shape(commands.FreshBlood()))
        dialogs.ask("Bring in fresh blood?", text, answer)
    imgui.same_line()
    tip = "Record how the best brains act on this field, so that this skill survives the next drill."
    has_skill = champion is not None or bool(frame.charts.earlier_seconds)
    if button("Milestone", tip, enabled=has_skill and frame.allows("milestone")):
        text = "Milestone set: brains that lose this skill will rank lower."
        editor.shape(commands.Milestone(), lambda: notices.tell(text))
    imgui.pop_style_var(2)


def _ask_to_converge(editor: Editor, brain_id: int, dialogs: Dialogs) -> None:
    text = (
        f"Every other brain is replaced by a variation of {editor.runner.frame.names.robot(brain_id)}. {TEAM_IS_KEPT}"
    )
    answer = Answer("Replace them", "Converge on this robot.", lambda: editor.shape(commands.Converge(brain_id)))
    dialogs.ask("Converge the team?", text, answer)
