"""The controls of each rule set that has some, by the rule set's name."""

from game.model.level import Task
from game.rules.bouts import Bouts
from game.rules.jamming import Jamming
from game.rules.victory import Victory
from game.sim.pieces import Piece
from game.ui import widgets
from game.ui.field.handles import Handle, handles_of
from game.ui.field.rule_view import RuleView
from game.ui.field.track import TrackView
from game.ui.widgets import properties


class _JammingView(RuleView):
    def draw_settings(self, task: Task) -> dict[str, object]:
        widgets.heading("Jamming")
        tip = "Make senses black out, lag or blur."
        return {"jamming": properties.optional("Jam the whole field", tip, task.jamming, Jamming(delay=3))}


class _BoutsView(RuleView):
    def draw_settings(self, task: Task) -> dict[str, object]:
        if task.match_kind == "race":
            return {}
        widgets.heading("Squads")
        tip = "Give each brain a small squad, and a copy of the field to itself. Level files call this bouts."
        return {"bouts": properties.optional("Bouts", tip, task.bouts, Bouts(), "A field for each brain")}


class _VictoryView(RuleView):
    def draw_settings(self, task: Task) -> dict[str, object]:
        if not task.red_spawn or not task.flags:
            return {}
        widgets.heading("Victory")
        tip = "Let battles here be for a hill, or for a flag to carry home. Either is at the first flag."
        return {"victory": properties.optional("Fight for the flag", tip, task.victory, Victory())}


RULE_VIEWS = {
    "track": TrackView(),
    "jamming": _JammingView(),
    "bouts": _BoutsView(),
    "victory": _VictoryView(),
}


def rule_view(name: str) -> RuleView:
    return RULE_VIEWS.get(name) or RuleView()


def all_handles(piece: Piece) -> list[Handle]:
    return [*handles_of(piece), *(handle for view in RULE_VIEWS.values() for handle in view.handles_of(piece))]
