"""Keeping score of the blue team's lives. A life is one robot's, or in bouts a whole squad's."""

import math
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from game.sim.definition import Definition, setting
from game.sim.geometry import is_in_sight
from game.sim.jit import kernel, stage
from game.sim.objectives import OBJECTIVES
from game.sim.state import TICKS_PER_SECOND, Floats, Records, Scene, record, to_ticks
from game.sim.world import World

LIFE = record("closest_flag closest_enemy furthest", ints="ticks robot_ticks", flags="running")
"""The closest distances count only targets that were in sight, and within the goal's distance."""

TICKS_TO_START, SLOWEST_PACE = to_ticks(2.5), 50.0
"""On a track a life is short, and grows by a second for each so many units of new ground."""


class Goal(Definition):
    """Met once `share` of the latest lives came `within` a distance of a target in sight, or drove some laps."""

    reach: Literal["flag", "enemy"] | None = Field(None, description="What a robot has to get close to.")
    within: float = setting(50.0, 1, 4000, "How close counts as reached. No wall may be in between.")
    laps: int = setting(0, 0, 10, "How many laps a car has to drive.")
    share: float = setting(0.9, 0.01, 1, "The share of the last 50 lives that must do it.", "%")

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        if bool(self.reach) == bool(self.laps):
            raise ValueError("needs either 'reach: flag', 'reach: enemy' or a number of laps")
        return self


class Scorecard:
    """The running totals of each brain's present life."""

    def __init__(self, world: World) -> None:
        self._world, self._squad = world, world.layout.squad_size
        slots = world.roster.teams[0].size // self._squad
        self.totals = np.zeros((slots, len(OBJECTIVES)))
        self.lives = np.zeros(slots, LIFE)
        self._gains = np.zeros((len(OBJECTIVES), slots * self._squad))
        self._scorers = [
            (objective.needs, objective.score, gains)
            for objective, gains in zip(OBJECTIVES.values(), self._gains, strict=True)
        ]
        over_the_lifetime = ("lifetime", "bout") if world.layout.bouts else ("lifetime",)
        self._is_over_lifetime = np.array([each.averaged_over in over_the_lifetime for each in OBJECTIVES.values()])
        self._is_total = np.array([each.averaged_over == "nothing" for each in OBJECTIVES.values()])
        self._over = np.zeros(slots, np.int64)
        for slot in range(slots):
            self.restart(slot)

    def score(self, lifetime_ticks: int, escape: float, finish: float, within: float) -> list[int]:
        """Add the tick that just ran, and return the slots whose life is over: by age, damage, escape or finish."""
        world = self._world
        scene, present = world.scene, world.present
        for needs, score, gains in self._scorers:
            if needs in present:
                score(scene, gains)
        ended = _age(scene, self.lives, self._gains, self.totals, lifetime_ticks, escape, finish, within, self._over)
        return self._over[:ended].tolist() if ended else []

    def scores(self, slot: int, lifetime_ticks: int) -> Floats:
        """The life's score in each objective, for one robot and one tick. So lives of any length compare."""
        lived = max(self.lives[slot]["robot_ticks"], 1)
        ticks = np.where(self._is_over_lifetime, lifetime_ticks * self._squad, lived)
        ticks[self._is_total] = 1
        return self.totals[slot] / ticks

    def meets(self, goal: Goal, slot: int, finish: float) -> bool:
        if goal.laps:
            return bool(self.lives[slot]["furthest"] >= finish)
        return bool(self.lives[slot][f"closest_{goal.reach}"] <= goal.within)

    def restart(self, slot: int, running: bool = True) -> None:
        self.totals[slot] = 0
        self.lives[slot] = math.inf, math.inf, 0, 0, 0, running


@stage
def _age(
    scene: Scene,
    lives: Records,
    gains: Floats,
    totals: Floats,
    lifetime_ticks: int,
    escape: float,
    finish: float,
    within: float,
    over: NDArray[np.int64],
) -> int:
    ended, squad = 0, gains.shape[1] // len(lives)
    for slot, life in enumerate(lives):
        if not life["running"]:
            continue
        life["ticks"] += 1
        survivor = False
        for robot in range(slot * squad, (slot + 1) * squad):
            alive = scene.bodies[robot]["alive"]
            survivor |= alive
            if alive or scene.arms[robot]["taken"] > 0:  # the tick of its death counts
                life["robot_ticks"] += 1
                _note_targets_reached(scene, robot, life, within)
                life["furthest"] = scene.sights[robot]["furthest"]
                for objective in range(len(gains)):
                    totals[slot, objective] += gains[objective, robot]
        earned = TICKS_TO_START + life["furthest"] / SLOWEST_PACE * TICKS_PER_SECOND
        is_due = life["ticks"] >= lifetime_ticks or (
            finish > 0 and (life["furthest"] >= finish or life["ticks"] >= earned)
        )
        if is_due or not survivor or _has_escaped(scene, scene.sights[slot * squad], escape):
            over[ended] = slot
            ended += 1
    for objective in range(len(gains)):
        for robot in range(gains.shape[1]):
            gains[objective, robot] = 0.0
    return ended


@kernel
def _note_targets_reached(scene: Scene, robot: int, life: Any, within: float) -> None:
    """A wall may hide the nearest target, so the others are tried too. Places are those of this tick's survey."""
    body, sight = scene.bodies[robot], scene.sights[robot]
    if sight["flag_distance"] <= within < life["closest_flag"]:
        for flag in scene.flags[sight["flags_start"] : sight["flags_end"]]:
            life["closest_flag"] = min(life["closest_flag"], _reach(scene, body, flag["x"], flag["y"], within))
    if sight["enemy_distance"] <= within < life["closest_enemy"]:
        for unit in range(sight["enemies_start"], sight["enemies_end"]):
            enemy = scene.bodies[unit]
            if enemy["alive"] or scene.arms[unit]["taken"] > 0:
                distance = _reach(scene, body, enemy["last_x"], enemy["last_y"], within)
                life["closest_enemy"] = min(life["closest_enemy"], distance)


@kernel
def _reach(scene: Scene, body: Any, x: float, y: float, within: float) -> float:
    distance = math.sqrt((x - body["last_x"]) ** 2 + (y - body["last_y"]) ** 2)
    is_reached = distance <= within and is_in_sight(scene.barriers, body["last_x"], body["last_y"], x, y)
    return distance if is_reached else math.inf


@kernel
def _has_escaped(scene: Scene, sight: Any, margin: float) -> bool:
    if margin == 0 or sight["enemies_start"] == sight["enemies_end"]:
        return False
    left, right, bottom, top = math.inf, -math.inf, math.inf, -math.inf
    for body in scene.bodies[sight["friends_start"] : sight["friends_end"]]:
        if body["alive"]:
            left, right = min(left, body["x"] - margin), max(right, body["x"] + margin)
            bottom, top = min(bottom, body["y"] - margin), max(top, body["y"] + margin)
    for body in scene.bodies[sight["enemies_start"] : sight["enemies_end"]]:
        if body["alive"] and left <= body["x"] <= right and bottom <= body["y"] <= top:
            return False
    return True
