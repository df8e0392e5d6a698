"""A camera operator, which frames the thick of any fight, and otherwise the robots and what they are after."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.art.camera import Camera
from game.sim.enemies import Squad
from game.sim.frame import FieldFrame
from game.sim.state import TICKS_PER_SECOND

type _Places = NDArray[np.complex128]

ROBOT_PIXELS = 17.5
"""How wide the smallest robot of a fight is shown, in a picture 720 pixels high."""
_CLOSEST = 1.6
"""The largest scale, relative to that."""
_SECONDS_BETWEEN_LOOKS, _SECONDS_TO_SETTLE = 0.25, 0.22
_TICKS_OF_LULL = 4 * TICKS_PER_SECOND
"""A fight is taken to go on for this long after nobody is in range."""
_USABLE_SHARES = 0.86, 0.74
"""The shares of the view's width and height that lie clear of its edges and of the overlay."""
_MOST_UNITS = 120
"""A sample of this many from each side is enough to find the fight."""


class Shot(NamedTuple):
    centre: complex
    scale: float
    """In pixels a unit."""


class Director:
    """It holds a shot for as long as that shows the action, because a camera that never rests is tiring to watch."""

    def __init__(self) -> None:
        self._shot: Shot | None = None
        self._leading: Shot | None = None
        """Where the camera is pulled. Easing in two steps makes it start as gently as it stops."""
        self._unseen_for, self._last_fight = math.inf, -math.inf
        self._fighters: _Places = np.zeros(0, complex)

    def move(self, camera: Camera, field: FieldFrame, elapsed: float, robot_pixels: float) -> None:
        """Ease the camera toward the shot, over `elapsed` seconds."""
        self._unseen_for += elapsed
        if self._unseen_for >= _SECONDS_BETWEEN_LOOKS or not self._shot:
            self._unseen_for, self._shot = 0, self._choose(camera, field, robot_pixels)
        self._ease(camera, self._shot, elapsed)

    def cut(self, camera: Camera, field: FieldFrame, robot_pixels: float) -> None:
        """Jump to the shot."""
        self._shot = self._leading = self._choose(camera, field, robot_pixels)
        camera.look_at(self._shot.centre.real, self._shot.centre.imag, self._shot.scale)

    def follow(self, camera: Camera, field: FieldFrame, unit: int, elapsed: float, robot_pixels: float) -> None:
        """Keep one unit in view, with room ahead of it."""
        body, self._shot = field.scene.bodies[unit], None
        ahead = complex(body["x"], body["y"]) + 0.6 * complex(body["vx"], body["vy"])
        self._ease(camera, Shot(ahead, robot_pixels / (1.6 * body["radius"])), elapsed)

    def _ease(self, camera: Camera, shot: Shot, elapsed: float) -> None:
        now, share = Shot(complex(*camera.centre), camera.scale), -math.expm1(-elapsed / _SECONDS_TO_SETTLE)
        self._leading = _between(self._leading or now, shot, share)
        if abs(now.centre - shot.centre) * now.scale > 0.5 or abs(now.scale / shot.scale - 1) > 0.002:
            centre, scale = _between(now, self._leading, share)
            camera.look_at(centre.real, centre.imag, scale)

    def _choose(self, camera: Camera, field: FieldFrame, robot_pixels: float) -> Shot:
        bodies = field.scene.bodies[: len(field.scene.arms)]
        close_up = robot_pixels / (2 * float(bodies["radius"].min()))
        room = complex(*np.multiply(_USABLE_SHARES, camera.rect[2:]))
        if _is_about_fighting(field) and len(fighters := _fighters_of(field)):
            self._fighters, self._last_fight = fighters, field.ticks
        if 0 <= field.ticks - self._last_fight <= _TICKS_OF_LULL:
            subject, least = self._thick_of(self._fighters, room / close_up), close_up
        else:
            subject, least = _sights_of(field), 0.0
        low, high = complex(subject.real.min(), subject.imag.min()), complex(subject.real.max(), subject.imag.max())
        fitting = min(room.real / ((high - low).real + 1), room.imag / ((high - low).imag + 1))
        is_whole_fight = least and len(subject) > 0.8 * len(self._fighters)
        scale = max(min(fitting, close_up * (_CLOSEST if is_whole_fight else 1)), least, camera.scale / camera.zoom)
        if (held := self._shot) and max(least, scale / 1.45) <= held.scale <= 1.2 * scale:
            slack = 1.1 * room / held.scale
            if _covers(held.centre, slack, subject).mean() > 0.9:
                return held
        return _inside(Shot((low + high) / 2, scale), camera, field)

    def _thick_of(self, fighters: _Places, size: complex) -> _Places:
        """Return the fighters in the best view. That shows both ends of most shots, and is like the present one."""
        pairs = fighters.reshape(2, -1)
        centres = np.append(pairs.mean(axis=0), [self._shot.centre] if self._shot else pairs[1, 0])
        covered = _covers(centres[:, None], size, fighters)
        shooters, targets = np.split(covered, 2, axis=1)
        counts = (2 * (shooters & targets) + targets + 0.5 * shooters).sum(axis=1)
        counts[-1] *= 1.3
        best = covered[counts.argmax()]
        return fighters[best] if best.any() else pairs[1, :1]


