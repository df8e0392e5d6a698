"""The deployment zone of the army builder, in which platoons are dragged to where they start."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.art import palette
from game.model.level import Task
from game.play.matches.army import Draft
from game.sim.classes import Deployment
from game.sim.controllers import Idle
from game.sim.definition import Point
from game.sim.frame import FieldFrame
from game.sim.world import World
from game.ui.field.view import FieldView
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_CENTRE, _RADIUS = (190.0, 190.0), 150.0
_ZONE = Task.model_validate({"size": (460, 380), "spawn": {"at": _CENTRE, "radius": _RADIUS}})
_REACH = 0.8 * _RADIUS


class DeploymentView:
    def __init__(self, window: GameWindow) -> None:
        self._shown: list[Draft] = []
        self._dragged: Draft | None = None
        self.view = FieldView(window, _field_of([]))

    def draw(self, rect: Rect, drafts: Sequence[Draft]) -> None:
        """Draw the drafts as they would start, and change the place of the one that is dragged."""
        view, pointer = self.view, self.view.interact(rect)
        badges = [_badge_of(draft, index, len(drafts)) for index, draft in enumerate(drafts)]
        if pointer.pressed and drafts:
            self._dragged = drafts[min(range(len(drafts)), key=lambda index: math.dist(badges[index], pointer.at))]
        if self._dragged and pointer.held:
            offset = (complex(*pointer.at) - complex(*_CENTRE)) / _REACH
            offset /= max(abs(offset), 1)
            self._dragged.at = round(offset.real, 1), round(offset.imag, 1)
        else:
            self._dragged = None
        if drafts != self._shown:
            self._shown = list(map(replace, drafts))
            view.update(_field_of(drafts))
        with view.drawing(rect, trails=False):
            view.painter.discs(440, _CENTRE[1], 50, palette.faded(palette.RED, 0.8), angle=math.pi, wedge=0.45)
        view.name_tag(415, _CENTRE[1] - 12, "Enemy")
        for number, (draft, badge) in enumerate(zip(drafts, badges, strict=True), 1):
            view.label(*badge, str(number), palette.ON_ACCENT, palette.ACCENT if draft.at else palette.MUTED)


def _badge_of(draft: Draft, index: int, count: int) -> Point:
    """Return where a draft's number is. Drafts without a place wait in a row below the zone."""
    if draft.at is None:
        return _CENTRE[0] + 26 * (index - (count - 1) / 2), 20.0
    return _CENTRE[0] + _REACH * draft.at[0], _CENTRE[1] + _REACH * draft.at[1]


def _field_of(drafts: Sequence[Draft]) -> FieldFrame:
    robots = [Deployment(own.team.robot_class, own.at, own.count) for own in drafts for _ in range(own.count)]
    world = World(_ZONE, np.random.default_rng(0), [Idle(len(robots) or 1, deployments=robots)])
    world.scene.bodies["heading"] = world.scene.bodies["last_heading"] = 0
    world.scene.bodies["alive"] = bool(robots)
    return world.frame()
