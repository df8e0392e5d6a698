"""Trails, tracers, sparks, wrecks and pulses. They follow the world's events, and fade in real time."""

import math
from collections import deque

import numpy as np

from game.sim.events import EVENT, Event
from game.sim.frame import FieldFrame
from game.sim.state import TICK, Floats, Records
from game.ui import palette
from game.ui.field import sprites
from game.ui.field.poses import Poses
from game.ui.graphics.painter import Painter
from game.ui.palette import with_alphas
from game.ui.sound import Sound

_LASTS = {Event.MISS: 0.14, Event.HIT: 0.25, Event.DEATH: 5.0, Event.BIRTH: 0.6, Event.SMITE: 0.6}
_SOUNDS = {Event.MISS: "shot", Event.HIT: "hit", Event.DEATH: "death", Event.BIRTH: "birth", Event.SMITE: "smite"}
_MAX_OF_PER_KIND = 40
_BLAST_SHARE = 0.1
"""The share of a death's time on screen that shows the blast. The wreck is shown for the rest."""


class Effects:
    def __init__(self, field: FieldFrame) -> None:
        self._seen, self._blue_robots = field.events.seen_all, field.allies.stop
        self._live = {kind: (np.zeros(0, EVENT), np.zeros(0)) for kind in _LASTS}
        """The events on show, and how far through its time each is."""

    @property
    def is_active(self) -> bool:
        return any(len(events) for events, _ in self._live.values())

    def update(self, field: FieldFrame, copy: int, elapsed: float, sound: Sound | None) -> None:
        fresh, self._seen = field.events.since(self._seen), field.events.seen_all
        if field.layout.is_copied:
            fresh = fresh[field.copy_of[fresh["unit"].clip(0, len(field.copy_of) - 1)] == copy]
        hurried = len(fresh) and fresh["tick"][-1] - fresh["tick"][0] > 4
        for kind, (events, spent) in self._live.items():
            new = fresh[fresh["kind"] == kind] if len(fresh) else fresh
            if hurried:  # a frame covers many ticks, so show only the last few events, and play no sound
                new = new[-3:] if kind != Event.BIRTH else new[:0]
            elif len(new) and sound:
                sound.play(_SOUNDS[kind])
            if len(events) or len(new):
                spent = spent + elapsed / _LASTS[kind]
                events = np.concatenate([events[spent < 1], new], dtype=EVENT)[-_MAX_OF_PER_KIND:]
                self._live[kind] = events, np.concatenate([spent[spent < 1], np.zeros(len(new))])[-_MAX_OF_PER_KIND:]

    def draw_below(self, painter: Painter, wrecks: bool) -> None:
        deaths, spent = self._live[Event.DEATH]
        if len(deaths):
            fade = np.minimum(3 * (1 - spent), 1)
            painter.discs(deaths["x"], deaths["y"], 7, with_alphas(palette.BLACK, 0.45 * fade), blur=8)
            if wrecks:
                tints, radius = with_alphas(self._side_colours(deaths), fade), np.full(len(deaths), 5.0)
                sprites.draw(painter, sprites.WRECK, deaths["x"], deaths["y"], _scatter(deaths), radius, tints)
        births, spent = self._live[Event.BIRTH]
        if len(births):
            colours = with_alphas(palette.WHITE, 0.6 * (1 - spent))
            painter.discs(births["x"], births["y"], 6 + 16 * np.sqrt(spent), colours, ring=1.6)

    def draw_above(self, painter: Painter) -> None:
        for kind, strength in ((Event.MISS, 0.3), (Event.HIT, 0.9)):
            shots, spent = self._live[kind]
            if len(shots):
                head = np.minimum(0.5 + 2 * spent, 1)
                dx, dy = shots["to_x"] - shots["x"], shots["to_y"] - shots["y"]
                x, y = shots["x"] + dx * spent, shots["y"] + dy * spent
                to_x, to_y = shots["x"] + dx * head, shots["y"] + dy * head
                colours = with_alphas(0.75 * self._side_colours(shots) + 0.25, strength * (1 - spent))
                painter.lines(x, y, to_x, to_y, 0.65, colours)
        _draw_sparks(painter, *self._live[Event.HIT], reach=9, count=3)
        deaths, spent = self._live[Event.DEATH]
        _draw_blasts(painter, deaths[spent < _BLAST_SHARE], spent[spent < _BLAST_SHARE] / _BLAST_SHARE)
        smitten, spent = self._live[Event.SMITE]
        _draw_blasts(painter, smitten, spent)
        for event, alpha in zip(smitten, 1 - spent, strict=True):
            x, y = event["x"] + np.array([0, 7, -5, 9, -2]), event["y"] + np.array([0, 22, 30, 58, 84])
            painter.lines(x[:-1], y[:-1], x[1:], y[1:], 1.4, palette.faded(palette.WHITE, alpha))

    def _side_colours(self, events: Records) -> Floats:
        return np.array(palette.SIDES)[(events["unit"] >= self._blue_robots).astype(int)]


def _scatter(events: Records) -> Floats:
    """Return an angle for each event that looks random, and stays the same from frame to frame."""
    return np.asarray(events["tick"] * 2.4 + events["unit"] * 1.7) % math.tau


def _draw_sparks(painter: Painter, events: Records, spent: Floats, reach: float, count: int) -> None:
    if len(events):
        angles = (_scatter(events)[:, None] + np.arange(count) * math.tau / count).ravel()
        spent, distance = np.repeat(spent, count), 3 + reach * np.sqrt(np.repeat(spent, count))
        x = np.repeat(events["to_x"], count) + distance * np.cos(angles)
        y = np.repeat(events["to_y"], count) + distance * np.sin(angles)
        painter.boxes(x, y, 2.0, 0.55, with_alphas(palette.ACCENT_BRIGHT, 1 - spent), angles)


def _draw_blasts(painter: Painter, events: Records, spent: Floats) -> None:
    if len(events):
        colours = with_alphas(palette.ACCENT_BRIGHT, (1 - spent) ** 2)
        painter.discs(events["x"], events["y"], 5 + 9 * spent, colours, blur=8)
        _draw_sparks(painter, events, spent, reach=22, count=7)


class Trails:
    """Where each team's robots were in the last second."""

    _TICKS_APART, _LENGTH = 6, 5

    def __init__(self) -> None:
        self._points: deque[tuple[int, Floats, Floats]] = deque(maxlen=self._LENGTH)

    def draw(self, painter: Painter, field: FieldFrame, poses: Poses, tints: Floats) -> None:
        robots = len(tints)
        if self._points and field.ticks < self._points[-1][0]:  # a replay was wound back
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
        colours = with_alphas(tints[who], 0.32 * freshness[when])
        x, y = xs[when, who] + dx / 2, ys[when, who] + dy / 2
        painter.boxes(x, y, steps[when, who] / 2, 1.1, colours, np.arctan2(dy, dx))
