"""What robots can be rewarded for. Each objective is one slider.

To add one, write a kernel that adds this tick's score to each robot's gains, and name it with `@objective`.
Higher is better, and a life's score is the mean of its gains.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from game.sim.geometry import nearness
from game.sim.jit import Stage, stage
from game.sim.layout import Layout
from game.sim.senses import Requirement
from game.sim.state import TICKS_PER_SECOND, Floats, Scene

type Scorer = Callable[[Any, Floats], None]
"""A kernel that is given the `Scene`, or the `state` of the rule set that the objective needs."""
Span = Literal["life", "lifetime", "task", "nothing"]
"""The ticks that a score is averaged over: those lived, or the whole lifetime. With "task", the task chooses."""
type Bounds = Callable[[Layout, float], tuple[float, float]]
"""The scores that count as worst and as best, on a layout with a lifetime. They fix the scale of a hypervolume."""


@dataclass(frozen=True)
class Objective:
    title: str
    description: str
    unit: str
    needs: Requirement
    senses: tuple[str, ...]
    """A team with none of these cannot tell what it is being rewarded for."""
    averaged_over: Span
    bounds: Bounds
    score: Stage[[Any, Floats]]


OBJECTIVES: dict[str, Objective] = {}


def objective(
    description: str,
    unit: str,
    needs: Requirement = None,
    senses: str = "",
    averaged_over: Span = "life",
    bounds: Bounds = lambda layout, lifetime: (0, 1),
) -> Callable[[Scorer], Objective]:
    def register(score: Scorer) -> Objective:
        name = score.__name__
        title = name.replace("_", " ").capitalize()
        facts = description, unit, needs, tuple(senses.split()), averaged_over, bounds
        OBJECTIVES[name] = Objective(title, *facts, stage(score))
        return OBJECTIVES[name]

    return register


_NEARNESS = "nearness: 1 is touching, 0.5 is 100 units away"


@objective(
    "Right: reward getting close to enemies. Left: reward keeping away.",
    _NEARNESS,
    needs="enemies",
    senses="enemy_bearing enemy_radar classic_enemy_radar",
)
def approach_enemy(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += nearness(scene.sights[robot]["enemy_distance"])


@objective(
    "Right: reward shots and rams that hit. Left: reward holding fire.",
    "damage dealt a second",
    needs="enemies",
    senses="enemy_bearing enemy_radar on_target classic_enemy_radar",
    averaged_over="task",
    bounds=lambda layout, lifetime: (0, layout.robot.max_damage_per_second / layout.robots_per_brain),
)
def hit_target(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += scene.arms[robot]["dealt"] * TICKS_PER_SECOND


@objective(
    "Right: reward not being hit. Left: reward drawing fire.",
    "damage taken a second, below zero",
    needs="enemies",
    senses="enemy_bearing enemy_radar line_of_fire classic_enemy_radar",
    averaged_over="task",
    bounds=lambda layout, lifetime: (
        -(layout.robot.health or 20) / (lifetime / (1 if layout.scores_whole_lifetime else 4)),
        0,
    ),
)
def avoid_fire(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] -= scene.arms[robot]["taken"] * TICKS_PER_SECOND


@objective(
    "Right: reward getting close to a flag. Left: reward keeping away.",
    _NEARNESS,
    needs="flags",
    senses="flag_bearing flag_radar classic_flag_radar",
)
def approach_flag(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += nearness(scene.sights[robot]["flag_distance"])


@objective(
    "Right: reward staying near the middle of the team. Left: reward spreading out.",
    _NEARNESS,
    senses="friends classic_friends",
)
def stick_together(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += nearness(scene.sights[robot]["friends_distance"])


@objective("Right: reward standing still. Left: reward keeping on the move.", "stillness: 1 is parked, 0 is top speed")
def stand_ground(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        body = scene.bodies[robot]
        gains[robot] += 1 - min(math.sqrt(body["vx"] ** 2 + body["vy"] ** 2) / max(body["speed"], 1e-9), 1.0)


@objective(
    "Right: reward surviving. Left: reward an early end.",
    "the share of the lifetime that it lasted",
    averaged_over="lifetime",
)
def stay_alive(scene: Scene, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += scene.bodies[robot]["alive"]


PRESETS: dict[str, dict[str, float]] = {
    "Run to the flag": {"approach_flag": 1},
    "Search for the flag": {"approach_flag": 1, "explore": 1},
    "Charge": {"approach_enemy": 1, "hit_target": 1},
    "Snipe": {"approach_enemy": -0.3, "hit_target": 1, "stand_ground": 0.3},
    "Hit and run": {"hit_target": 0.6, "avoid_fire": 1},
    "Sneak to the flag": {"approach_flag": 1, "avoid_fire": 0.6},
    "Hold the flag": {"approach_flag": 1, "hit_target": 0.6, "stand_ground": 0.3},
    "Hunt as a pack": {"approach_enemy": 0.6, "hit_target": 1, "stick_together": 0.5},
    "Flee": {"approach_enemy": -1, "avoid_fire": 1},
    "All at zero": {},
}
"""Slider settings to start from."""
