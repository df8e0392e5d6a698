"""Battles for an objective: a hill to hold, or a flag to carry home. Either is at the level's first flag."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from game.sim.classes import costs_of
from game.sim.definition import Definition, Point, setting
from game.sim.geometry import limit_speed, nearness
from game.sim.jit import Call, kernel, stage
from game.sim.objectives import objective
from game.sim.pipeline import Step
from game.sim.rule_set import RuleSet
from game.sim.state import NOBODY, TICK, TICKS_PER_SECOND, Floats, Ints, Scene, to_ticks
from game.sim.task import BaseTask
from game.sim.world import World

_BLUE_SCORE, _RED_SCORE, _HOLDER, _TIMER = range(4)
"""The places in a rule set's state. The holder is the side that has the hill, or the unit that has the flag."""
_REACH, _CARRYING_SPEED = 15.0, 0.45
_TICKS_UNTIL_A_DROPPED_FLAG_RETURNS = to_ticks(12)
HOME_RADIUS = 60.0


class Victory(Definition):
    kind: Literal["hill", "flag"] = Field("hill", description="Hold the hill, or carry the flag home.")
    hold: float = setting(45.0, 1, 600, "Seconds for which a side must have the greater force on the hill.", " s")
    radius: float = setting(80.0, 10, 400, "How far the hill reaches.")
    captures: int = setting(3, 1, 20, "How often a side must bring the flag home.")
    reinforce: float = setting(10.0, 1, 600, "Seconds between the waves in which fallen robots return.", " s")

    @property
    def target(self) -> float:
        return self.hold if self.kind == "hill" else self.captures

    @property
    def explanation(self) -> str:
        if self.kind == "hill":
            return f"The first side with more points of robots on the hill for {self.hold:g} seconds wins."
        return (
            f"The first side to carry the flag home {'once' if self.captures == 1 else f'{self.captures} times'} wins."
        )


class VictoryKeys(BaseTask):
    victory: Victory | None = None

    @model_validator(mode="after")
    def _check_victory(self) -> Self:
        if self.victory and (not self.flags or self.flags[0].motion != "still"):
            raise ValueError(f"a battle for a {self.victory.kind} needs a first flag that stands still")
        if self.victory and (self.is_copied or self.match_kind != "battle"):
            raise ValueError("a level with bouts or a track cannot have a victory rule")
        return self

    def rule_sets(self) -> list[RuleSet[Any]]:
        kinds = {"hill": HillRules, "flag": FlagRules}
        return [*super().rule_sets(), *([kinds[self.victory.kind](self.victory)] if self.victory else [])]

    def bases(self) -> list[Point]:
        if not self.victory or self.victory.kind != "flag":
            return super().bases()
        return [self.spawn.at, self.front_of(is_blue=True)]


class VictoryFrame(NamedTuple):
    victory: Victory
    points: tuple[float, float]
    holder: int


class VictoryRules(RuleSet[World]):
    """Keeps the score, also in training. A battle ends when a side reaches the target."""

    name: ClassVar[str] = "victory"
    steps_per_point = 1

    def __init__(self, victory: Victory) -> None:
        self.victory, self.replayed = victory, np.array([0.0, 0.0, NOBODY, 0.0])

    def attach(self, world: World, earlier: object) -> None:
        self.state = world.scene, self.replayed, float(self.victory.radius if self.victory.kind == "hill" else 0)

    @property
    def points(self) -> tuple[float, float]:
        blue, red = (self.replayed[[_BLUE_SCORE, _RED_SCORE]] / self.steps_per_point).tolist()
        return blue, red

    @staticmethod
    def holders_in(replayed: Ints) -> Ints:
        """Return who had the hill or the flag in each row of `replayed` values."""
        return replayed[:, _HOLDER]

    def snapshot(self) -> VictoryFrame:
        return VictoryFrame(self.victory, self.points, int(self.replayed[_HOLDER]))

    def is_won(self) -> Call:
        return _has_reached.bind(self.replayed, float(self.victory.target * self.steps_per_point))


class HillRules(VictoryRules):
    steps_per_point = TICKS_PER_SECOND

    def after_tick(self, world: World) -> Iterator[Step]:
        yield _score_hill.bind(
            world.scene,
            costs_of(world.scene),
            self.replayed,
            len(world.roster.sides_of(0)[0]),
            float(self.victory.radius),
        )


