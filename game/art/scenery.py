"""Drawing what stands on a field: markings on the floor, obstacles and flags."""

import math
from functools import lru_cache, partial

import numpy as np

from game.art import palette, walls
from game.art.emblems import Livery, draw_emblem
from game.art.painter import Painter, Shapes
from game.art.palette import faded
from game.art.poses import Poses
from game.art.rule_arts import rule_art
from game.art.terrains import TERRAINS
from game.sim.definition import Point
from game.sim.enemies import Enemy, Rover, Squad, Turret
from game.sim.frame import FieldFrame
from game.sim.geometry import is_in_sight
from game.sim.physics import CRATE_ROUNDING
from game.sim.pieces import Roaming, Spawn
from game.sim.state import BARRIER, TICK
from game.sim.task import Goal

_MOST_TARGETS_MARKED = 12


def targets_of(field: FieldFrame, goal: Goal | None, poses: Poses) -> list[Point]:
    """Return the places that a goal wants robots to reach."""
    if goal and goal.reach == "enemy":
        rows = [group.units[poses.copy] for group in field.enemies if not isinstance(group.piece, Squad)]
        return [(poses.x[row], poses.y[row]) for row in rows[:_MOST_TARGETS_MARKED]]
    return field.scene.flags[: min(len(field.layout.flags), _MOST_TARGETS_MARKED)].tolist()


def draw_floor(painter: Painter, field: FieldFrame, poses: Poses, liveries: tuple[Livery, Livery]) -> None:
    for name, state in sorted(field.rules.items(), key=lambda item: rule_art(item[0]).layer):
        rule_art(name).draw_floor(painter, field, state, poses)
    teams, layout = field.teams if isinstance(field.layout.start[1], Spawn) else (), field.layout
    for group, livery in zip(teams, liveries, strict=False):
        painter.add(_markings_of(group.piece, group.at, livery))
    for group in field.enemies:
        painter.add(_markings_of(group.piece, group.at, Livery.of_enemy()))
    if layout.red_spawn and len(field.teams) == 1:
        painter.add(_markings_of(layout.red_spawn, layout.red_spawn.at, Livery.of_enemy()))
    for piece in (*layout.flags, *(group.piece for group in (*field.teams, *field.enemies))):
        if isinstance(piece, Roaming) and piece.motion != "still":
            painter.dashed_circle(*piece.at, 7, 1.2, faded(TERRAINS[layout.terrain].ink, 0.35))


@lru_cache(maxsize=32)
def _reach_round(x: float, y: float, within: float, barriers: bytes, terrain: str) -> Shapes:
    """Return the goal's circle. It is left out behind walls, where being inside it does not count."""
    painter, in_sight = Painter(), partial(is_in_sight, np.frombuffer(barriers, BARRIER).copy(), x, y)
    painter.dashed_circle(x, y, within, 1.5, faded(TERRAINS[terrain].ink, 0.55), in_sight)
    return painter.take()


def _draw_pad(painter: Painter, spawn: Spawn | Squad, x: float, y: float, colour: palette.Colour) -> None:
    radius = max(spawn.radius, 8)
    if isinstance(spawn, Spawn) and spawn.shape == "square":
        painter.boxes(x, y, radius, radius, faded(colour, 0.5), ring=1.2)
        return
    painter.dashed_circle(x, y, radius, 2, faded(colour, 0.7))


@lru_cache(maxsize=256)
def _markings_of(piece: Spawn | Enemy, at: Point, livery: Livery) -> Shapes:
    painter, colour = Painter(), livery.hull
    match piece:
        case Spawn() | Squad() as spawn:
            _draw_pad(painter, spawn, *at, colour)
            if livery.emblem:
                draw_emblem(painter, livery.emblem, *at, min(0.8 * spawn.radius, 60), faded(colour, 0.16))
        case Rover() as rover:
            (x, y), (to_x, to_y) = rover.at, rover.orders()[:2]
            shares = np.linspace(0, 1, 2 + int(math.hypot(to_x - x, to_y - y) / 14))
            painter.discs(x + (to_x - x) * shares, y + (to_y - y) * shares, 1.2, faded(colour, 0.5))
        case Turret() as turret:
            half_arc, facing = math.radians(turret.arc / 2), turret.heading()
            painter.discs(*turret.at, turret.range, faded(colour, 0.08), angle=facing, wedge=half_arc)
            angles = facing + np.linspace(-half_arc, half_arc, 2 + int(half_arc * min(turret.range, 400) / 7))
            xs, ys = turret.at[0] + turret.range * np.cos(angles), turret.at[1] + turret.range * np.sin(angles)
            painter.boxes(xs, ys, 0.7, 3.5, faded(colour, 0.5), angles)
    return painter.take()


