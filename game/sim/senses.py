"""What robots sense. Senses are egocentric and report the world; none works out what to do about it.

To add one, write a kernel that fills its columns of `readings`, and name it with `@sense`.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from game.sim.geometry import clear_share, is_within, nearness, ray_to_barrier, seen_from
from game.sim.jit import kernel
from game.sim.state import NOBODY, Floats, Scene

Reader = Callable[[Scene, Floats, int], None]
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
        SENSES[read.__name__] = Sense(title, description, tuple(inputs), needs, kernel(read), first_column)
        return SENSES[read.__name__].read

    return register


def inputs_of(senses: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for sense_name in senses for name in SENSES[sense_name].inputs)


RAY_LENGTH = 100.0
RAYS = {"left": 90, "ahead_left": 45, "ahead": 0, "ahead_right": -45, "right": -90}
"""In degrees to the left of the heading."""
_RAY_DIRECTIONS = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in RAYS.values())


@sense("Wall rays", "Five feelers that tell how close a wall, pillar or crate is.", (f"wall_{ray}" for ray in RAYS))
def wall_rays(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        body = scene.bodies[unit]
        for ray in range(len(_RAY_DIRECTIONS)):
            readings[unit, column + ray] = 0.0
        if not body["alive"]:
            continue
        for barrier in scene.barriers:
            if is_within(barrier, body["x"], body["y"], RAY_LENGTH):
                for ray, (ahead, left) in enumerate(_RAY_DIRECTIONS):
                    ray_x = ahead * body["ahead_x"] - left * body["ahead_y"]
                    ray_y = ahead * body["ahead_y"] + left * body["ahead_x"]
                    distance = ray_to_barrier(barrier, body["x"], body["y"], ray_x, ray_y)
                    readings[unit, column + ray] = max(readings[unit, column + ray], 1 - distance / RAY_LENGTH)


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
def enemy_radar(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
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
def flag_radar(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        radar = readings[unit, column:]
        _reset_radar(radar)
        for flag in scene.flags:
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
def enemy_bearing(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        sight = scene.sights[unit]
        enemy = scene.bodies[unit if sight["enemy"] == NOBODY else sight["enemy"]]
        _take_bearing(readings[unit, column:], scene.bodies[unit], enemy["x"], enemy["y"], sight["enemy_distance"])


@sense("Flag bearing", "Which way the nearest flag is, and how near.", _bearing_inputs("flag"), needs="flags")
def flag_bearing(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        sight = scene.sights[unit]
        flag = scene.flags[sight["flag"]]
        _take_bearing(readings[unit, column:], scene.bodies[unit], flag["x"], flag["y"], sight["flag_distance"])


@sense("On target", "Whether a shot fired now would hit.", ["on_target"], needs="enemies")
def on_target(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        readings[unit, column] = scene.sights[unit]["on_target"]


@sense(
    "Line of fire",
    "How squarely an enemy gun in range points at the robot, and to which side of it.",
    ["line_of_fire", "line_of_fire_side"],
    needs="enemies",
)
def line_of_fire(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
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
def friends(scene: Scene, readings: Floats, column: int) -> None:
    """An offset, which fades inside the crowd. A bearing swings wildly there, and slowed learning by a third."""
    for unit in range(len(readings)):
        sight = scene.sights[unit]
        ahead, left = seen_from(scene.bodies[unit], sight["friends_x"], sight["friends_y"])
        scale = 0.5 / (100.0 + sight["friends_distance"])
        readings[unit, column], readings[unit, column + 1] = left * scale, ahead * scale


@sense("Own health", "The share of its hit points that the robot has lost.", ["health_lost"], needs="enemies")
def own_health(scene: Scene, readings: Floats, column: int) -> None:
    for unit in range(len(readings)):
        arms = scene.arms[unit]
        readings[unit, column] = 1 - arms["health"] / arms["full_health"] if arms["full_health"] < math.inf else 0.0


INPUTS = inputs_of(SENSES)
"""The columns of `readings`."""
