"""Senses for close fighting in a small squad, after those of Schrum and Miikkulainen's games."""

import math
from typing import Any

from game.sim.geometry import UNRANKED, in_frame, rank, seen_from, unit_of
from game.sim.jit import kernel
from game.sim.senses.registry import sense
from game.sim.state import NOBODY, Floats, Records, Scene

_MATES = 3
WHISKER_LENGTH = 50.0
WHISKERS = {"far_left": 45, "left": 22.5, "ahead": 0, "right": -22.5, "far_right": -45}
"""The angle of each whisker, in degrees to the left of the heading."""
_DIRECTIONS = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in WHISKERS.values())


@sense(
    "Enemy stance",
    "Which way the nearest enemy faces, whether that is toward the robot, and whether it is stunned.",
    ["enemy_heading_sin", "enemy_heading_cos", "enemy_faces_me", "enemy_stunned"],
    needs="enemies",
)
def enemy_stance(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, nearest, own = scene.bodies[unit], scene.sights[unit]["enemy"], readings[unit, column:]
        own[0] = own[1] = own[2] = own[3] = 0.0
        if body["alive"] and nearest != NOBODY:
            enemy = scene.bodies[nearest]
            own[1], own[0] = in_frame(enemy["ahead_x"], enemy["ahead_y"], body["ahead_x"], body["ahead_y"])
            own[2], own[3] = seen_from(enemy, body["x"], body["y"])[0] > 0, enemy["stunned"] > 0


@sense(
    "Team-mates",
    "Which way each of the three nearest team-mates is, and which way it faces.",
    (
        f"mate{place + 1}_{what}_{part}"
        for place in range(_MATES)
        for what in ("bearing", "heading")
        for part in ("sin", "cos")
    ),
)
def mates(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight = scene.bodies[unit], scene.sights[unit]
        if not body["alive"]:
            continue
        closest = second = third = UNRANKED
        for index, mate in enumerate(scene.bodies[sight["friends_start"] : sight["friends_end"]]):
            squared = (mate["x"] - body["x"]) ** 2 + (mate["y"] - body["y"]) ** 2
            new = rank(squared, index) if mate["alive"] & (squared > 0) else UNRANKED
            closest, second, third = min(closest, new), min(second, max(closest, new)), min(third, max(second, new))
        for place, ranked in enumerate((closest, second, third)):
            own, nearest = readings[unit, column + 4 * place :], unit_of(ranked, sight["friends_start"])
            own[0] = own[1] = own[2] = own[3] = 0.0
            if nearest != NOBODY:
                mate = scene.bodies[nearest]
                ahead, left = seen_from(body, mate["x"], mate["y"])
                scale = 1 / math.sqrt(ahead**2 + left**2)
                own[0], own[1] = left * scale, ahead * scale
                own[3], own[2] = in_frame(mate["ahead_x"], mate["ahead_y"], body["ahead_x"], body["ahead_y"])


@sense(
    "Hits given and taken",
    "Whether the robot was just hit or just scored, and whether anyone of its team was or did.",
    ["just_hit", "just_scored", "team_just_hit", "team_just_scored"],
    needs="enemies",
)
def blows(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    team_end, team_hit, team_scored = 0, False, False
    for unit in range(first, end):
        if unit >= team_end:
            team_end, team_hit, team_scored = scene.sights[unit]["friends_end"], False, False
            for arms in scene.arms[scene.sights[unit]["friends_start"] : team_end]:
                team_hit, team_scored = team_hit or arms["taken"] > 0, team_scored or arms["dealt"] > 0
        own = readings[unit, column:]
        own[0], own[1] = scene.arms[unit]["taken"] > 0, scene.arms[unit]["dealt"] > 0
        own[2], own[3] = team_hit, team_scored


@kernel
def _touch_whiskers(whiskers: Floats, body: Any, others: Records) -> None:
    touched = 0  # a bit for each whisker
    for other in others:
        ahead, left = seen_from(body, other["x"], other["y"])
        if other["alive"] & (ahead > 0) & (max(ahead, abs(left)) < WHISKER_LENGTH + other["radius"]):
            for whisker, (along_ahead, along_left) in enumerate(_DIRECTIONS):
                along, across = in_frame(ahead, left, along_ahead, along_left)
                is_near = max(along - WHISKER_LENGTH, 0) ** 2 + across**2 < other["radius"] ** 2
                touched |= ((along > 0) & is_near) << whisker
    for whisker in range(len(_DIRECTIONS)):
        whiskers[whisker] = touched >> whisker & 1


@sense(
    "Whiskers",
    "Five short feelers for enemies, and five for team-mates.",
    (f"{whom}_whisker_{whisker}" for whom in ("enemy", "mate") for whisker in WHISKERS),
)
def whiskers(scene: Scene, readings: Floats, first: int, end: int, column: int) -> None:
    for unit in range(first, end):
        body, sight = scene.bodies[unit], scene.sights[unit]
        if not body["alive"]:
            continue
        _touch_whiskers(readings[unit, column:], body, scene.bodies[sight["enemies_start"] : sight["enemies_end"]])
        friends = scene.bodies[sight["friends_start"] : sight["friends_end"]]
        _touch_whiskers(readings[unit, column + len(_DIRECTIONS) :], body, friends)
