"""The view of each rule set that has one, by the rule set's name."""

import math
from collections.abc import Sequence

import numpy as np

from game.model.level import Task
from game.rules.bouts import Bouts
from game.rules.jamming import Jammer, Jamming
from game.rules.victory import HOME_RADIUS, Victory, VictoryFrame
from game.sim.frame import FieldFrame
from game.sim.pieces import Piece
from game.ui import palette, widgets
from game.ui.field.ground import CoverView, MudView
from game.ui.field.handles import Handle, handles_of
from game.ui.field.poses import Poses
from game.ui.field.rule_view import RuleView
from game.ui.field.track import TrackView
from game.ui.graphics.painter import Painter
from game.ui.palette import faded
from game.ui.widgets import properties
from neat.genome import Mask


class _JammingView(RuleView):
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

    def draw_settings(self, task: Task) -> dict[str, object]:
        widgets.heading("Jamming")
        tip = "Make senses black out, lag or blur."
        return {"jamming": properties.optional("Jam the whole field", tip, task.jamming, Jamming(delay=3))}


class _BoutsView(RuleView):
    def draw_settings(self, task: Task) -> dict[str, object]:
        if task.match_kind == "race":
            return {}
        widgets.heading("Squads")
        tip = "Give each brain a small squad, and a copy of the field to itself."
        return {"bouts": properties.optional("Bouts", tip, task.bouts, Bouts())}


class _VictoryView(RuleView):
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

    def draw_settings(self, task: Task) -> dict[str, object]:
        if not task.red_spawn or not task.flags:
            return {}
        widgets.heading("Victory")
        tip = "Let battles here be for a hill, or for a flag to carry home. Either is at the first flag."
        return {"victory": properties.optional("Fight for the flag", tip, task.victory, Victory())}


class _BattleView(RuleView):
    def draw_floor(self, painter: Painter, field: FieldFrame, state: float, poses: Poses) -> None:
        if state < math.inf:
            x, y = field.layout.size[0] / 2, field.layout.size[1] / 2
            painter.dashed_circle(x, y, state, 4, palette.ACCENT)
            painter.dashed_circle(x, y, state + 9, 6, faded(palette.ACCENT, 0.25))


RULE_VIEWS = {
    "track": TrackView(),
    "mud": MudView(),
    "cover": CoverView(),
    "jamming": _JammingView(),
    "bouts": _BoutsView(),
    "victory": _VictoryView(),
    "battle": _BattleView(),
}


def rule_view(name: str) -> RuleView:
    return RULE_VIEWS.get(name) or RuleView()


def all_handles(piece: Piece) -> list[Handle]:
    return [*handles_of(piece), *(handle for view in RULE_VIEWS.values() for handle in view.handles_of(piece))]
