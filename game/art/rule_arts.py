"""The art of each rule set that shows on the field, by the rule set's name."""

import math
from collections.abc import Sequence

import numpy as np

from game.art import palette
from game.art.ground_pieces import CoverArt, MudArt
from game.art.painter import Painter
from game.art.palette import faded
from game.art.poses import Poses
from game.art.rule_art import RuleArt
from game.art.track import TrackArt
from game.rules.jamming import Jammer
from game.rules.victory import HOME_RADIUS, VictoryFrame
from game.sim.frame import FieldFrame
from game.sim.state import Mask


class _JammingArt(RuleArt):
    def draw_floor(
        self, painter: Painter, field: FieldFrame, state: tuple[Sequence[Jammer], object], poses: Poses
    ) -> None:
        for jammer in state[0]:
            painter.discs(*jammer.at, jammer.radius, faded(palette.JAMMER, 0.12))
            painter.dashed_circle(*jammer.at, jammer.radius, 1.4, faded(palette.JAMMER, 0.6))
            for radius in (3, 8, 13):
                painter.discs(*jammer.at, radius, faded(palette.JAMMER, 0.8), ring=2)

    def draw_over_units(self, painter: Painter, field: FieldFrame, state: tuple[object, Mask], poses: Poses) -> None:
        bodies = field.scene.bodies
        dark = np.flatnonzero((bodies["alive"] & poses.on_show)[: len(state[1])] & state[1])
        painter.discs(poses.x[dark], poses.y[dark], bodies["radius"][dark] + 4, palette.JAMMER, ring=1.3)


class _VictoryArt(RuleArt):
    layer = 1

    def draw_floor(self, painter: Painter, field: FieldFrame, state: VictoryFrame, poses: Poses) -> None:
        if state.victory.kind == "hill":
            colour = palette.SIDES[state.holder] if state.holder in (0, 1) else palette.FLAG
            painter.discs(*field.layout.flags[0].at, state.victory.radius, faded(colour, 0.14))
            painter.dashed_circle(*field.layout.flags[0].at, state.victory.radius, 3, faded(colour, 0.9))
        for base, colour in zip(field.layout.bases(), palette.SIDES, strict=False):
            painter.discs(*base, HOME_RADIUS, faded(colour, 0.7), ring=2.5)

    def draw_over_units(self, painter: Painter, field: FieldFrame, state: VictoryFrame, poses: Poses) -> None:
        if state.victory.kind == "flag" and 0 <= state.holder < len(field.scene.arms):
            colour = palette.SIDES[state.holder >= field.allies.stop]
            painter.discs(poses.x[state.holder], poses.y[state.holder], 16, colour, ring=2.5)


class _BattleArt(RuleArt):
    def draw_floor(self, painter: Painter, field: FieldFrame, state: float, poses: Poses) -> None:
        if state < math.inf:
            x, y = field.layout.size[0] / 2, field.layout.size[1] / 2
            painter.dashed_circle(x, y, state, 4, palette.ACCENT)
            painter.dashed_circle(x, y, state + 9, 6, faded(palette.ACCENT, 0.25))


RULE_ARTS = {
    "track": TrackArt(),
    "mud": MudArt(),
    "cover": CoverArt(),
    "jamming": _JammingArt(),
    "victory": _VictoryArt(),
    "battle": _BattleArt(),
}


def rule_art(name: str) -> RuleArt:
    return RULE_ARTS.get(name) or RuleArt()
