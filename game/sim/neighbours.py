"""Finding each unit's nearest enemy, flag and friends once a tick, for senses, scripts, guns and scores."""

import math

from game.sim.geometry import clear_share, seen_from
from game.sim.jit import kernel, stage
from game.sim.state import NOBODY, Scene

_EDGE_OF_CONE = math.radians(40)


@stage
def find_neighbours(scene: Scene) -> None:
    first = 0
    while first < len(scene.sights):
        end = scene.sights[first]["friends_end"]
        _find_friends(scene, first, end)
        first = end
    for unit in range(len(scene.sights)):
        if scene.bodies[unit]["alive"]:
            _find_enemies(scene, unit)
            _find_flag(scene, unit)


@kernel
def _find_friends(scene: Scene, first: int, end: int) -> None:
    total_x, total_y, alive = 0.0, 0.0, 0
    for body in scene.bodies[first:end]:
        if body["alive"]:
            total_x, total_y, alive = total_x + body["x"], total_y + body["y"], alive + 1
    for unit in range(first, end):
        body, sight = scene.bodies[unit], scene.sights[unit]
        sight["team_x"], sight["team_y"] = total_x / max(alive, 1), total_y / max(alive, 1)
        sight["friends_distance"] = math.inf
        if alive > 1:
            x, y = (total_x - body["x"]) / (alive - 1), (total_y - body["y"]) / (alive - 1)
            sight["friends_x"], sight["friends_y"] = x, y
            sight["friends_distance"] = math.sqrt((x - body["x"]) ** 2 + (y - body["y"]) ** 2)


@kernel
def _find_enemies(scene: Scene, unit: int) -> None:
    body, arms, sight = scene.bodies[unit], scene.arms[unit], scene.sights[unit]
    nearest, nearest_squared = NOBODY, math.inf
    aim, aim_cost, cone_cos_squared, range_squared = NOBODY, math.inf, arms["cone_cos"] ** 2, arms["range"] ** 2
    for other in range(sight["enemies_start"], sight["enemies_end"]):
        enemy = scene.bodies[other]
        if not enemy["alive"]:
            continue
        ahead, left = seen_from(body, enemy["x"], enemy["y"])
        squared = ahead**2 + left**2
        if squared < nearest_squared:
            nearest, nearest_squared = other, squared
        if (squared <= range_squared) & (ahead * abs(ahead) > cone_cos_squared * squared):
            cost = left**2 / squared
            if arms["aims_at_nearest"]:  # an enemy at the cone's edge counts as about a third further off
                cost = squared / math.cos(_EDGE_OF_CONE * math.sqrt(cost / (1 - cone_cos_squared))) ** 2
            if cost < aim_cost:
                aim, aim_cost = other, cost
    sight["enemy"], sight["enemy_distance"], sight["aim"] = nearest, math.sqrt(nearest_squared), aim
    target = scene.bodies[aim]
    sight["on_target"] = (
        aim != NOBODY and clear_share(scene.barriers, body["x"], body["y"], target["x"], target["y"]) == 1
    )


@kernel
def _find_flag(scene: Scene, unit: int) -> None:
    body, sight = scene.bodies[unit], scene.sights[unit]
    nearest, nearest_squared = NOBODY, math.inf
    for index in range(sight["flags_start"], sight["flags_end"]):
        flag = scene.flags[index]
        squared = (flag["x"] - body["x"]) ** 2 + (flag["y"] - body["y"]) ** 2
        if squared < nearest_squared:
            nearest, nearest_squared = index, squared
    sight["flag"], sight["flag_distance"] = nearest, math.sqrt(nearest_squared)
