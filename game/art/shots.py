"""What the shot of each weapon looks like, from the flash at the muzzle to the sparks where it lands."""

import math
from typing import NamedTuple

import numpy as np

from game.art import palette
from game.art.painter import Painter
from game.art.palette import with_alphas
from game.sim.classes import CLASSES
from game.sim.enemies import Squad
from game.sim.events import Event
from game.sim.frame import FieldFrame
from game.sim.state import Floats, Ints, Records


class ShotLook(NamedTuple):
    sound: str
    seconds: float
    length: float
    """The length of its streak. A streak that is longer than the shot is a beam, which fades where it is."""
    half_width: float
    streaks: int = 1
    gap: float = 0.0
    """The distance between streaks at the muzzle."""
    spread: float = 0.0
    """The same where they land."""
    muzzle: float = 9.0
    """How far from the body's centre it starts."""
    flash: float = 3.0


LOOKS = {
    "rifleman": ShotLook("rifle", 0.3, 20, 0.55),
    "scout": ShotLook("pellets", 0.24, 3, 0.6, streaks=4, spread=4.5, flash=2.2),
    "heavy": ShotLook("cannon", 0.42, 17, 1.1, streaks=2, gap=3.4, spread=7, muzzle=12, flash=5),
    "marksman": ShotLook("beam", 0.5, 1e4, 0.8, muzzle=16, flash=4),
    "mortar": ShotLook("launch", 0.3, 0, 0, streaks=0, muzzle=2, flash=7),
    "laser": ShotLook("laser", 0.22, 45, 0.8, muzzle=16),
    "melee": ShotLook("clang", 0.3, 0, 0, streaks=0, flash=0),
}
"""The weapon of each class, then that of scripted enemies, and touches and rams."""
TABLE = ShotLook._make(map(np.array, zip(*LOOKS.values(), strict=True)))
_NUMBERS = {name: number for number, name in enumerate(LOOKS)}
_FIRE = palette.ramp((palette.SPARK, palette.FIRE, palette.SMOKE), np.linspace(0, 1, 64))
_FLIGHT_SHARE = 0.55
"""The share of its time on show that a shot spends in the air."""


def weapons_of(field: FieldFrame, shots: Records) -> Ints:
    """Return the place in `LOOKS` of each shot's weapon."""
    arms, units = field.scene.arms, shots["unit"]
    weapons = np.array([_NUMBERS.get(name, 0) for name in CLASSES])[arms["robot_class"]]
    for group in field.enemies:
        if not isinstance(group.piece, Squad):
            weapons[group.units] = _NUMBERS["laser"]
    weapons[arms["blast"] > 0] = _NUMBERS["mortar"]
    own, lengths = arms[units], np.hypot(shots["to_x"] - shots["x"], shots["to_y"] - shots["y"])
    reach = field.scene.bodies["radius"].max() * 2 + abs(own["ram_offset"]) + own["ram_radius"]
    is_melee = (own["touch_damage"] + own["ram_damage"] > 0) & ((own["range"] == 0) | (lengths < reach))
    return np.where(is_melee, _NUMBERS["melee"], weapons[units])


