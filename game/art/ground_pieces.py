"""Drawing low cover and mud."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.art import palette
from game.art.painter import Painter, Shapes
from game.art.palette import faded
from game.art.poses import Poses
from game.art.rule_art import RuleArt
from game.rules.cover import HALF_THICKNESS, Barricade, CoverFrame, LowCover
from game.rules.mud import Mud
from game.sim.frame import FieldFrame
from game.sim.state import Floats

_BAG_LENGTH, _PLANK_LENGTH = 11.0, 9.0
_PUDDLE = palette.rgb(0x7D8C94)
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class MudArt(RuleArt):
    layer = 1

    def draw_floor(self, painter: Painter, field: FieldFrame, state: Sequence[Mud], poses: Poses) -> None:
        for patch in state:
            painter.add(_shapes_of_mud(patch))


@lru_cache(maxsize=256)
def _shapes_of_mud(patch: Mud) -> Shapes:
    painter, colour = Painter(), palette.shaded(palette.MUD, 0.85 + 0.6 * patch.speed)
    lobes, puddles = np.arange(int(patch.radius / 2)), np.arange(min(3 + int(patch.radius**2 / 300), 60))
    rng, angles = np.random.default_rng([round(each) for each in patch.at]), math.tau * lobes / max(len(lobes), 1)
    waves = np.sin(3 * angles + rng.uniform(0, 6)) + np.sin(5 * angles + rng.uniform(0, 6))
    size = np.minimum(rng.uniform(8, 15, len(lobes)), patch.radius / 2)
    rim = complex(*patch.at) + (patch.radius * (1 + 0.04 * waves) - 0.8 * size) * np.exp(1j * angles)
    painter.discs(rim.real, rim.imag, size, faded(colour, 0.7), blur=10)
    painter.discs(*patch.at, 0.88 * patch.radius, colour, blur=8)
    spread = np.sqrt(rng.random(len(puddles))) * np.exp(1j * rng.uniform(0, math.tau, len(puddles)))
    places, sizes = (
        complex(*patch.at) + 0.75 * patch.radius * spread,
        np.minimum(rng.uniform(1.5, 5, len(puddles)), patch.radius / 12),
    )
    painter.boxes(
        places.real,
        places.imag,
        2.6 * sizes,
        sizes,
        faded(_PUDDLE, 0.3),
        rng.normal(0, 0.3, len(puddles)),
        sizes,
        blur=3,
    )
    painter.boxes(places.real - sizes / 2, places.imag + sizes / 3, sizes, 0.3, faded(palette.WHITE, 0.2))
    return painter.take()


class CoverArt(RuleArt):
    layer = 2

    def draw_floor(self, painter: Painter, field: FieldFrame, state: CoverFrame, poses: Poses) -> None:
        for piece, health in zip(state.pieces, state.health[poses.copy].tolist(), strict=True):
            painter.add(_shapes_of_cover(piece, health / piece.health if isinstance(piece, Barricade) else 1))

    def draw_over_units(self, painter: Painter, field: FieldFrame, state: CoverFrame, poses: Poses) -> None:
        """Show a shield in front of each unit that is in cover."""
        bodies, units = field.scene.bodies, len(state.protection)
        rows = np.flatnonzero((bodies["alive"] & poses.on_show)[:units] & (state.protection > 0))
        if not len(rows):
            return
        enemies, x, y = field.scene.sights["enemy"][rows], poses.x[rows], poses.y[rows]
        toward = np.arctan2(poses.y[enemies] - y, poses.x[enemies] - x)
        painter.discs(x, y, bodies["radius"][rows] + 4, palette.SANDBAGS, ring=1.4, angle=toward, wedge=0.9)


@lru_cache(maxsize=512)
def _shapes_of_cover(piece: LowCover, health_share: float) -> Shapes:
    painter = Painter()
    if health_share > 0:
        painter.lines(*piece.start, *piece.to, piece.depth, faded(palette.BLACK, 0.07), blur=10)
    if isinstance(piece, Barricade):
        _draw_planks(painter, piece, health_share)
    else:
        x, y, half_length, angle = _segments(piece, _BAG_LENGTH)
        painter.boxes(x + 1, y - 1.5, half_length, HALF_THICKNESS, faded(palette.BLACK, 0.4), angle, 3)
        painter.boxes(x, y, half_length, HALF_THICKNESS, palette.SANDBAGS, angle, 3, relief=1)
    return painter.take()


def _segments(piece: LowCover, length: float) -> tuple[Floats, Floats, float, float]:
    """Cut a piece into parts of about a length. Return their centres, half of their length, and their angle."""
    span = complex(*piece.to) - complex(*piece.start)
    count = max(round(abs(span) / length), 1)
    x, y = np.linspace(piece.start, piece.to, 2 * count + 1)[1::2].T
    return x, y, max(abs(span) / count, length / 2) / 2, math.atan2(span.imag, span.real)


def _draw_planks(painter: Painter, piece: Barricade, share: float) -> None:
    """Draw a row of crossed planks. As the barricade wears down, more of them lie broken."""
    x, y, _, angle = _segments(piece, _PLANK_LENGTH)
    order = np.argsort(np.argsort(np.arange(len(x)) * _GOLDEN_ANGLE % math.tau))
    stands = order < share * len(x)
    painter.boxes(x[~stands], y[~stands], 3, 0.9, faded(palette.BARRICADE, 0.35), order[~stands] * 1.3)
    if share > 0:
        painter.lines(*piece.start, *piece.to, 1.2, faded(palette.BARRICADE, 0.8))
    for slant in (-0.9, 0.9):
        painter.boxes(x[stands], y[stands], 6.5, 1.3, palette.BARRICADE, angle + slant, relief=1)
