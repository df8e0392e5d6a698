"""Drawing shells and their blasts. Unlike other effects they follow game time, because robots can dodge them."""

import numpy as np

from game.art import palette, shots
from game.art.painter import Painter
from game.art.palette import with_alphas
from game.sim.events import EVENT, Event
from game.sim.frame import FieldFrame
from game.sim.state import Floats, Records

_BLAST_TICKS, _ARC_HEIGHT = 20, 70.0


class Shells:
    def __init__(self) -> None:
        self._shells, self._ticks = np.zeros(0, EVENT), 0

    def update(self, field: FieldFrame, fresh: Records) -> bool:
        """Take up new shells, and return whether any has just landed."""
        before, self._ticks = self._ticks, field.ticks
        if not len(self._shells) and not (fresh["kind"] == Event.SHELL).any():
            return False
        shells = np.concatenate([self._shells, fresh[fresh["kind"] == Event.SHELL]], dtype=EVENT)
        landings = shells["tick"] + field.scene.arms["shell_flight"][shells["unit"]]
        self._shells = shells[(shells["tick"] <= field.ticks) & (field.ticks <= landings + _BLAST_TICKS)]
        return bool(((before <= landings) & (landings < field.ticks)).any())

    def draw(self, painter: Painter, field: FieldFrame, blend: float, hulls: Floats) -> None:
        if not len(shells := self._shells):
            return
        guns, ages = field.scene.arms[shells["unit"]], (field.ticks - 1 + blend - shells["tick"]).clip(min=0)
        flying = ages < guns["shell_flight"]
        own, share = shells[flying], (ages / guns["shell_flight"])[flying]
        warnings = with_alphas(hulls[own["unit"]], 0.15 + 0.55 * share)
        painter.discs(own["to_x"], own["to_y"], 3 + 9 * (1 - share), warnings, ring=1.2)
        for lag in (0.09, 0.06, 0.035, 0.014, 0):
            flown = (share - lag).clip(min=0)
            x, y = own["x"] + (own["to_x"] - own["x"]) * flown, own["y"] + (own["to_y"] - own["y"]) * flown
            height = 4 * flown * (1 - flown)
            if lag:
                painter.discs(
                    x,
                    y + _ARC_HEIGHT * height,
                    1.6 + 12 * lag,
                    palette.faded(palette.FIRE if lag < 0.03 else palette.WHITE, 0.9 - 8 * lag),
                    blur=3,
                )
        painter.discs(x, y, 2.2, palette.faded(palette.BLACK, 0.35), blur=3)
        painter.discs(x, y + _ARC_HEIGHT * height, 1.5 + 1.2 * height, palette.SMOKE)

        own, radius = shells[~flying], guns["blast"][~flying]
        spent = ((ages - guns["shell_flight"])[~flying] / _BLAST_TICKS).clip(max=1)
        shock = (2.5 * spent).clip(max=1)
        painter.discs(
            own["to_x"], own["to_y"], radius * np.sqrt(shock), with_alphas(palette.WHITE, 0.7 * (1 - shock)), ring=2
        )
        shots.draw_explosions(painter, own["to_x"], own["to_y"], 0.68 * radius, spent)
        shots.draw_sparks(painter, own, spent, reach=40, count=8)
