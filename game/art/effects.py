"""Shots, explosions and pulses. They follow the world's events, and fade in real time."""

from typing import NamedTuple

import numpy as np

from game.art import palette, shots
from game.art.painter import Painter
from game.art.palette import with_alphas
from game.sim.events import EVENT, Event
from game.sim.frame import FieldFrame
from game.sim.state import Floats, Ints, Records

_SECONDS = {Event.DEATH: 5.0, Event.BIRTH: 0.6, Event.SMITE: 0.6}
_SOUNDS = {Event.DEATH: "death", Event.BIRTH: "birth", Event.SMITE: "smite"}
_MOST_ON_SHOW = 70
"""For shots, and for each other kind of event."""
_EXPLOSION_SHARE = 0.16
"""The share of a death's time on show that is the explosion. The wreck is shown for the rest."""
_SECONDS_OF_RECOIL = 0.22


class _Playing(NamedTuple):
    """Events that are on show."""

    events: Records = np.zeros(0, EVENT)
    weapons: Ints = np.zeros(0, int)
    seconds: Floats = np.zeros(0)
    spent: Floats = np.zeros(0)
    """How far through its seconds each is."""

    def after(self, elapsed: float, events: Records, weapons: Ints, seconds: Floats) -> _Playing:
        """Return those that are still on show after some time, and some new ones."""
        aged = self._replace(spent=self.spent + elapsed / self.seconds)
        if not len(events) and aged.spent.max(initial=0) < 1:
            return aged
        new = events, weapons, seconds, 0 * seconds
        pairs = zip(aged, new, strict=True)
        return _Playing._make(
            np.concatenate([old[aged.spent < 1], more], dtype=old.dtype)[-_MOST_ON_SHOW:] for old, more in pairs
        )


class Effects:
    def __init__(self) -> None:
        self._shots, self._others = _Playing(), dict.fromkeys(_SECONDS, _Playing())

    @property
    def is_active(self) -> bool:
        return any(len(playing.events) for playing in (self._shots, *self._others.values()))

    def update(self, field: FieldFrame, fresh: Records, elapsed: float) -> set[str]:
        """Let time pass, start the effects of some events, and return the sounds that go with them."""
        if not len(fresh) and not self.is_active:
            return set()
        kinds = fresh["kind"]
        new = fresh[(kinds == Event.MISS) | (kinds == Event.HIT) | (kinds == Event.SHELL)]
        weapons = shots.weapons_of(field, new) if len(new) else np.zeros(0, int)
        self._shots = self._shots.after(elapsed, new, weapons, np.take(shots.TABLE.seconds, weapons))
        sounds = set(np.take(shots.TABLE.sound, weapons).tolist())
        for kind, playing in self._others.items():
            new = fresh[fresh["kind"] == kind]
            self._others[kind] = playing.after(elapsed, new, np.zeros(len(new), int), np.full(len(new), _SECONDS[kind]))
            sounds |= {_SOUNDS[kind]} if len(new) else set()
        return sounds

    def recoil(self, units: int) -> Floats:
        """Return how far each unit's gun has sprung back, from 0 to 1."""
        recoil, (events, _, seconds, spent) = np.zeros(units), self._shots
        recoil[events["unit"]] = (1 - spent * seconds / _SECONDS_OF_RECOIL).clip(min=0)
        return recoil

    def fading_wrecks(self) -> tuple[Records, Floats]:
        """Return the recent deaths, and the alpha of each one's wreck."""
        deaths, _, _, spent = self._others[Event.DEATH]
        return deaths, np.minimum(3 * (1 - spent), 1)

    def draw_below(self, painter: Painter) -> None:
        births, _, _, spent = self._others[Event.BIRTH]
        if len(births):
            painter.discs(
                births["x"],
                births["y"],
                6 + 16 * np.sqrt(spent),
                with_alphas(palette.WHITE, 0.6 * (1 - spent)),
                ring=1.6,
            )

    def draw_above(self, painter: Painter, hulls: Floats) -> None:
        """Draw the effects. A shot has the colour of the unit that fired it."""
        events, weapons, _, spent = self._shots
        if len(events):
            shots.draw_shots(painter, events, weapons, spent, hulls[events["unit"]])
        deaths, _, _, spent = self._others[Event.DEATH]
        _draw_blasts(painter, deaths[spent < _EXPLOSION_SHARE], spent[spent < _EXPLOSION_SHARE] / _EXPLOSION_SHARE)
        smitten, _, _, spent = self._others[Event.SMITE]
        _draw_blasts(painter, smitten, spent)
        for event, alpha in zip(smitten, 1 - spent, strict=True):
            x, y = event["x"] + np.array([0, 7, -5, 9, -2]), event["y"] + np.array([0, 22, 30, 58, 84])
            painter.lines(x[:-1], y[:-1], x[1:], y[1:], 1.4, palette.faded(palette.WHITE, alpha))


def _draw_blasts(painter: Painter, events: Records, spent: Floats) -> None:
    shots.draw_explosions(painter, events["x"], events["y"], 15.0, spent)
    shots.draw_sparks(painter, events, spent, reach=24, count=6)
