"""The senses of OpenNERO in 2011, for teams that were trained there. Their inputs are in its networks' order."""

import math
from typing import Any

from game.sim.geometry import RAYS, cast_wall_rays, enemy_places, seen_from
from game.sim.jit import kernel
from game.sim.senses.registry import sense
from game.sim.state import FAR_AWAY, Floats, Scene

_RAY_COUNT = len(RAYS)
CLASSIC_RAY_LENGTH = 50.0
CLASSIC_SECTORS = {
    "left": (12, 90),
    "ahead_left": (-3, 18),
    "ahead_right": (-18, 3),
    "right": (-90, -12),
    "behind": (87, 273),
}
_TAN_3, _TAN_12, _TAN_18 = (math.tan(math.radians(angle)) for angle in (3, 12, 18))
_TAN_2 = math.tan(math.radians(2))
_FULL_STRENGTH = 2.0**44
"""A radar adds up integers, because a loop may not add floats with vector instructions."""


@sense("2011 wall rays", "The share of five short feelers that is clear.", (f"classic_clear_{ray}" for ray in RAYS))
def classic_wall_rays(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        rays = readings[unit, column:]
        cast_wall_rays(scene.barriers, scene.bodies[unit], rays, CLASSIC_RAY_LENGTH)
        for ray in range(_RAY_COUNT):
            rays[ray] = 1 - rays[ray]


@kernel
def _classic_radar(radar: Floats, body: Any, xs: Floats, ys: Floats) -> None:
    left_sum = ahead_left = ahead_right = right_sum = behind = 0
    for index in range(len(xs) if body["alive"] else 0):
        ahead, left = seen_from(body, xs[index], ys[index])
        squared = ahead**2 + left**2
        strength = int(_FULL_STRENGTH * 30 / math.sqrt(max(squared, 30**2))) if squared <= 300**2 else 0
        left_sum += strength if (ahead >= 0) & (left >= _TAN_12 * ahead) else 0
        ahead_left += strength if (left >= -_TAN_3 * ahead) & (left <= _TAN_18 * ahead) else 0
        ahead_right += strength if (left >= -_TAN_18 * ahead) & (left <= _TAN_3 * ahead) else 0
        right_sum += strength if (ahead >= 0) & (left <= -_TAN_12 * ahead) else 0
        behind += strength if ahead <= _TAN_3 * abs(left) else 0
    for sector, total in enumerate((left_sum, ahead_left, ahead_right, right_sum, behind)):
        radar[sector] = min(total / _FULL_STRENGTH, 1.0)


@sense(
    "2011 flag radar",
    "How many flags are how near, in five overlapping directions.",
    (f"classic_flags_{sector}" for sector in CLASSIC_SECTORS),
    needs="flags",
)
def classic_flag_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        flags = scene.flags[scene.sights[unit]["flags_start"] : scene.sights[unit]["flags_end"]]
        _classic_radar(readings[unit, column:], scene.bodies[unit], flags["x"], flags["y"])


@sense(
    "2011 enemy radar",
    "How many enemies are how near, in five overlapping directions.",
    (f"classic_enemies_{sector}" for sector in CLASSIC_SECTORS),
    needs="enemies",
)
def classic_enemy_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        xs, ys = enemy_places(scene, unit)
        _classic_radar(readings[unit, column:], scene.bodies[unit], xs, ys)


@sense(
    "2011 friends",
    "The distance and bearing of the team's centre, when it is within 15 units.",
    ["classic_friends_distance", "classic_friends_bearing"],
)
def classic_friends(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        ahead, left = seen_from(scene.bodies[unit], sight["team_x"], sight["team_y"])
        readings[unit, column] = readings[unit, column + 1] = 0.0
        if ahead**2 + left**2 <= 15**2:
            readings[unit, column] = math.sqrt(ahead**2 + left**2) / 15
            readings[unit, column + 1] = math.atan2(left, ahead) / math.tau + 0.5


@sense(
    "2011 on target", "Whether any enemy is within 2 degrees of the heading.", ["classic_on_target"], needs="enemies"
)
def classic_on_target(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, (xs, ys), found = scene.bodies[unit], enemy_places(scene, unit), False
        for index in range(len(xs) if body["alive"] else 0):
            ahead, left = seen_from(body, xs[index], ys[index])
            found |= (xs[index] < FAR_AWAY) & (abs(left) < _TAN_2 * ahead)
        readings[unit, column] = found