def _between(start: Shot, end: Shot, share: float) -> Shot:
    return Shot(start.centre + (end.centre - start.centre) * share, start.scale * (end.scale / start.scale) ** share)


def _covers(centre: complex | _Places, size: complex, places: _Places) -> NDArray[np.bool_]:
    offsets = places - centre
    return (abs(offsets.real) <= size.real / 2) & (abs(offsets.imag) <= size.imag / 2)


def _inside(shot: Shot, camera: Camera, field: FieldFrame) -> Shot:
    """Return the shot, moved so that it shows little of what lies round the field."""
    size = np.array(field.layout.size)
    reach = np.minimum(0.42 * np.array(camera.rect[2:]) / shot.scale, size / 2)
    return shot._replace(centre=complex(*np.clip((shot.centre.real, shot.centre.imag), reach, size - reach)))


def _is_about_fighting(field: FieldFrame) -> bool:
    """In a drill with flags and no army to fight, a close-up of a turret would hide where the robots are going."""
    return (
        not field.layout.flags or len(field.teams) > 1 or any(isinstance(group.piece, Squad) for group in field.enemies)
    )


def _fighters_of(field: FieldFrame) -> _Places:
    """Return the places of the units that have an enemy within range, or nearly, and then those of their enemies."""
    bodies, ranges = field.scene.bodies[: len(field.scene.arms)], field.scene.arms["range"]
    living, places = np.flatnonzero(bodies["alive"]), bodies["x"] + 1j * bodies["y"]
    blue, red = (
        rows[:: 1 + len(rows) // _MOST_UNITS]
        for rows in (living[living < field.allies.stop], living[living >= field.allies.stop])
    )
    if not len(blue) or not len(red):
        return places[:0]
    distances = abs(places[blue, None] - places[red])
    rows, targets = np.append(blue, red), np.append(red[distances.argmin(axis=1)], blue[distances.argmin(axis=0)])
    is_armed = (ranges + field.scene.arms["touch_damage"] + field.scene.arms["ram_damage"])[rows] > 0
    fights = is_armed & (abs(places[rows] - places[targets]) < 1.2 * ranges[rows] + 60)
    return np.append(places[rows[fights]], places[targets[fights]])


def _sights_of(field: FieldFrame) -> _Places:
    """Return the places of the flags, of the enemies, and of all robots but the strays."""
    bodies, flags = field.scene.bodies[: len(field.scene.arms)], field.scene.flags[: len(field.layout.flags)]
    places, robots = bodies["x"] + 1j * bodies["y"], np.arange(len(bodies)) < field.teams[-1].units.stop
    crowd = places[robots & bodies["alive"]]
    ends = np.quantile(crowd.real, (0.06, 0.94)) + 1j * np.quantile(crowd.imag, (0.06, 0.94)) if len(crowd) else places
    spawns = [complex(*team.at) for team in field.teams[:1] if len(field.teams) == 1]
    return np.concatenate([ends, spawns, places[~robots & bodies["alive"]], flags["x"] + 1j * flags["y"]])
