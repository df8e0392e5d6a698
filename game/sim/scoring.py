"""Keeping score of the blue team's lives."""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from game.sim.definition import Definition, setting
from game.sim.jit import stage
from game.sim.objectives import OBJECTIVES
from game.sim.state import Floats, Records, Scene, record
from game.sim.world import World

LIFE = record("closest_flag closest_enemy", ints="ticks")


class Goal(Definition):
    """Passed once `share` of the latest lives came `within` a distance of a flag, or of an enemy."""

    reach: Literal["flag", "enemy"] = Field(description="What a robot has to get close to.")
    within: float = setting(50.0, 1, 4000, "How close counts as reached.")
    share: float = setting(0.9, 0.01, 1, "The share of the last 50 lives that must reach it.", "%")


class Scorecard:
    """The running totals of each robot's present life."""

    def __init__(self, robots: int) -> None:
        self.totals = np.zeros((len(OBJECTIVES), robots))
        self.lives = np.zeros(robots, LIFE)
        self._scorers = [
            (objective.needs, objective.score, totals)
            for objective, totals in zip(OBJECTIVES.values(), self.totals, strict=True)
        ]
        self._over = np.zeros(robots, np.int64)
        for robot in range(robots):
            self.restart(robot)

    def score(self, world: World, lifetime_ticks: int) -> list[int]:
        """Add the tick that just ran, and return the robots whose life is over, by age or by damage."""
        for needs, score, totals in self._scorers:
            if world.has(needs):
                score(world.scene, totals)
        ended = _age(world.scene, self.lives, lifetime_ticks, self._over)
        return self._over[:ended].tolist() if ended else []

    def per_tick(self, robot: int) -> Floats:
        """The life's score in each objective. Being per tick lived, it compares across lives of any length."""
        scores: Floats = self.totals[:, robot] / max(self.lives[robot]["ticks"], 1)
        return scores

    def meets(self, goal: Goal, robot: int) -> bool:
        return bool(self.lives[robot][f"closest_{goal.reach}"] <= goal.within)

    def restart(self, robot: int) -> None:
        self.totals[:, robot] = 0
        self.lives[robot] = math.inf, math.inf, 0


@stage
def _age(scene: Scene, lives: Records, lifetime_ticks: int, over: NDArray[np.int64]) -> int:
    ended = 0
    for robot, life in enumerate(lives):
        life["ticks"] += 1
        life["closest_flag"] = min(life["closest_flag"], scene.sights[robot]["flag_distance"])
        life["closest_enemy"] = min(life["closest_enemy"], scene.sights[robot]["enemy_distance"])
        if life["ticks"] >= lifetime_ticks or not scene.bodies[robot]["alive"]:
            over[ended] = robot
            ended += 1
    return ended
