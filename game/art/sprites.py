"""What each kind of unit looks like. Each class has an outline of its own, and every one has a turret in its trim."""

import math
from typing import Any

from game.art.palette import FIRE, rgb
from game.art.sprite import Part, Sprite
from game.sim.chassis import Chassis
from game.sim.classes import RIFLEMAN

_RUBBER, _CLEAT, _METAL, _BRIGHT_METAL, _BORE = map(rgb, (0x363C45, 0x8A95A2, 0x59636F, 0xB9C3CD, 0x0C0E12))


def _disc(radius: float, x: float = 0.0, y: float = 0.0, **style: Any) -> Part:
    return Part(x, y, radius, radius, radius, **style)


def _tracks(half_length: float, half_width: float) -> tuple[Part, ...]:
    """Return a pair of tracks. The cleats run from side to side, and the hull hides their middle."""
    span = 1.8 * half_length
    cleats = (
        Part(0, 0, 0.09, half_width - 0.08, 0, _CLEAT, relief=0, rolls_over=span, cleat=cleat / 3) for cleat in range(3)
    )
    return Part(0, 0, half_length, half_width, 0.22, _RUBBER), *cleats


def _legs(reach: float, thickness: float, *angles: float) -> tuple[Part, ...]:
    """Return a pair of opposite legs at each angle. Neighbouring pairs swing against each other."""
    return tuple(
        Part(0, 0, reach, thickness, thickness, _METAL, angle=math.radians(angle), swing=0.26 * (-1) ** pair)
        for pair, angle in enumerate(angles)
    )


def _barrel(end: float, half_width: float, y: float = 0.0, recoil: float = 0.45) -> Part:
    return Part(end / 2, y, end / 2, half_width, 0.04, _BRIGHT_METAL, recoil=recoil)


_HULL = Part(0, 0, 1.15, 0.86, 0.42, hull=1, relief=0.75)
_BACKPACK = Part(-0.98, 0, 0.22, 0.46, 0.08, hull=0.75, relief=0.6, lost_below=0.6)

ROBOT = Sprite(*_tracks(0.95, 1.22), _HULL, _BACKPACK, _barrel(1.8, 0.19), _disc(0.48, trim=1, recoil=0.12, relief=0.7))
UNARMED_ROBOT = Sprite(*_tracks(0.95, 1.22), _HULL, _BACKPACK, Part(0.35, 0, 0.36, 0.52, 0.3, trim=1))

_CLASSES = {
    RIFLEMAN: ROBOT,
    "scout": Sprite(
        Part(-0.62, 0, 0.5, 1.2, 0.2, _RUBBER),
        Part(-0.62, 0, 0.09, 1.12, 0, _CLEAT, relief=0, rolls_over=0.8),
        _disc(3.1, 2.0, hull=1, angle=math.pi, wedge=0.32),
        Part(-1.15, 0, 0.2, 0.42, 0.1, hull=0.65, lost_below=0.6),
        Part(-0.15, 0, 0.6, 0.36, 0.36, trim=1, recoil=0.25),
    ),
    "heavy": Sprite(
        *_tracks(1.0, 1.1),
        Part(-0.08, 0, 0.9, 0.8, 0.1, hull=1),
        *(Part(-0.25, side, 0.42, 0.2, 0.06, hull=0.7, lost_below=share) for side, share in ((-0.9, 0.7), (0.9, 0.4))),
        Part(0.92, 0, 0.22, 1.26, 0.12, _METAL, hull=0.35),
        *(_barrel(1.6, 0.14, side, recoil=0.35) for side in (-0.22, 0.22)),
        Part(-0.12, 0, 0.44, 0.5, 0.14, trim=1, recoil=0.1),
    ),
    "marksman": Sprite(
        *_legs(1.75, 0.18, 48, 132),
        Part(-0.1, 0, 0.76, 0.76, 0.16, hull=1, angle=math.pi / 4),
        Part(-1.15, 0, 0.3, 0.2, 0.1, hull=0.65, lost_below=0.6),
        _barrel(3.1, 0.15, recoil=0.9),
        Part(3.0, 0, 0.24, 0.27, 0.06, hull=1, recoil=0.9),
        _disc(0.42, -0.1, trim=1, recoil=0.2),
    ),
    "mortar": Sprite(
        *_legs(1.55, 0.19, 35, 90, 145),
        _disc(1.0, hull=1),
        Part(-0.95, 0, 0.26, 0.5, 0.1, hull=0.65, lost_below=0.6),
        Part(-0.15, 0, 0.5, 0.62, 0.15, trim=1, recoil=0.1),
        Part(0.5, 0, 0.75, 0.38, 0.1, _METAL, recoil=0.4),
        Part(1.15, 0, 0.22, 0.46, 0.2, _BRIGHT_METAL, recoil=0.4),
        Part(1.18, 0, 0.11, 0.3, 0.11, _BORE, recoil=0.4, relief=0),
    ),
}

CAR = Sprite(
    *(Part(x, 0, 0.34, 1.02, 0.14, _RUBBER) for x in (-0.85, 0.85)),
    Part(1.42, 0, 0.16, 0.85, 0.1, trim=1),
    Part(0, 0, 1.5, 0.62, 0.55, hull=1),
    Part(0.15, 0, 0.5, 0.42, 0.35, _BORE),
    Part(-0.12, 0, 0.36, 0.42, 0.2, trim=1),
    Part(-1.4, 0, 0.2, 0.92, 0.05, trim=1),
)

_EYE = _disc(0.16, 0.12, colour=FIRE, relief=0)
_ENEMIES = {
    "dummy": Sprite(*_legs(1.2, 0.12, 45, 135), _disc(1.0, hull=1), _disc(0.66, trim=1), _disc(0.32, hull=1)),
    "rover": Sprite(*_tracks(0.95, 0.95), Part(0, 0, 1.0, 0.64, 0.3, hull=1), _disc(0.44, 0.12, trim=1), _EYE),
    "turret": Sprite(
        *(Part(0, 0, 0.88, 0.88, 0.1, _METAL, angle=turn) for turn in (0, math.pi / 4)),
        _disc(0.8, trim=1),
        *(_barrel(1.6, 0.1, side, recoil=0.25) for side in (-0.16, 0.16)),
        Part(-0.08, 0, 0.6, 0.52, 0.16, hull=1, recoil=0.08),
        _disc(0.24, -0.12, trim=1),
    ),
    "hunter": Sprite(
        *_legs(1.4, 0.1, 35, 90, 145),
        Part(0, 0, 0.72, 0.72, 0.08, hull=1, angle=math.pi / 4),
        _barrel(1.5, 0.13, recoil=0.25),
        _disc(0.42, trim=1),
        _EYE,
    ),
    "brawler": Sprite(
        *(Part(0, 0, 0.88, 0.88, 0.02, _BRIGHT_METAL, angle=turn * math.pi / 6, swing=0.8) for turn in range(3)),
        _disc(0.88, hull=1),
        _disc(0.46, 0.12, trim=1),
        _EYE,
    ),
    "player": Sprite(
        *_tracks(1.0, 1.05),
        _disc(0.9, hull=1),
        _barrel(1.6, 0.14),
        _disc(0.5, trim=1),
        _disc(0.22, colour=_BRIGHT_METAL),
    ),
}


def of_robot(chassis: Chassis, robot_class: str = RIFLEMAN) -> Sprite:
    if chassis.wheels:
        return CAR
    return _CLASSES[robot_class] if chassis.gun.range or robot_class != RIFLEMAN else UNARMED_ROBOT


def of_enemy(kind: str) -> Sprite:
    return _ENEMIES.get(kind, ROBOT)
