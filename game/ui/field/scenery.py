"""Drawing a world as it stands: markings on the floor, obstacles, flags and units."""

import math
from functools import partial

import numpy as np

from game.sim.classes import CLASSES
from game.sim.enemies import Enemy, Rover, Squad, Turret
from game.sim.frame import FieldFrame, GroupFrame
from game.sim.geometry import is_in_sight
from game.sim.physics import CRATE_ROUNDING
from game.sim.pieces import Roaming, Spawn
from game.sim.state import Floats, Ints, Records
from game.sim.task import Goal
from game.ui import palette
from game.ui.field import sprites
from game.ui.field.poses import Poses
from game.ui.field.rule_views import rule_view
from game.ui.graphics.ground import PLATE
from game.ui.graphics.painter import Painter
from game.ui.palette import faded

_SHADOW = faded(palette.BLACK, 0.4)


def draw_floor(painter: Painter, field: FieldFrame, goal: Goal | None, poses: Poses) -> None:
    width, height = field.layout.size
    xs, ys = np.arange(PLATE, width, PLATE), np.arange(PLATE, height, PLATE)
    painter.boxes(xs, height / 2, 0.5, height / 2, faded(palette.BLACK, 0.3))
    painter.boxes(np.full_like(ys, width / 2), ys, width / 2, 0.5, faded(palette.BLACK, 0.3))
    if len(xs) * len(ys) <= 150:
        rivet_x, rivet_y = (grid.ravel() for grid in np.meshgrid(xs, ys))
        painter.discs(rivet_x, rivet_y, 1.6, faded(palette.STEEL, 0.22))

    for name, state in sorted(field.rules.items(), key=lambda item: rule_view(item[0]).layer):
        rule_view(name).draw_floor(painter, field, state, poses)
    teams = field.teams if isinstance(field.layout.start[1], Spawn) else ()
    for group in (*teams, *field.enemies):
        _draw_markings(painter, group, palette.BLUE if group is field.teams[0] else palette.RED, poses)
    if field.layout.red_spawn and len(field.teams) == 1:
        _draw_pad(painter, field.layout.red_spawn, *field.layout.red_spawn.at, palette.RED)
    for piece in (*field.layout.flags, *(group.piece for group in (*field.teams, *field.enemies))):
        if isinstance(piece, Roaming) and piece.motion != "still":
            painter.dashed_circle(*piece.at, 7, 1.2, faded(palette.STEEL, 0.35))
    if goal and goal.reach == "flag":
        for x, y in field.scene.flags[: min(len(field.layout.flags), 12)].tolist():
            _draw_reach(painter, field, x, y, goal.within, palette.FLAG)
    elif goal and goal.reach:
        for row in [group.units[poses.copy] for group in field.enemies if not isinstance(group.piece, Squad)][:12]:
            _draw_reach(painter, field, poses.x[row], poses.y[row], goal.within, palette.RED)


def _draw_reach(painter: Painter, field: FieldFrame, x: float, y: float, within: float, colour: palette.Colour) -> None:
    """Draw the goal's circle. It is left out behind walls, where being inside it does not count."""
    in_sight = partial(is_in_sight, field.scene.barriers, float(x), float(y))
    painter.dashed_circle(x, y, within, 1.5, faded(colour, 0.55), in_sight)


def _draw_pad(painter: Painter, spawn: Spawn | Squad, x: float, y: float, colour: palette.Colour) -> None:
    radius = max(spawn.radius, 8)
    if isinstance(spawn, Spawn) and spawn.shape == "square":
        painter.boxes(x, y, radius, radius, faded(colour, 0.09))
        painter.boxes(x, y, radius, radius, faded(colour, 0.5), ring=1.2)
        return
    if not isinstance(spawn, Spawn) or spawn.shape != "ring":
        painter.discs(x, y, radius, faded(colour, 0.09))
    painter.dashed_circle(x, y, radius, 1.6, faded(colour, 0.6))


def _draw_markings(painter: Painter, group: GroupFrame, colour: palette.Colour, poses: Poses) -> None:
    match group.piece:
        case Spawn() | Squad() as spawn:
            _draw_pad(painter, spawn, *group.at, colour)
        case Rover() as rover:
            (x, y), (to_x, to_y) = rover.at, rover.orders()[:2]
            shares = np.linspace(0, 1, 2 + int(math.hypot(to_x - x, to_y - y) / 14))
            painter.discs(x + (to_x - x) * shares, y + (to_y - y) * shares, 1.2, faded(colour, 0.5))
        case Turret() as turret:
            half_arc, facing = math.radians(turret.arc / 2), turret.heading()
            painter.discs(*turret.at, turret.range, faded(colour, 0.08), angle=facing, wedge=half_arc)
            cone, heading = math.radians(turret.gun().cone / 2), poses.heading[group.units[poses.copy]]
            painter.discs(*turret.at, turret.range, faded(colour, 0.16), angle=heading, wedge=cone)
            angles = facing + np.linspace(-half_arc, half_arc, 2 + int(half_arc * min(turret.range, 400) / 7))
            xs, ys = turret.at[0] + turret.range * np.cos(angles), turret.at[1] + turret.range * np.sin(angles)
            painter.boxes(xs, ys, 0.7, 3.5, faded(colour, 0.5), angles)


