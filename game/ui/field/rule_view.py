"""How a rule set shows in the window. Each method that a subclass leaves out draws nothing."""

from typing import Any

from game.model.level import Task
from game.play.training.workspace import WorkspaceFrame
from game.sim.frame import FieldFrame
from game.sim.pieces import Piece
from game.ui import palette
from game.ui.field.handles import Handle
from game.ui.field.poses import Poses
from game.ui.graphics.painter import Painter


class RuleView:
    layer = 0
    """Floors with a higher layer are drawn on top."""

    def draw_floor(self, painter: Painter, field: FieldFrame, state: Any, poses: Poses) -> None:
        """Draw under the robots. `state` is the rule set's snapshot."""

    def draw_over_units(self, painter: Painter, field: FieldFrame, state: Any, poses: Poses) -> None: ...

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
