"""What robots sense. Senses are egocentric and report the world; none works out what to do about it.

To add one, write a kernel that fills its columns of `readings` for the units from `first` to `end`,
and name it with `@sense`.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from game.sim.geometry import clear_share, is_within, nearness, ray_to_barrier, seen_from
from game.sim.jit import kernel, stage
from game.sim.state import NOBODY, Floats, Records, Scene
from neat.mirror import Mirror

Reader = Callable[[Scene, Floats, int, int, int], None]
Need = Literal["flags", "enemies"] | None
"""What must be on the field for there to be anything to measure."""


@dataclass(frozen=True)
class Sense:
    title: str
    description: str
    inputs: tuple[str, ...]
    needs: Need
    read: Reader
    first_column: int


SENSES: dict[str, Sense] = {}


def sense(title: str, description: str, inputs: Iterable[str], needs: Need = None) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        first_column = sum(len(earlier.inputs) for earlier in SENSES.values())
        SENSES[read.__name__] = Sense(title, description, tuple(inputs), needs, stage(read), first_column)
        return SENSES[read.__name__].read

    return register


def inputs_of(senses: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for sense_name in senses for name in SENSES[sense_name].inputs)


RAY_LENGTH = 100.0
TOUCHING_A_WALL = 2.0
"""What a ray reads then. A wall has to outweigh the pull of a target, and at 1 mazes take longer to learn."""
RAYS = {"left": 90, "ahead_left": 45, "ahead": 0, "ahead_right": -45, "right": -90}
"""In degrees to the left of the heading."""
_RAY_DIRECTIONS = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in RAYS.values())


@kernel
def _feel(scene: Scene, body: Any, rays: Floats, length: float) -> None:
    """For each ray, the share of its length that a barrier cuts off."""
    for ray in range(len(_RAY_DIRECTIONS)):
        rays[ray] = 0.0
    if not body["alive"]:
        return
    for barrier in scene.barriers:
        if is_within(barrier, body["x"], body["y"], length):
            for ray, (ahead, left) in enumerate(_RAY_DIRECTIONS):
                ray_x = ahead * body["ahead_x"] - left * body["ahead_y"]
                ray_y = ahead * body["ahead_y"] + left * body["ahead_x"]
                rays[ray] = max(rays[ray], 1 - ray_to_barrier(barrier, body["x"], body["y"], ray_x, ray_y) / length)


@sense("Wall rays", "Five feelers that tell how close a wall, pillar or crate is.", (f"wall_{ray}" for ray in RAYS))
def wall_rays(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        _feel(scene, scene.bodies[unit], readings[unit, column:], RAY_LENGTH)
        for ray in range(len(_RAY_DIRECTIONS)):
            readings[unit, column + ray] *= TOUCHING_A_WALL


SECTORS = {
    "ahead_left": (0, 45),
    "ahead_right": (-45, 0),
    "left": (45, 135),
    "right": (-135, -45),
    "behind_left": (135, 180),
    "behind_right": (-180, -135),
}
"""A radar's slices, in degrees to the left of the heading."""
_SECTOR_COUNT = len(SECTORS)


@kernel
def _reset_radar(radar: Floats) -> None:
    for sector in range(_SECTOR_COUNT):
        radar[sector] = math.inf


@kernel
def _blip(radar: Floats, body: Any, x: float, y: float) -> None:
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
    (f"enemy_radar_{sector}" for sector in SECTORS),
    needs="enemies",
)
def enemy_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight, radar = scene.bodies[unit], scene.sights[unit], readings[unit, column:]
        if body["alive"]:
            _reset_radar(radar)
            for enemy in scene.bodies[sight["enemies_start"] : sight["enemies_end"]]:
                if enemy["alive"]:
                    _blip(radar, body, enemy["x"], enemy["y"])
            _finish_radar(radar)


@sense(
    "Flag radar",
    "How near the nearest flag is, in each of six directions.",
    (f"flag_radar_{sector}" for sector in SECTORS),
    needs="flags",
)
def flag_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight, radar = scene.sights[unit], readings[unit, column:]
        _reset_radar(radar)
        for flag in scene.flags[sight["flags_start"] : sight["flags_end"]]:
            _blip(radar, scene.bodies[unit], flag["x"], flag["y"])
        _finish_radar(radar)


def _bearing_inputs(target: str) -> tuple[str, ...]:
    return f"{target}_bearing_sin", f"{target}_bearing_cos", f"{target}_nearness"


