"""The senses that a new team has, unless its level says otherwise."""

import math
from typing import Any

from game.sim.geometry import (
    RAYS,
    UNRANKED,
    cast_wall_rays,
    clear_share,
    cost_of,
    enemy_places,
    in_frame,
    nearness,
    rank,
    seen_from,
    unit_of,
    write_bearing,
)
from game.sim.jit import kernel
from game.sim.senses.registry import bearing_inputs, sense
from game.sim.state import FAR_AWAY, NOBODY, POSE_AHEAD_X, POSE_AHEAD_Y, POSE_RANGE, Floats, Scene

RAY_LENGTH = 100.0
MAX_RAY_READING = 2.0
"""The reading of a ray that touches a wall. It must outweigh the pull of a target: at 1, mazes are learned later."""
_RAY_COUNT = len(RAYS)


@sense("Wall rays", "Five feelers that tell how close a wall, pillar or crate is.", (f"wall_{ray}" for ray in RAYS))
def wall_rays(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        cast_wall_rays(scene.barriers, scene.bodies[unit], readings[unit, column:], RAY_LENGTH)
        for ray in range(_RAY_COUNT):
            readings[unit, column + ray] *= MAX_RAY_READING


RADAR_SECTORS = {
    "ahead_left": (0, 45),
    "ahead_right": (-45, 0),
    "left": (45, 135),
    "right": (-135, -45),
    "behind_left": (135, 180),
    "behind_right": (-180, -135),
}
"""A radar's slices, in degrees to the left of the heading."""
_SECTOR_COUNT = len(RADAR_SECTORS)


@kernel
def _on_radar(body: Any, x: float, y: float) -> tuple[int, float]:
    """Return the sector that a point is in, and its squared distance."""
    ahead, left = seen_from(body, x, y)
    return 2 * (abs(left) > ahead) + 2 * (abs(left) < -ahead) + (left < 0), ahead**2 + left**2


@sense(
    "Enemy radar",
    "How near the nearest enemy is, in each of six directions.",
    (f"enemy_radar_{sector}" for sector in RADAR_SECTORS),
    needs="enemies",
)
def enemy_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, (xs, ys) = scene.bodies[unit], enemy_places(scene, unit)
        if not body["alive"]:
            continue
        # The sectors are six variables and not an array, so that the loop uses vector instructions.
        a = b = c = d = e = f = UNRANKED
        for index in range(len(xs)):
            sector, squared = _on_radar(body, xs[index], ys[index])
            own = rank(squared, 0) if xs[index] < FAR_AWAY else UNRANKED
            a, b = min(a, own if sector == 0 else UNRANKED), min(b, own if sector == 1 else UNRANKED)
            c, d = min(c, own if sector == 2 else UNRANKED), min(d, own if sector == 3 else UNRANKED)
            e, f = min(e, own if sector == 4 else UNRANKED), min(f, own if sector == 5 else UNRANKED)
        for sector, nearest in enumerate((a, b, c, d, e, f)):
            readings[unit, column + sector] = 0.0 if nearest == UNRANKED else nearness(math.sqrt(cost_of(nearest)))


@sense(
    "Flag radar",
    "How near the nearest flag is, in each of six directions.",
    (f"flag_radar_{sector}" for sector in RADAR_SECTORS),
    needs="flags",
)
def flag_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight, radar = scene.sights[unit], readings[unit, column:]
        for sector in range(_SECTOR_COUNT):
            radar[sector] = 0.0
        for flag in scene.flags[sight["flags_start"] : sight["flags_end"]]:
            sector, squared = _on_radar(scene.bodies[unit], flag["x"], flag["y"])
            radar[sector] = max(radar[sector], nearness(math.sqrt(squared)))


@sense("Enemy bearing", "Which way the nearest enemy is, and how near.", bearing_inputs("enemy"), needs="enemies")
def enemy_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        enemy = scene.bodies[unit if sight["enemy"] == NOBODY else sight["enemy"]]
        write_bearing(readings[unit, column:], scene.bodies[unit], enemy["x"], enemy["y"], sight["enemy_distance"])


@sense("Flag bearing", "Which way the nearest flag is, and how near.", bearing_inputs("flag"), needs="flags")
def flag_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        flag = scene.flags[sight["flag"]]
        write_bearing(readings[unit, column:], scene.bodies[unit], flag["x"], flag["y"], sight["flag_distance"])


@sense("On target", "Whether a shot fired now would hit.", ["on_target"], needs="enemies")
def on_target(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        readings[unit, column] = scene.sights[unit]["on_target"]


@sense(
    "Line of fire",
    "How squarely an enemy gun in range points at the robot, and to which side of it.",
    ["line_of_fire", "line_of_fire_side"],
    needs="enemies",
)
def line_of_fire(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight = scene.bodies[unit], scene.sights[unit]
        readings[unit, column] = readings[unit, column + 1] = 0.0
        if not body["alive"]:
            continue
        (xs, ys), straightest = enemy_places(scene, unit), UNRANKED
        start = sight["enemies_start"]
        ahead_xs, ahead_ys = scene.poses[POSE_AHEAD_X, start:], scene.poses[POSE_AHEAD_Y, start:]
        ranges = scene.poses[POSE_RANGE, start:]
        for index in range(len(xs)):
            ahead, left = in_frame(body["x"] - xs[index], body["y"] - ys[index], ahead_xs[index], ahead_ys[index])
            squared = ahead**2 + left**2
            is_threat = (squared < ranges[index] ** 2) & (ahead > 0)
            straightest = min(straightest, rank(left**2 / squared if is_threat else math.inf, index))
        threat = unit_of(straightest, start)
        if threat == NOBODY:
            continue
        gunner = scene.bodies[threat]
        if clear_share(scene.barriers, gunner["x"], gunner["y"], body["x"], body["y"]) == 1:
            ahead, left = seen_from(gunner, body["x"], body["y"])
            readings[unit, column] = (ahead**2 / (ahead**2 + left**2)) ** 2
            readings[unit, column + 1] = 2 * ahead * left / (ahead**2 + left**2)


@sense("Friends", "How far the middle of the team is to the left, and ahead.", ["friends_left", "friends_ahead"])
def friends(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    """Sense the team's centre as an offset. A bearing swings wildly inside a crowd, and slowed learning by a third."""
    for unit in range(first, end):
        sight = scene.sights[unit]
        ahead, left = seen_from(scene.bodies[unit], sight["friends_x"], sight["friends_y"])
        scale = 0.5 / (100.0 + sight["friends_distance"])
        readings[unit, column], readings[unit, column + 1] = left * scale, ahead * scale


@sense("Own health", "The share of its hit points that the robot has lost.", ["health_lost"], needs="enemies")
def own_health(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        arms = scene.arms[unit]
        readings[unit, column] = 1 - arms["health"] / arms["full_health"] if arms["full_health"] < math.inf else 0.0