class FlagRules(VictoryRules):
    """Whoever touches the flag carries it, slowly, and senses its own spawn in the flag's place.

    The carrier passes through other robots. Its own side would otherwise crowd round the flag and trap it.
    """

    def before_physics(self, world: World) -> Iterator[Step]:
        yield _slow_carrier.bind(world.scene, self.replayed)

    def after_tick(self, world: World) -> Iterator[Step]:
        blue, (x, y) = len(world.roster.sides_of(0)[0]), world.layout.flags[0].at
        yield _carry_flag.bind(world.scene, self.replayed, blue, float(x), float(y))

    def on_spawn(self, world: World, unit: int) -> None:
        if self.replayed[_HOLDER] == unit:
            _drop_flag(world.scene, self.replayed)


@objective(
    "Right: reward going to the hill and staying on it, or fetching the flag and carrying it home. Left: keeping off.",
    "1 on the hill, up to 2 for carrying the flag home, and less on the way to either",
    needs=VictoryRules.name,
    senses="flag_bearing flag_radar",
)
def score_points(state: tuple[Scene, Floats, float], gains: Floats) -> None:
    """Approach flag would not do for a flag: it punishes the carrier, whose target is suddenly far off."""
    scene, scores, hill_radius = state
    for robot in range(len(gains)):
        body, distance = scene.bodies[robot], scene.sights[robot]["flag_distance"]
        if not hill_radius and robot == scores[_HOLDER]:
            home = scene.flags[len(scene.flags) - 2]
            progress = _distance(body["last_x"], body["last_y"], home) - _distance(body["x"], body["y"], home)
            gains[robot] += 1 + progress / (_CARRYING_SPEED * body["speed"] * TICK)
        else:
            gains[robot] += 1.0 if distance < hill_radius else nearness(distance) / 2


@kernel
def _distance(x: float, y: float, point: Any) -> float:
    return math.sqrt((x - point["x"]) ** 2 + (y - point["y"]) ** 2)


@stage
def _has_reached(state: Floats, target: float) -> bool:
    return max(state[_BLUE_SCORE], state[_RED_SCORE]) >= target


@stage
def _score_hill(scene: Scene, costs: Ints, state: Floats, blue_units: int, radius: float) -> None:
    hill, lead = scene.flags[0], 0
    for unit in range(len(scene.arms)):
        body = scene.bodies[unit]
        if body["alive"] and (body["x"] - hill["x"]) ** 2 + (body["y"] - hill["y"]) ** 2 <= radius**2:
            lead += costs[unit] if unit < blue_units else -costs[unit]
    state[_HOLDER] = NOBODY if lead == 0 else lead < 0
    if lead != 0:
        state[int(lead < 0)] += 1


@stage
def _slow_carrier(scene: Scene, state: Floats) -> None:
    if state[_HOLDER] != NOBODY:
        limit_speed(scene.bodies[int(state[_HOLDER])], _CARRYING_SPEED)


@kernel
def _let_go(scene: Scene, state: Floats) -> None:
    sight, scene.bodies[int(state[_HOLDER])]["slips_through"] = scene.sights[int(state[_HOLDER])], False
    sight["flags_start"], sight["flags_end"], state[_HOLDER] = 0, len(scene.flags) - 2, NOBODY
    state[_TIMER] = _TICKS_UNTIL_A_DROPPED_FLAG_RETURNS


@stage
def _drop_flag(scene: Scene, state: Floats) -> None:
    _let_go(scene, state)


@stage
def _carry_flag(scene: Scene, state: Floats, blue_units: int, start_x: float, start_y: float) -> None:
    flag, carrier = scene.flags[0], int(state[_HOLDER])
    if carrier == NOBODY:
        state[_TIMER] = max(state[_TIMER] - 1, 0)
        if state[_TIMER] == 0:
            flag["x"], flag["y"] = start_x, start_y
        least = math.inf
        for unit in range(len(scene.arms)):
            body = scene.bodies[unit]
            gap = math.sqrt((body["x"] - flag["x"]) ** 2 + (body["y"] - flag["y"]) ** 2) - body["radius"]
            if body["alive"] and body["speed"] > 0 and gap < min(least, _REACH):
                state[_HOLDER], least = unit, gap
        return
    body, side = scene.bodies[carrier], int(carrier >= blue_units)
    home = len(scene.flags) - 2 + side
    flag["x"], flag["y"], body["slips_through"] = body["x"], body["y"], True
    scene.sights[carrier]["flags_start"], scene.sights[carrier]["flags_end"] = home, home + 1
    is_home = (body["x"] - scene.flags[home]["x"]) ** 2 + (body["y"] - scene.flags[home]["y"]) ** 2 < HOME_RADIUS**2
    if is_home or not body["alive"]:
        _let_go(scene, state)
    if is_home:
        state[side] += 1
        flag["x"], flag["y"], state[_TIMER] = start_x, start_y, 0
