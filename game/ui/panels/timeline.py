"""Earlier states of the team: its milestones, and snapshots to go back to."""

from functools import partial

from game.files.autosave import Snapshot
from game.model.team import Team
from game.play import commands
from game.play.training.workspace import WorkspaceFrame
from game.ui import icons, widgets
from game.ui.dialogs.dialog import Answer, Dialogs
from game.ui.dialogs.notices import Notices
from game.ui.field.editor import Editor
from game.ui.panels.shaping import TEAM_IS_KEPT


def draw(frame: WorkspaceFrame, editor: Editor, dialogs: Dialogs, notices: Notices) -> None:
    if milestones := frame.population.milestones:
        widgets.heading("Milestones")
        widgets.text(", ".join(dict.fromkeys(name or "Unnamed" for name in milestones)))
        widgets.note("Brains that would act otherwise there rank lower. That keeps old skills, and can slow new ones.")
        tip = "Let the team forget these skills."
        if widgets.wide_button("Let them go", tip, icons.CLOSE, enabled=frame.allows("milestone")):
            drop = Answer("Let go", tip, lambda: editor.shape(commands.DropMilestones()))
            dialogs.ask("Drop the milestones?", TEAM_IS_KEPT, drop)
    widgets.heading("Snapshots")
    widgets.note("Taken as the team trains, and before your changes. Click one to get those brains back.")
    for index, snapshot in reversed(list(enumerate(frame.timeline))):
        goal = "" if snapshot.goal_share is None else f"goal {snapshot.goal_share:.0%}"
        label = f"{widgets.clock(snapshot.seconds_trained)}   {snapshot.label}"
        tip = f"{snapshot.label}. Click to get these brains back."
        if widgets.row(f"Snapshot {index + 1}", tip, False, goal, label=label):
            _ask_to_go_back(editor, snapshot, dialogs, notices)


def _ask_to_go_back(editor: Editor, snapshot: Snapshot, dialogs: Dialogs, notices: Notices) -> None:
    when = widgets.clock(snapshot.seconds_trained)

    def restore(team: Team) -> None:
        editor.shape(commands.Restore(team), lambda: notices.tell(f"The team is as it was at {when}."))

    go_back = partial(dialogs.background.read, "Reading the snapshot", snapshot.team, restore)

    text = (
        f"The team gets back the brains that it had after {when} of training. The field and sliders stay as they are, "
        "and the present brains are kept on the timeline."
    )
    dialogs.ask("Go back?", text, Answer("Go back", "Restore these brains.", go_back))