def draw_shots(painter: Painter, shots: Records, weapons: Ints, spent: Floats, colours: Floats) -> None:
    """Draw shots that are `spent` of the way through their time on show."""
    looks = ShotLook._make(np.asarray(values)[weapons] for values in TABLE)
    starts, ends = shots["x"] + 1j * shots["y"], shots["to_x"] + 1j * shots["to_y"]
    lengths, ahead = abs(ends - starts), np.exp(1j * np.angle(ends - starts))
    muzzles, is_hit = starts + ahead * np.minimum(looks.muzzle, lengths), shots["kind"] == Event.HIT
    is_beam, flown = np.greater(looks.length, 1000), spent / _FLIGHT_SHARE

    own = np.arange(len(shots)).repeat(looks.streaks * (is_beam | (flown < 1)))
    lane = np.arange(len(own)) - own.searchsorted(own) - (np.take(looks.streaks, own) - 1) / 2
    across = 1j * ahead[own] * lane
    first, last = muzzles[own] + across * np.take(looks.gap, own), ends[own] + across * np.take(looks.spread, own)
    head = np.where(is_beam[own], 1, np.minimum(flown[own] + 0.1, 1))
    tail = (head - np.take(looks.length, own) / (abs(last - first) + 1e-6)).clip(min=0)
    tails, heads = first + (last - first) * tail, first + (last - first) * head
    strength = np.where(is_hit[own], 1, 0.55) * np.where(is_beam[own], (1 - spent[own]) ** 2, 1)
    width, line = np.take(looks.half_width, own), (tails.real, tails.imag, heads.real, heads.imag)
    painter.lines(*line, 1.3 * width, with_alphas(colours[own], 0.85 * strength))
    necks = np.where(is_beam[own], tails, (tails + 2 * heads) / 3)  # a bright head on a coloured tail
    painter.lines(
        necks.real,
        necks.imag,
        *line[2:],
        np.where(is_beam[own], 0.5, 1.1) * width,
        with_alphas(palette.SPARK, strength),
    )

    own = np.flatnonzero((spent < 0.25) & (looks.flash > 0))
    size, tips = np.take(looks.flash, own) * (1 - 2 * spent[own]), muzzles[own] + 2 * ahead[own]
    painter.boxes(
        tips.real, tips.imag, 1.4 * size, 0.7 * size, palette.SPARK, np.angle(ahead[own]), 0.7 * size, blur=2.5
    )

    landed = np.where(is_beam | (looks.streaks == 0), spent, (spent - _FLIGHT_SHARE) / (1 - _FLIGHT_SHARE))
    own = np.flatnonzero(is_hit & (landed >= 0))
    draw_sparks(painter, shots[own], landed[own], reach=9, count=3)


def scatter(events: Records) -> Floats:
    """Return an angle for each event that looks random, and stays the same from frame to frame."""
    return np.asarray(events["tick"] * 2.4 + events["unit"] * 1.7) % math.tau


def draw_sparks(painter: Painter, events: Records, spent: Floats, reach: float, count: int) -> None:
    if len(events):
        angles = (scatter(events)[:, None] + np.arange(count) * math.tau / count).ravel()
        spent = spent.repeat(count)
        distance = 2 + reach * np.sqrt(spent) * (1 + 0.3 * np.sin(7 * angles))
        x = events["to_x"].repeat(count) + distance * np.cos(angles)
        y = events["to_y"].repeat(count) + distance * np.sin(angles)
        painter.boxes(x, y, 1.8, 0.45, with_alphas(palette.SPARK, 1 - spent**2), angles)


def draw_explosions(painter: Painter, x: Floats, y: Floats, radius: Floats | float, spent: Floats) -> None:
    """Draw fireballs, which turn to smoke."""
    if not len(x):
        return
    grown, billows = radius * (0.45 + 0.55 * np.sqrt(spent)), np.arange(3)[:, None]
    places = (x + 1j * y + 0.45 * grown * np.exp(1j * (x + y + billows * math.tau / 3))).ravel()
    cooling = (1.9 * spent + 0.12 * billows).clip(0, 1).ravel()
    alphas, sizes = np.tile(np.minimum(1.7 * (1 - spent), 0.9), 3), np.tile(grown, 3)
    colours = with_alphas(_FIRE[(cooling * (len(_FIRE) - 1)).astype(int)], alphas)
    painter.discs(places.real, places.imag, 0.6 * sizes, colours, blur=0.15 * sizes, relief=0.25)
    if (is_young := spent < 0.3).any():  # a jagged flash
        angles, reach = ((x + y)[is_young] + np.arange(7)[:, None] * math.tau / 7).ravel(), np.tile(grown[is_young], 7)
        reach *= 1.3 + 0.4 * np.sin(5 * angles)
        tips = np.tile((x + 1j * y)[is_young], 7) + reach * np.exp(1j * angles)
        flash = with_alphas(palette.SPARK, np.tile(1 - spent[is_young] / 0.3, 7))
        painter.discs(tips.real, tips.imag, reach, flash, angle=angles + math.pi, wedge=0.2)
