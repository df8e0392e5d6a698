"""The geometry of barriers. Rays, shots and the check against tunnelling all use it, so they agree on what is solid."""

import math
from typing import Any

import numpy as np

from game.sim.jit import kernel
from game.sim.state import NOBODY, POSE_X, POSE_Y, Floats, Records, Scene

RAYS = {"left": 90, "ahead_left": 45, "ahead": 0, "ahead_right": -45, "right": -90}
"""The angle of each wall ray, in degrees to the left of the heading."""
_RAY_DIRECTIONS = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in RAYS.values())

UNRANKED = 0x7FF0 << 48
"""The lowest rank of an infinite cost."""
_INDEX_BITS = 0xFFFF


@kernel
def set_barrier(barrier: Any, x: float, y: float, to_x: float, to_y: float, radius: float) -> None:
    length = math.hypot(to_x - x, to_y - y)
    barrier["x"], barrier["y"], barrier["length"], barrier["radius"] = x, y, length, radius
    barrier["along_x"] = (to_x - x) / length if length > 0 else 1.0
    barrier["along_y"] = (to_y - y) / length if length > 0 else 0.0


@kernel
def set_barriers(barriers: Records, capsules: Floats) -> None:
    for index, barrier in enumerate(barriers):
        capsule = capsules[index]
        set_barrier(barrier, capsule[0], capsule[1], capsule[2], capsule[3], capsule[4])


@kernel
def direction_of(angle: float) -> tuple[float, float]:
    """Return the cosine and the sine, to within 1e-14. The C library takes four times as long, mostly in branches."""
    quarter = (angle - math.tau * np.rint(angle / math.tau)) / 4
    cos = sin = 1.0
    for power in (14, 12, 10, 8, 6, 4, 2):  # Taylor series
        cos, sin = (
            1 - cos * (quarter**2 * (1 / (power * (power - 1)))),
            1 - sin * (quarter**2 * (1 / (power * (power + 1)))),
        )
    sin *= quarter
    cos, sin = cos**2 - sin**2, 2 * cos * sin
    return cos**2 - sin**2, 2 * cos * sin


@kernel
def in_frame(x: float, y: float, ahead_x: float, ahead_y: float) -> tuple[float, float]:
    """Return the components of a vector along a unit vector, and to its left."""
    return x * ahead_x + y * ahead_y, y * ahead_x - x * ahead_y


@kernel
def seen_from(body: Any, x: float, y: float) -> tuple[float, float]:
    """Return how far a point is ahead of a body, and how far to its left."""
    return in_frame(x - body["x"], y - body["y"], body["ahead_x"], body["ahead_y"])


@kernel
def enemy_places(scene: Scene, unit: int) -> tuple[Floats, Floats]:
    """Return the x and the y of each of a unit's enemies. The dead ones are far away."""
    start, end = scene.sights[unit]["enemies_start"], scene.sights[unit]["enemies_end"]
    return scene.poses[POSE_X, start:end], scene.poses[POSE_Y, start:end]


@kernel
def rank(cost: float, index: int) -> int:
    """Return an integer that sorts as a cost of 0 or more does, and that has an index in its last bits.

    A loop finds the least of integers with vector instructions, which it may not do for floats.
    """
    return int(np.float64(cost).view(np.int64)) & ~_INDEX_BITS | index


@kernel
def cost_of(ranked: int) -> float:
    return np.int64(ranked & ~_INDEX_BITS).view(np.float64)


@kernel
def unit_of(ranked: int, first: int) -> int:
    """Return the unit that a rank belongs to, given the one with index 0."""
    return NOBODY if ranked >= UNRANKED else first + (ranked & _INDEX_BITS)


@kernel
def nearness(distance: float) -> float:
    """Return 1 for a distance of 0, a half for 100 units, and 0 for an infinite distance."""
    return 100.0 / (100.0 + distance)


@kernel
def write_bearing(inputs: Floats, body: Any, x: float, y: float, distance: float) -> None:
    """Fill in the sine and the cosine of a point's bearing, and its nearness. All are 0 at an infinite distance."""
    ahead, left = seen_from(body, x, y)
    scale = 1 / distance if distance > 1e-9 and body["alive"] else 0.0
    inputs[0], inputs[1], inputs[2] = left * scale, ahead * scale, nearness(distance)


