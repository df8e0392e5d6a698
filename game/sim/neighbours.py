"""Finding each unit's nearest enemy, flag and friends once a tick, for senses, scripts, guns and scores."""

import math

from game.sim.geometry import UNRANKED, clear_share, enemy_places, rank, seen_from, unit_of
from game.sim.jit import kernel, stage
from game.sim.state import FAR_AWAY, NOBODY, POSE_AHEAD_X, POSE_AHEAD_Y, POSE_RANGE, POSE_X, POSE_Y, Scene

_EDGE_OF_CONE = math.radians(40)


@stage
def find_neighbours(scene: Scene) -> None:
    poses = scene.poses
    for unit, arms in enumerate(scene.arms):
        body = scene.bodies[unit]
        poses[POSE_X, unit], poses[POSE_Y, unit] = (body["x"], body["y"]) if body["alive"] else (FAR_AWAY, FAR_AWAY)
        poses[POSE_AHEAD_X, unit], poses[POSE_AHEAD_Y, unit] = body["ahead_x"], body["ahead_y"]
        poses[POSE_RANGE, unit] = arms["range"]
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
    per_friend = 1 / max(alive - 1, 1)
    for unit in range(first, end if alive else first):
        body, sight = scene.bodies[unit], scene.sights[unit]
        sight["team_x"], sight["team_y"] = total_x / alive, total_y / alive
        sight["friends_distance"] = math.inf
        if alive > 1:
            x, y = (total_x - body["x"]) * per_friend, (total_y - body["y"]) * per_friend
            sight["friends_x"], sight["friends_y"] = x, y
            sight["friends_distance"] = math.sqrt((x - body["x"]) ** 2 + (y - body["y"]) ** 2)


@kernel
def _find_enemies(scene: Scene, unit: int) -> None:
    body, arms, sight = scene.bodies[unit], scene.arms[unit], scene.sights[unit]
    (xs, ys), closest, cheapest = enemy_places(scene, unit), UNRANKED, UNRANKED
    cone_cos_squared, least_squared, range_squared = arms["cone_cos"] ** 2, arms["min_range"] ** 2, arms["range"] ** 2
    for index in range(len(xs)):
        ahead, left = seen_from(body, xs[index], ys[index])
        squared = ahead**2 + left**2
        closest = min(closest, rank(squared, index) if xs[index] < FAR_AWAY else UNRANKED)
        cost = left**2 / squared
        if arms["aims_at_nearest"]:  # an enemy at the cone's edge counts as about a third further off
            cost = squared / _cos_squared(_EDGE_OF_CONE**2 * cost / (1 - cone_cos_squared))
        is_in_cone = (
            (least_squared <= squared) & (squared <= range_squared) & (ahead * abs(ahead) > cone_cos_squared * squared)
        )
        cheapest = min(cheapest, rank(cost, index) if is_in_cone else UNRANKED)
    nearest, aim = unit_of(closest, sight["enemies_start"]), unit_of(cheapest, sight["enemies_start"])
    sight["enemy"], sight["enemy_distance"], sight["aim"], sight["blocked"] = nearest, math.inf, aim, 0.0
    if nearest != NOBODY:
        enemy = scene.bodies[nearest]
        sight["enemy_distance"] = math.sqrt((enemy["x"] - body["x"]) ** 2 + (enemy["y"] - body["y"]) ** 2)
    target = scene.bodies[aim]
    sight["on_target"] = aim != NOBODY and (
        arms["blast"] > 0 or clear_share(scene.barriers, body["x"], body["y"], target["x"], target["y"]) == 1
    )


@kernel
def _cos_squared(angle_squared: float) -> float:
    """Return the Taylor series for a small angle. A call to `cos` would keep a loop from using vector instructions."""
    return 1 - angle_squared * (1 - angle_squared * (1 / 3 - angle_squared * (2 / 45 - angle_squared * (1 / 315))))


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