@kernel
def _take_bearing(compass: Floats, body: Any, x: float, y: float, distance: float) -> None:
    ahead, left = seen_from(body, x, y)
    scale = 1 / distance if distance > 1e-9 and body["alive"] else 0.0
    compass[0], compass[1], compass[2] = left * scale, ahead * scale, nearness(distance)


@sense("Enemy bearing", "Which way the nearest enemy is, and how near.", _bearing_inputs("enemy"), needs="enemies")
def enemy_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        enemy = scene.bodies[unit if sight["enemy"] == NOBODY else sight["enemy"]]
        _take_bearing(readings[unit, column:], scene.bodies[unit], enemy["x"], enemy["y"], sight["enemy_distance"])


@sense("Flag bearing", "Which way the nearest flag is, and how near.", _bearing_inputs("flag"), needs="flags")
def flag_bearing(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        sight = scene.sights[unit]
        flag = scene.flags[sight["flag"]]
        _take_bearing(readings[unit, column:], scene.bodies[unit], flag["x"], flag["y"], sight["flag_distance"])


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
    """An offset, which fades inside the crowd. A bearing swings wildly there, and slowed learning by a third."""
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


USUAL_SENSES = tuple(SENSES)
"""What a new team has. The senses that follow are those of OpenNERO in 2011, for teams that were trained there."""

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


@sense("2011 wall rays", "The share of five short feelers that is clear.", (f"classic_clear_{ray}" for ray in RAYS))
def classic_wall_rays(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        rays = readings[unit, column:]
        _feel(scene, scene.bodies[unit], rays, CLASSIC_RAY_LENGTH)
        for ray in range(len(_RAY_DIRECTIONS)):
            rays[ray] = 1 - rays[ray]


@kernel
def _classic_radar(radar: Floats, body: Any, targets: Records, present: Records) -> None:
    left_sum = ahead_left = ahead_right = right_sum = behind = 0.0
    for index in range(len(targets) if body["alive"] else 0):
        ahead, left = seen_from(body, targets[index]["x"], targets[index]["y"])
        squared = ahead**2 + left**2
        strength = (
            30 / math.sqrt(squared + 1e-12) * ((squared <= 300**2) & (len(present) == 0 or present[index]["alive"]))
        )
        left_sum += strength * ((ahead >= 0) & (left >= _TAN_12 * ahead))
        ahead_left += strength * ((left >= -_TAN_3 * ahead) & (left <= _TAN_18 * ahead))
        ahead_right += strength * ((left >= -_TAN_18 * ahead) & (left <= _TAN_3 * ahead))
        right_sum += strength * ((ahead >= 0) & (left <= -_TAN_12 * ahead))
        behind += strength * (ahead <= _TAN_3 * abs(left))
    for sector, total in enumerate((left_sum, ahead_left, ahead_right, right_sum, behind)):
        radar[sector] = min(total, 1.0)


@sense(
    "2011 flag radar",
    "How many flags are how near, in five overlapping directions.",
    (f"classic_flags_{sector}" for sector in CLASSIC_SECTORS),
    needs="flags",
)
def classic_flag_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        flags = scene.flags[scene.sights[unit]["flags_start"] : scene.sights[unit]["flags_end"]]
        _classic_radar(readings[unit, column:], scene.bodies[unit], flags, scene.bodies[:0])


@sense(
    "2011 enemy radar",
    "How many enemies are how near, in five overlapping directions.",
    (f"classic_enemies_{sector}" for sector in CLASSIC_SECTORS),
    needs="enemies",
)
def classic_enemy_radar(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        enemies = scene.bodies[scene.sights[unit]["enemies_start"] : scene.sights[unit]["enemies_end"]]
        _classic_radar(readings[unit, column:], scene.bodies[unit], enemies, enemies)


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
        body, sight, found = scene.bodies[unit], scene.sights[unit], False
        for enemy in scene.bodies[sight["enemies_start"] : sight["enemies_end"] if body["alive"] else 0]:
            ahead, left = seen_from(body, enemy["x"], enemy["y"])
            found |= enemy["alive"] & (abs(left) < _TAN_2 * ahead)
        readings[unit, column] = found


CLASSIC_SENSES = tuple(SENSES)[len(USUAL_SENSES) :]
"""Their inputs are in the order of an OpenNERO network's."""

INPUTS = inputs_of(SENSES)
"""The columns of `readings`."""

MIRROR = Mirror(
    swapped={name: other for name in INPUTS if "left" in name and (other := name.replace("left", "right")) in INPUTS},
    negated=["turn", "friends_left", *(name for name in INPUTS if name.endswith(("_sin", "_side")))],
)