def draw_moving_marks(painter: Painter, field: FieldFrame, goal: Goal | None, poses: Poses) -> None:
    """Draw what lies flat but seldom rests. The window keeps its picture of the floor while that stays the same."""
    for group in field.enemies:
        if isinstance(turret := group.piece, Turret):
            cone, heading = math.radians(turret.gun().cone / 2), poses.heading[group.units[poses.copy]]
            painter.discs(*turret.at, turret.range, faded(palette.RED, 0.16), angle=heading, wedge=cone)
    if goal and goal.reach:
        for x, y in targets_of(field, goal, poses):
            painter.add(
                _reach_round(float(x), float(y), goal.within, field.scene.barriers.tobytes(), field.layout.terrain)
            )


def draw_obstacles(painter: Painter, field: FieldFrame, poses: Poses) -> None:
    """Draw walls and crates from the same barriers that robots sense and collide with."""
    layout, units, terrain = field.layout, len(field.scene.arms), TERRAINS[field.layout.terrain]
    fixed = field.scene.barriers[4 : len(field.scene.barriers) - 4 * len(layout.crates)]
    painter.add(_wall_shapes(fixed.tobytes(), layout.size, layout.terrain))
    if layout.crates:
        x, y, heading = poses.x[units:], poses.y[units:], poses.heading[units:]
        half = field.scene.bodies["radius"][units:]
        painter.boxes(
            x + terrain.sun[0], y + terrain.sun[1], half, half, terrain.shadow, heading, CRATE_ROUNDING, blur=3
        )
        painter.boxes(x, y, half, half, palette.WOOD, heading, CRATE_ROUNDING, relief=1)
        painter.boxes(x, y, half * 0.76, half * 0.76, palette.shaded(palette.WOOD, 0.62), heading)
        for diagonal in (-1, 1):
            painter.boxes(x, y, half * 1.1, half * 0.13, palette.WOOD, heading + diagonal * math.pi / 4, relief=0.6)


@lru_cache(maxsize=16)
def _wall_shapes(barriers: bytes, size: Point, terrain_name: str) -> Shapes:
    painter, terrain, fixed, (width, height) = Painter(), TERRAINS[terrain_name], np.frombuffer(barriers, BARRIER), size
    x, y = np.array([-3, width + 3, width + 3, -3]), np.array([-3, -3, height + 3, height + 3])
    dx, dy = np.multiply(terrain.sun, 0.6)
    painter.lines(x + dx, y + dy, np.roll(x, 1) + dx, np.roll(y, 1) + dy, 3, terrain.shadow)
    walls.draw_capsules(painter, fixed, fixed["radius"], terrain.shadow, complex(*terrain.sun), blur=3)
    painter.lines(x, y, np.roll(x, 1), np.roll(y, 1), 3, terrain.border, relief=1)
    terrain.draw_walls(painter, fixed)
    return painter.take()


def draw_flags(painter: Painter, field: FieldFrame, blend: float) -> None:
    if not field.layout.flags:
        return
    x, y = (field.scene.flags[name][: len(field.layout.flags)] for name in "xy")
    terrain, flutter = TERRAINS[field.layout.terrain], 0.12 * np.sin(5 * (field.ticks + blend) * TICK + x)
    painter.lines(x, y, x + 3 * terrain.sun[0], y + 2 * terrain.sun[1], 1, terrain.shadow)
    painter.discs(x, y, 4, palette.STEEL_DARK, relief=1)
    tips = x + 1j * (y + 19) + 21 * np.exp(1j * flutter)
    painter.discs(tips.real, tips.imag, 21, palette.FLAG, angle=math.pi + flutter, wedge=0.36, relief=1)
    painter.lines(x, y, x, y + 27, 1.4, palette.TEXT, relief=1)
