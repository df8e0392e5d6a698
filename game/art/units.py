"""Drawing robots and enemies: their shadows, moving parts, damage and wrecks."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.art import palette, sprites
from game.art.emblems import Livery
from game.art.painter import Painter
from game.art.palette import faded, with_alphas
from game.art.poses import Poses
from game.art.sprite import Sprite, stances_of
from game.art.terrains import TERRAINS
from game.sim.classes import CLASSES
from game.sim.enemies import Enemy, Squad
from game.sim.frame import FieldFrame
from game.sim.state import TICK, Floats, Ints, Mask, Records

_SMOKES_BELOW, _BURNS_BELOW = 0.55, 0.3
"""Shares of a unit's health."""
_PUFFS, _SECONDS_PER_PUFF = 3, 0.9
_MOST_SMOKING = 30


class Paint(NamedTuple):
    """The two colours of every unit."""

    hulls: Floats
    trims: Floats

    @classmethod
    def of(cls, field: FieldFrame, liveries: tuple[Livery, Livery], tints: Floats | None = None) -> Paint:
        """Paint each side in its livery. Any tints replace the hull colours of the blue team."""
        units, (blue, red) = len(field.scene.arms), liveries
        hulls, trims = np.full((units, 4), red.hull), np.full((units, 4), red.trim)
        hulls[: field.blue_robots], hulls[field.allies] = blue.hull if tints is None else tints, palette.ALLY
        trims[: field.allies.stop] = blue.trim
        return cls(hulls, trims)


class Odometer:
    """How far each unit has been seen to drive and turn, in radii. Tracks and legs move by it."""

    def __init__(self) -> None:
        self._last: Poses | None = None
        self._travelled: Floats = np.zeros(0)

    def read(self, field: FieldFrame, poses: Poses) -> Floats:
        last, self._last = self._last, poses
        if not last or len(last.x) != len(poses.x):
            self._travelled = np.arange(len(poses.x), dtype=float) * 1.7  # so that a platoon does not march in step
            return self._travelled
        ahead = (poses.x - last.x) * np.cos(poses.heading) + (poses.y - last.y) * np.sin(poses.heading)
        turned = abs((poses.heading - last.heading + math.pi) % math.tau - math.pi)
        self._travelled += (ahead / field.scene.bodies["radius"] + np.copysign(turned, ahead)).clip(-1, 1)
        return self._travelled


def by_sprite(field: FieldFrame, rows: Ints) -> Iterator[tuple[Sprite, Mask]]:
    """Yield each sprite that some units have, with which of them have it."""
    looks = [sprites.of_robot(field.layout.robot, name) for name in CLASSES]
    numbers = field.scene.arms["robot_class"].copy()
    for group in field.enemies:
        if isinstance(group.piece, Enemy) and not isinstance(group.piece, Squad):
            if (sprite := sprites.of_enemy(group.piece.kind)) not in looks:
                looks.append(sprite)
            numbers[group.units] = looks.index(sprite)
    numbers = numbers[rows]
    for number in sorted(set(numbers.tolist())):
        yield looks[number], numbers == number


def health_shares(field: FieldFrame) -> Floats:
    arms = field.scene.arms
    return np.divide(arms["health"], arms["full_health"], out=np.ones(len(arms)), where=np.isfinite(arms["health"]))


def draw_wrecks(
    painter: Painter, field: FieldFrame, rows: Ints, x: Floats, y: Floats, alphas: Floats, paint: Paint
) -> None:
    stances, hulls = (
        stances_of(x, y, 2.4 * rows, field.scene.bodies["radius"][rows]),
        with_alphas(paint.hulls[rows], alphas),
    )
    for sprite, own in by_sprite(field, rows):
        sprite.draw_wrecks(painter, stances[own], hulls[own], paint.trims[rows[own]])


def draw_living(
    painter: Painter, field: FieldFrame, rows: Ints, stances: Records, paint: Paint, is_small: bool
) -> None:
    """Draw some units. The stances and the paint have a value for every unit of the field."""
    terrain, living = TERRAINS[field.layout.terrain], stances[rows]
    x, y, radius = living["x"], living["y"], living["radius"]
    if not is_small:
        shadows = x + 0.07 * terrain.sun[0] * radius, y + 0.07 * terrain.sun[1] * radius
        painter.boxes(*shadows, 1.15 * radius, radius, terrain.shadow, living["heading"], 0.7 * radius)
    _draw_rams(painter, field, stances, rows[field.scene.arms["ram_damage"][rows] > 0])
    for sprite, own in by_sprite(field, rows):
        sprite.draw(painter, living[own], paint.hulls[rows[own]], paint.trims[rows[own]], is_small)
    if (signalling := field.scene.arms["signalling"][rows]).any():
        painter.discs(x[signalling], y[signalling], 2.2, palette.FLAG, blur=3)


def _draw_rams(painter: Painter, field: FieldFrame, stances: Records, rows: Ints) -> None:
    if len(rows):
        arms, x, y, heading = field.scene.arms[rows], stances["x"][rows], stances["y"][rows], stances["heading"][rows]
        to_x, to_y = x + arms["ram_offset"] * np.cos(heading), y + arms["ram_offset"] * np.sin(heading)
        radius = arms["ram_radius"]
        painter.lines(x, y, to_x, to_y, radius / 2.5, palette.STEEL_DARK, relief=1)
        painter.boxes(to_x, to_y, radius, 1.7 * radius, palette.STEEL, heading, radius / 2, relief=1)


def draw_smoke(painter: Painter, field: FieldFrame, rows: Ints, stances: Records, blend: float) -> None:
    """Draw smoke over the units that are hurt, and flames on those that are nearly destroyed."""
    rows = rows[stances["health"][rows] < _SMOKES_BELOW][:_MOST_SMOKING]
    if not len(rows):
        return
    seconds, own = (field.ticks + blend) * TICK, rows.repeat(_PUFFS)
    age = (seconds / _SECONDS_PER_PUFF + 0.37 * own + np.arange(len(own)) / _PUFFS) % 1
    drift = (
        3.2
        * stances["radius"][own]
        * age
        * np.exp(1j * np.angle(complex(*TERRAINS[field.layout.terrain].weather.wind)))
    )
    size, colours = stances["radius"][own] * (0.3 + 0.6 * age), with_alphas(palette.SMOKE, 3.8 * age * (1 - age) ** 2)
    painter.discs(stances["x"][own] + drift.real, stances["y"][own] + drift.imag, size, colours, blur=2.5)
    rows = rows[stances["health"][rows] < _BURNS_BELOW]
    size = stances["radius"][rows] * (0.36 + 0.1 * np.sin(23 * seconds + rows))
    tails = (
        stances["x"][rows]
        + 1j * stances["y"][rows]
        - 0.7 * stances["radius"][rows] * np.exp(1j * stances["heading"][rows])
    )
    painter.discs(tails.real, tails.imag, size, palette.SPARK, blur=2)


def draw_health_bars(painter: Painter, rows: Ints, stances: Records, paint: Paint) -> None:
    if len(hurt := rows[stances["health"][rows] < 1]):
        radius, share = stances["radius"][hurt], stances["health"][hurt]
        x, y = stances["x"][hurt], stances["y"][hurt] + radius + 4
        painter.boxes(x, y, 0.9 * radius + 0.3, 0.85, faded(palette.WELL, 0.7))
        colours = np.where(
            (paint.trims[hurt] == palette.ENEMY_TRIM).all(axis=1, keepdims=True), palette.RED, palette.GOOD
        )
        painter.boxes(x - 0.9 * radius * (1 - share), y, 0.9 * radius * share, 0.55, colours)
