"""A rule set's controls in the window. Each method that a subclass leaves out draws nothing."""

from game.art import palette
from game.art.painter import Painter
from game.model.level import Task
from game.play.training.workspace import WorkspaceFrame
from game.sim.pieces import Piece
from game.ui.field.handles import Handle


class RuleView:
    def draw_settings(self, task: Task) -> dict[str, object]:
        """Draw controls in the Inspect tab, and return the values that they give to the task's keys."""
        return {}

    def draw_progress(self, frame: WorkspaceFrame) -> None:
        """Draw above the charts."""

    def handles_of(self, piece: Piece) -> list[Handle]:
        return []

    def draw_selected(self, painter: Painter, piece: Piece, colour: palette.Colour, pixel: float) -> bool:
        """Outline one of the rule set's own pieces, and return whether that was done."""
        return False
