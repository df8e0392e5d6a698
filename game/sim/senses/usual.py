"""The senses that a new team has, unless its level says otherwise."""

import math
from typing import Any

from game.sim.geometry import RAYS, cast_wall_rays, clear_share, nearness, seen_from
from game.sim.jit import kernel
from game.sim.senses.registry import sense
from game.sim.state import NOBODY, Floats, Scene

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
def _reset_radar(radar: Floats) -> None:
    for sector in range(_SECTOR_COUNT):
        radar[sector] = math.inf


@kernel
def _add_to_radar(radar: Floats, body: Any, x: float, y: float) -> None:
    """Keep the least squared distance in each sector."""
    ahead, left = seen_from(body, x, y)
    sector = 2 * (abs(left) > ahead) + 2 * (abs(left) < -ahead) + (left < 0)
    radar[sector] = min(radar[sector], ahead**2 + left**2)


@kernel
def _finish_radar(radar: Floats) -> None:
    for sector in range(_SECTOR_COUNT):
        radar[sector] = nearness(math.sqrt(radar[sector])) if radar[sector] < math.inf else 0.0


@sense(
    "Enemy radar",
    "How near the nearest enemy is, in each of six directions.",
    (f"enemy_radar_{sector}" for sector in RADAR_SECTORS),
    needs="enemies",
)
def enemy_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight, radar = scene.bodies[unit], scene.sights[unit], readings[unit, column:]
        if body["alive"]:
            _reset_radar(radar)
            for enemy in scene.bodies[sight["enemies_start"] : sight["enemies_end"]]:
                if enemy["alive"]:
                    _add_to_radar(radar, body, enemy["x"], enemy["y"])
            _finish_radar(radar)


@sense(
    "Flag radar",
    "How near the nearest flag is, in each of six directions.",
    (f"flag_radar_{sector}" for sector in RADAR_SECTORS),
    needs="flags",
)
def flag_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight, radar = scene.sights[unit], readings[unit, column:]
        _reset_radar(radar)
        for flag in scene.flags[sight["flags_start"] : sight["flags_end"]]:
            _add_to_radar(radar, scene.bodies[unit], flag["x"], flag["y"])
        _finish_radar(radar)


def _bearing_inputs(target: str) -> tuple[str, ...]:
    return f"{target}_bearing_sin", f"{target}_bearing_cos", f"{target}_nearness"


@kernel
def _write_bearing(inputs: Floats, body: Any, x: float, y: float, distance: float) -> None:
    ahead, left = seen_from(body, x, y)
    scale = 1 / distance if distance > 1e-9 and body["alive"] else 0.0
    inputs[0], inputs[1], inputs[2] = left * scale, ahead * scale, nearness(distance)


@sense("Enemy bearing", "Which way the nearest enemy is, and how near.", _bearing_inputs("enemy"), needs="enemies")
def enemy_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        enemy = scene.bodies[unit if sight["enemy"] == NOBODY else sight["enemy"]]
        _write_bearing(readings[unit, column:], scene.bodies[unit], enemy["x"], enemy["y"], sight["enemy_distance"])


@sense("Flag bearing", "Which way the nearest flag is, and how near.", _bearing_inputs("flag"), needs="flags")
def flag_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        flag = scene.flags[sight["flag"]]
        _write_bearing(readings[unit, column:], scene.bodies[unit], flag["x"], flag["y"], sight["flag_distance"])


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
        threat, threat_cos_squared = NOBODY, 0.0
        for other in range(sight["enemies_start"], sight["enemies_end"]):
            ahead, left = seen_from(scene.bodies[other], body["x"], body["y"])
            squared = ahead**2 + left**2
            in_range = scene.bodies[other]["alive"] & (squared < scene.arms[other]["range"] ** 2)
            if in_range & (ahead * abs(ahead) > threat_cos_squared * squared):
                threat, threat_cos_squared = other, ahead**2 / squared
        if threat == NOBODY:
            continue
        gunner = scene.bodies[threat]
        if clear_share(scene.barriers, gunner["x"], gunner["y"], body["x"], body["y"]) == 1:
            ahead, left = seen_from(gunner, body["x"], body["y"])
            readings[unit, column] = threat_cos_squared**2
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