def draw_obstacles(painter: Painter, field: FieldFrame, poses: Poses) -> None:
    """Draw walls and crates from the same barriers that robots sense and collide with."""
    (width, height), units = field.layout.size, len(field.scene.arms)
    walls = field.scene.barriers[4 : len(field.scene.barriers) - 4 * len(field.layout.crates)]
    if len(walls):
        x, y, radius = walls["x"], walls["y"], walls["radius"]
        to_x, to_y = x + walls["along_x"] * walls["length"], y + walls["along_y"] * walls["length"]
        painter.lines(x + 2, y - 3, to_x + 2, to_y - 3, radius + 1, _SHADOW, blur=5)
        painter.lines(x, y, to_x, to_y, radius, palette.STEEL)
        wide = radius > 4.5
        painter.lines(x[wide], y[wide], to_x[wide], to_y[wide], radius[wide] - 2.5, palette.STEEL_DARK)
        wide = radius > 12
        painter.lines(x[wide], y[wide], to_x[wide], to_y[wide], radius[wide] * 0.55, faded(palette.BLACK, 0.2), ring=2)
    if field.layout.crates:
        x, y, heading = poses.x[units:], poses.y[units:], poses.heading[units:]
        half, plank = field.scene.bodies["radius"][units:], np.multiply(palette.WOOD, (0.62, 0.62, 0.62, 1))
        painter.boxes(x + 2, y - 3, half, half, _SHADOW, heading, CRATE_ROUNDING, blur=5)
        painter.boxes(x, y, half, half, palette.WOOD, heading, CRATE_ROUNDING)
        painter.boxes(x, y, half * 0.76, half * 0.76, plank, heading)
        for diagonal in (-1, 1):
            painter.boxes(x, y, half * 1.1, half * 0.11, palette.WOOD, heading + diagonal * math.pi / 4)
    corners_x, corners_y = np.array([-2, width + 2, width + 2, -2]), np.array([-2, -2, height + 2, height + 2])
    painter.lines(corners_x, corners_y, np.roll(corners_x, 1), np.roll(corners_y, 1), 2, palette.STEEL_DARK)


def draw_flags(painter: Painter, field: FieldFrame) -> None:
    x, y = (field.scene.flags[name][: len(field.layout.flags)] for name in "xy")
    if field.layout.flags:
        painter.discs(x, y, 9, faded(palette.FLAG, 0.3), blur=14)
        painter.discs(x, y, 3.2, palette.WELL)
        painter.discs(x + 20, y + 19, 20, palette.FLAG, angle=math.pi, wedge=0.36)
        painter.lines(x, y, x, y + 26, 1.2, palette.TEXT)


def _draw_rams(painter: Painter, arms: Records, poses: Poses, rows: Ints) -> None:
    if len(rows):
        x, y, heading, offset = poses.x[rows], poses.y[rows], poses.heading[rows], arms["ram_offset"][rows]
        to_x, to_y, radius = x + offset * np.cos(heading), y + offset * np.sin(heading), arms["ram_radius"][rows]
        painter.lines(x, y, to_x, to_y, radius / 2.5, palette.STEEL)
        painter.boxes(to_x, to_y, radius, 1.7 * radius, palette.ACCENT, heading, radius)


def draw_units(painter: Painter, field: FieldFrame, poses: Poses, blue_tints: Floats | None, wrecks_stay: bool) -> None:
    bodies, arms = field.scene.bodies[: len(field.scene.arms)], field.scene.arms
    alive = bodies["alive"] & poses.on_show[: len(bodies)]
    tints = np.tile(palette.RED, (len(bodies), 1))
    tints[: field.blue_robots] = palette.BLUE if blue_tints is None else blue_tints
    tints[field.allies] = palette.ALLY
    tints[bodies["stunned"] > 0] = palette.WHITE

    def draw_sprite(sprite: sprites.Sprite, rows: np.ndarray) -> None:
        if len(rows):
            places = poses.x[rows], poses.y[rows], poses.heading[rows]
            sprites.draw(painter, sprite, *places, bodies["radius"][rows], tints[rows])

    if wrecks_stay:
        draw_sprite(sprites.WRECK, np.flatnonzero(~alive))
    _draw_rams(painter, arms, poses, np.flatnonzero(alive & (arms["ram_damage"] > 0)))
    rows_by_sprite: dict[sprites.Sprite, list[int]] = {}
    is_robot, is_blue = alive.copy(), np.arange(len(alive)) < field.allies.stop
    for group in field.enemies:
        if isinstance(group.piece, Enemy) and not isinstance(group.piece, Squad):
            rows_by_sprite.setdefault(sprites.of_enemy(group.piece.kind), []).extend(group.units)
            is_robot[group.units] = False
    for sprite, rows in rows_by_sprite.items():
        draw_sprite(sprite, np.array(rows, int)[alive[rows]])
    for index in np.unique(arms["robot_class"]).tolist():
        for blue in (True, False):
            own = np.flatnonzero(is_robot & (is_blue == blue) & (arms["robot_class"] == index))
            draw_sprite(sprites.of_robot(field.layout.robot, blue, list(CLASSES)[index]), own)
    if len(signalling := np.flatnonzero(alive & arms["signalling"])):
        painter.discs(poses.x[signalling], poses.y[signalling], 2.2, palette.FLAG, blur=3)

    for name, state in field.rules.items():
        rule_view(name).draw_over_units(painter, field, state, poses)
    hurt = np.flatnonzero(alive & (arms["health"] < arms["full_health"]))
    if len(hurt):
        radius, share = bodies["radius"][hurt], arms["health"][hurt] / arms["full_health"][hurt]
        x, y = poses.x[hurt], poses.y[hurt] + radius + 3.5
        painter.boxes(x, y, radius + 0.4, 1.1, faded(palette.WELL, 0.8))
        painter.boxes(x - radius * (1 - share), y, radius * share, 0.7, palette.GOOD)
