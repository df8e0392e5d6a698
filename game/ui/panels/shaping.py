"""Converge and milestone: acting on the brains themselves."""

from imgui_bundle import imgui

from game.modes import commands
from game.modes.workbench import Workbench
from game.ui import icons, widgets
from game.ui.dialogs import Answer, Dialogs, Question
from game.ui.field.editor import Editor
from game.ui.notices import Notices


def draw(bench: Workbench, editor: Editor, dialogs: Dialogs, notices: Notices) -> None:
    training = bench.training
    champion = training.champion()
    founder, width = editor.selected if isinstance(editor.selected, int) else champion, widgets.share_of_row(2)
    tip = "Rebuild the whole team from the robot that you clicked, or else from the champion."
    if (
        widgets.button(
            "Converge", tip, icons.CONVERGE, enabled=founder is not None and bench.allows("converge"), width=width
        )
        and founder is not None
    ):
        _ask_to_converge(bench, training.population.members[founder].id, dialogs)
    imgui.same_line()
    has_skill = champion is not None or bool(bench.progress.earlier_seconds)
    tip = "Set the best brains aside and breed from them now and then, so that this skill survives the next drill."
    if widgets.button("Milestone", tip, icons.MILESTONE, enabled=bench.allows("milestone") and has_skill, width=width):
        bench.shape(commands.Milestone())
        notices.tell("Milestone set: the five best brains are kept to breed from.")


def _ask_to_converge(bench: Workbench, brain_id: int, dialogs: Dialogs) -> None:
    words = (
        f"Every other brain is replaced by a variation of robot {brain_id}. "
        "The team as it is now is kept on the timeline."
    )
    answer = Answer("Replace them", "Converge on this robot.", lambda: bench.shape(commands.Converge(brain_id)))
    dialogs.open(Question("Converge the team?", words, answer))