@kernel
def squared_distance_to(barrier: Any, x: float, y: float) -> float:
    """Return the squared distance from a point to a barrier's centre line."""
    along, across = in_frame(x - barrier["x"], y - barrier["y"], barrier["along_x"], barrier["along_y"])
    return float((along - min(max(along, 0.0), barrier["length"])) ** 2 + across**2)


@kernel
def is_within(barrier: Any, x: float, y: float, margin: float) -> bool:
    return bool(squared_distance_to(barrier, x, y) < (barrier["radius"] + margin) ** 2)


@kernel
def is_clear(barriers: Records, x: float, y: float, margin: float) -> bool:
    for barrier in barriers:  # noqa: SIM110 (numba has no generators)
        if is_within(barrier, x, y, margin):
            return False
    return True


@kernel
def ray_to_barrier(barrier: Any, x: float, y: float, ray_x: float, ray_y: float) -> float:
    """Return how far a ray with a unit direction travels before it hits: infinity for a miss, and 0 from inside."""
    radius, length = barrier["radius"], barrier["length"]
    along, across = in_frame(x - barrier["x"], y - barrier["y"], barrier["along_x"], barrier["along_y"])
    step_along, step_across = in_frame(ray_x, ray_y, barrier["along_x"], barrier["along_y"])
    to_side = 0.0
    if abs(across) > radius:
        if across * step_across >= 0:
            return math.inf
        to_side = (abs(across) - radius) / abs(step_across)
    entry = along + to_side * step_along
    if 0 <= entry <= length:
        return to_side
    # The ray passes the flat side, so only the round end that it passes can stop it.
    from_end = along - (length if entry > length else 0.0)
    outside = from_end**2 + across**2 - radius**2
    if outside <= 0:
        return 0.0
    approach = -(from_end * step_along + across * step_across)
    if approach <= 0 or approach**2 < outside:
        return math.inf
    return float(approach - math.sqrt(approach**2 - outside))


@kernel
def clear_share(barriers: Records, x: float, y: float, to_x: float, to_y: float) -> float:
    """Return the share of the line between two points that comes before any barrier. It is 1 if there is none."""
    distance = math.sqrt((to_x - x) ** 2 + (to_y - y) ** 2)
    if distance == 0:
        return 1.0
    ray_x, ray_y, nearest = (to_x - x) / distance, (to_y - y) / distance, distance
    for barrier in barriers:
        nearest = min(nearest, ray_to_barrier(barrier, x, y, ray_x, ray_y))
    return nearest / distance


@kernel
def is_in_sight(barriers: Records, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Return whether no barrier lies between two points. The second may be on a barrier's surface."""
    return clear_share(barriers, x, y, to_x, to_y) > 1 - 1e-6


@kernel
def cast_wall_rays(barriers: Records, body: Any, rays: Floats, length: float) -> None:
    cast_rays(_RAY_DIRECTIONS, barriers, body, rays, length)


@kernel
def cast_rays(directions: Any, barriers: Records, body: Any, rays: Floats, length: float) -> None:
    """Fill in, for each ray, the share of its length that a barrier cuts off."""
    for ray in range(len(directions)):
        rays[ray] = 0.0
    if not body["alive"]:
        return
    for barrier in barriers:
        if not is_within(barrier, body["x"], body["y"], length):
            continue
        half = barrier["length"] / 2
        middle = seen_from(body, barrier["x"] + half * barrier["along_x"], barrier["y"] + half * barrier["along_y"])
        for ray, (ahead, left) in enumerate(directions):
            along, across = in_frame(middle[0], middle[1], ahead, left)
            if max(abs(across), -along) <= half + barrier["radius"]:  # most rays miss the circle round a barrier
                ray_x = ahead * body["ahead_x"] - left * body["ahead_y"]
                ray_y = ahead * body["ahead_y"] + left * body["ahead_x"]
                rays[ray] = max(rays[ray], 1 - ray_to_barrier(barrier, body["x"], body["y"], ray_x, ray_y) / length)


@kernel
def limit_speed(body: Any, share: float) -> None:
    """Cut the velocity that a body wants down to a share of its top speed."""
    wanted = math.sqrt(body["want_vx"] ** 2 + body["want_vy"] ** 2)
    if wanted > share * body["speed"]:
        body["want_vx"] *= share * body["speed"] / wanted
        body["want_vy"] *= share * body["speed"] / wanted
