"""Drawing shells and their blasts. Unlike other effects they follow game time, because robots can dodge them."""

import numpy as np

from game.sim.events import Event
from game.sim.frame import FieldFrame
from game.ui import palette
from game.ui.field.poses import Poses
from game.ui.graphics.painter import Painter
from game.ui.palette import with_alphas

_BLAST_TICKS, _ARC_HEIGHT = 14, 70.0


def draw_shells(painter: Painter, field: FieldFrame, poses: Poses, blend: float) -> None:
    if not field.scene.arms["blast"].any():
        return
    shells = field.events.ring[field.events.ring["kind"] == Event.SHELL]
    shells = shells[shells["unit"] < len(field.scene.arms)]  # an edit may have removed the gun
    guns, ages = field.scene.arms[shells["unit"]], field.ticks - 1 + blend - shells["tick"]
    is_shown = poses.on_show[shells["unit"]] & (ages >= 0) & (guns["blast"] > 0)
    flying = is_shown & (ages < guns["shell_flight"])
    bursting = is_shown & ~flying & (ages < guns["shell_flight"] + _BLAST_TICKS)

    own, share = shells[flying], (ages / guns["shell_flight"])[flying]
    sides = np.array(palette.SIDES)[(own["unit"] >= field.allies.stop).astype(int)]
    painter.discs(own["to_x"], own["to_y"], guns["blast"][flying], with_alphas(sides, 0.15 + 0.55 * share), ring=1.2)
    x, y = own["x"] + (own["to_x"] - own["x"]) * share, own["y"] + (own["to_y"] - own["y"]) * share
    height = 4 * share * (1 - share)
    painter.discs(x, y, 2.5, palette.faded(palette.BLACK, 0.4), blur=3)
    painter.discs(x, y + _ARC_HEIGHT * height, 2 + 1.8 * height, 0.5 * sides + 0.5)

    own, spent = shells[bursting], (ages - guns["shell_flight"])[bursting] / _BLAST_TICKS
    radius = guns["blast"][bursting] * (0.5 + 0.5 * np.sqrt(spent))
    painter.discs(own["to_x"], own["to_y"], radius, with_alphas(palette.ACCENT_BRIGHT, 0.7 * (1 - spent) ** 2), blur=10)
    painter.discs(own["to_x"], own["to_y"], radius, with_alphas(palette.WHITE, 0.7 * (1 - spent)), ring=1.5)
