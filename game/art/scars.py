"""What a fight leaves on the ground: scorch marks, craters and trails."""

from collections import deque

import numpy as np

from game.art import palette
from game.art.painter import Painter
from game.art.palette import with_alphas
from game.art.poses import Poses
from game.sim.events import Event
from game.sim.frame import FieldFrame
from game.sim.state import TICK, Floats, Records, record, to_ticks

_SCAR = record("x y radius", ints="tick", flags="is_crater")
_MOST_SCARS, _TICKS_TO_FADE = 90, to_ticks(130)
_CELL = 17.0
"""A square of this side has one scar at most. Many would add up to a black hole."""


class Scars:
    def __init__(self) -> None:
        self._scars = np.zeros(0, _SCAR)

    def update(self, field: FieldFrame, fresh: Records) -> None:
        if len(events := fresh[(fresh["kind"] == Event.DEATH) | (fresh["kind"] == Event.SHELL)]):
            new, guns = np.zeros(len(events), _SCAR), field.scene.arms[events["unit"]]
            new["x"], new["y"], new["is_crater"] = events["to_x"], events["to_y"], events["kind"] == Event.SHELL
            new["radius"] = np.where(
                new["is_crater"], guns["blast"] / 4, 2 * field.scene.bodies["radius"][events["unit"]]
            )
            new["tick"] = events["tick"] + new["is_crater"] * guns["shell_flight"]
            scars = np.concatenate([self._scars, new[-_MOST_SCARS:]], dtype=_SCAR)
            cells = np.rint(scars["x"] / _CELL) + 1j * np.rint(scars["y"] / _CELL)
            self._scars = scars[np.sort(np.unique(cells, return_index=True)[1])][-_MOST_SCARS:]

    def draw(self, painter: Painter, ticks: int) -> None:
        if not len(scars := self._scars[self._scars["tick"] <= ticks]):
            return
        oldest_last = (np.arange(len(scars)) + _MOST_SCARS - len(scars) + 1) / 20  # so that none vanishes at once
        strength = np.minimum(3 * (1 - (ticks - scars["tick"]) / _TICKS_TO_FADE), oldest_last).clip(0, 1)
        painter.discs(
            scars["x"], scars["y"], scars["radius"], with_alphas(palette.rgb(0x14100C), 0.3 * strength), blur=7
        )
        craters, strength = scars[scars["is_crater"]], strength[scars["is_crater"]]
        x, y, radius = craters["x"], craters["y"], 0.62 * craters["radius"]
        painter.discs(x, y, radius, with_alphas(palette.BLACK, 0.32 * strength), blur=1)
        painter.discs(x, y, radius + 1, with_alphas(palette.WHITE, 0.2 * strength), ring=1.2, angle=-0.9, wedge=1.4)


class Trails:
    """Where each team's robots were in the last second."""

    _TICKS_APART, _LENGTH = 6, 5

    def __init__(self) -> None:
        self._points: deque[tuple[int, Floats, Floats]] = deque(maxlen=self._LENGTH)

    def draw(self, painter: Painter, field: FieldFrame, poses: Poses, tints: Floats) -> None:
        robots = len(tints)
        if self._points and len(self._points[-1][1]) != robots:
            self._points.clear()
        if not self._points or field.ticks - self._points[-1][0] >= self._TICKS_APART:
            self._points.append((field.ticks, poses.x[:robots], poses.y[:robots]))
        now = field.ticks, poses.x[:robots], poses.y[:robots]
        ticks, xs, ys = map(np.array, zip(*self._points, now, strict=True))
        # A longer step than a robot can drive is a respawn, and all before it belongs to another life.
        longest = (np.diff(ticks)[:, None] + 1) * TICK * field.scene.bodies["speed"][:robots] * 1.2
        steps = np.hypot(np.diff(xs, axis=0), np.diff(ys, axis=0))
        this_life = np.logical_and.accumulate((steps <= longest)[::-1])[::-1]
        freshness = 1 - (field.ticks - ticks[:-1]) / (self._TICKS_APART * self._LENGTH + 1)
        this_life &= (poses.on_show & field.scene.bodies["alive"])[:robots]
        when, who = np.nonzero(this_life & (steps > 1) & (freshness[:, None] > 0))
        dx, dy = xs[when + 1, who] - xs[when, who], ys[when + 1, who] - ys[when, who]
        colours = with_alphas(tints[who], 0.4 * freshness[when])
        x, y = xs[when, who] + dx / 2, ys[when, who] + dy / 2
        painter.boxes(x, y, steps[when, who] / 2, 0.9, colours, np.arctan2(dy, dx))
