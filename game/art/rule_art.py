"""How a rule set shows on the field. Each method that a subclass leaves out draws nothing."""

from typing import Any

from game.art.painter import Painter
from game.art.poses import Poses
from game.sim.frame import FieldFrame


class RuleArt:
    layer = 0
    """Floors with a higher layer are drawn on top."""

    def draw_floor(self, painter: Painter, field: FieldFrame, state: Any, poses: Poses) -> None:
        """Draw under the robots. `state` is the rule set's snapshot."""

    def draw_over_units(self, painter: Painter, field: FieldFrame, state: Any, poses: Poses) -> None: ...
