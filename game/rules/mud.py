"""Ground that slows."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from game.sim.definition import Point, setting
from game.sim.geometry import limit_speed, nearness, write_bearing
from game.sim.jit import stage
from game.sim.pieces import Piece
from game.sim.pipeline import Step
from game.sim.rule_set import RuleSet
from game.sim.senses import ground
from game.sim.state import Floats, Records, Scene, record
from game.sim.task import BaseTask
from game.sim.world import World

_PATCH = record("x y radius speed")


class Mud(Piece):
    """Ground that slows whoever drives through it."""

    is_area: ClassVar[bool] = True

    at: Point
    radius: float = setting(70.0, 10, 1000, "How far it reaches.")
    speed: float = setting(0.35, 0.05, 1, "The share of its top speed that a robot keeps here.", "%")


class MudKeys(BaseTask):
    mud: tuple[Mud, ...] = Field((), max_length=100)

    @classmethod
    def piece_lists(cls) -> dict[str, type[Piece]]:
        return super().piece_lists() | {"mud": Mud}

    def rule_sets(self) -> list[RuleSet[Any]]:
        return [*super().rule_sets(), *([MudRules(self.mud)] if self.mud else [])]


class MudRules(RuleSet[World]):
    """Where patches overlap, the slowest holds."""

    name = "mud"

    def __init__(self, placed: Sequence[Mud]) -> None:
        self._placed, self._patches = placed, np.array([(*each.at, each.radius, each.speed) for each in placed], _PATCH)

    def after_sensing(self, world: World) -> Iterator[Step]:
        yield _sense_mud.bind(world.scene, self._patches, world.sensed, ground.mud.first_column)

    def before_physics(self, world: World) -> Iterator[Step]:
        yield _slow_down.bind(world.scene, self._patches)

    def snapshot(self) -> Sequence[Mud]:
        return self._placed


@stage
def _sense_mud(scene: Scene, patches: Records, readings: Floats, column: int) -> None:
    for unit in range(len(scene.arms)):
        body, own, least_gap, speed = scene.bodies[unit], readings[unit, column:], math.inf, 1.0
        for patch in patches if body["alive"] else patches[:0]:
            distance = math.sqrt((patch["x"] - body["x"]) ** 2 + (patch["y"] - body["y"]) ** 2)
            speed = min(speed, patch["speed"]) if distance < patch["radius"] else speed
            if distance - patch["radius"] < least_gap:
                least_gap = distance - patch["radius"]
                write_bearing(own, body, patch["x"], patch["y"], distance)
        own[2], own[3] = nearness(max(least_gap, 0.0)), 1 - speed


@stage
def _slow_down(scene: Scene, patches: Records) -> None:
    for body in scene.bodies[: len(scene.arms)]:
        for patch in patches:
            if (body["x"] - patch["x"]) ** 2 + (body["y"] - patch["y"]) ** 2 < patch["radius"] ** 2:
                limit_speed(body, patch["speed"])
