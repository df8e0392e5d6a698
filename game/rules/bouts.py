"""Bouts: each brain drives a small squad, in a copy of the field that it has to itself."""

import math
from collections.abc import Iterator
from typing import Any, Self

from pydantic import model_validator

from game.sim.definition import Definition, setting
from game.sim.enemies import Squad
from game.sim.jit import kernel, stage
from game.sim.pipeline import Step, stop_when
from game.sim.rule_set import Pose, RuleSet
from game.sim.state import Ending, Records, Scene
from game.sim.task import BaseTask
from game.sim.world import World

_MAX_ENEMIES, _MAX_OBSTACLES = 8, 40
_FAILURE = int(Ending.FAILURE)


class Bouts(Definition):
    """Each brain drives a small squad, in a copy of the field that it has to itself."""

    robots: int = setting(4, 1, 8, "How many robots share each brain.")
    escape: float = setting(
        0.0, 0, 200, "A life ends once every enemy is this far outside the box round the squad. With 0, it goes on."
    )


class BoutKeys(BaseTask):
    bouts: Bouts | None = None

    @model_validator(mode="after")
    def _check_bouts(self) -> Self:
        """Refuse a field that is too complex to copy for every brain."""
        if self.bouts and (self.crates or self.red_spawn or any(isinstance(enemy, Squad) for enemy in self.enemies)):
            raise ValueError("a level with bouts cannot have crates, squads or a red spawn")
        if self.bouts and (len(self.enemies) > _MAX_ENEMIES or len(self.walls) + len(self.pillars) > _MAX_OBSTACLES):
            most = f"{_MAX_ENEMIES} enemies, and {_MAX_OBSTACLES} walls and pillars"
            raise ValueError(f"a level with bouts holds at most {most}")
        return self

    def rule_sets(self) -> list[RuleSet[Any]]:
        return [*super().rule_sets(), *([BoutRules(self.bouts)] if self.bouts else [])]

    @property
    def robots_per_brain(self) -> int:
        return self.bouts.robots if self.bouts else super().robots_per_brain

    @property
    def is_copied(self) -> bool:
        return bool(self.bouts) or super().is_copied

    @property
    def scores_whole_lifetime(self) -> bool:
        return bool(self.bouts) or super().scores_whole_lifetime

    @property
    def first_life_seconds(self) -> float | None:
        return self.lifetime if self.bouts else super().first_life_seconds


class BoutRules(RuleSet[World]):
    name = "bouts"

    def __init__(self, bouts: Bouts) -> None:
        self._robots, self._escape = bouts.robots, float(bouts.escape)

    def start_pose(self, world: World, unit: int) -> Pose:
        """Return a robot's start. On a ring, a squad is evenly spaced. Elsewhere a robot avoids only its own squad."""
        if world.layout.spawn.shape == "ring":
            return world.pose_on_ring(unit, unit / self._robots + world.rng.random() / 36)
        first = unit - unit % self._robots
        return *world.free_place(unit, range(first, first + self._robots)), world.rng.random() * math.tau

    def brings_back(self, world: World, enemy: int) -> bool:
        """Send everyone back to the start when a bout's last enemy is destroyed. The robots keep their damage."""
        alive, (robots, enemies) = world.scene.bodies["alive"], world.roster.sides_of(world.roster.copy_of[enemy])
        if not alive[enemies].any():
            for unit in enemies:
                world.respawn(unit)
            for unit in robots:
                if alive[unit]:
                    world.send_to_start(unit)
        return True

    def end_lives(self, world: World, lives: Records) -> Iterator[Step]:
        if self._escape:
            yield stop_when(_end_on_escape.bind(world.scene, lives, self._robots, self._escape))


@stage
def _end_on_escape(scene: Scene, lives: Records, robots: int, margin: float) -> int:
    ended = 0
    for slot, life in enumerate(lives):
        if life["running"] and not life["ending"] and _has_escaped(scene, scene.sights[slot * robots], margin):
            life["ending"] = _FAILURE
            ended += 1
    return ended


@kernel
def _has_escaped(scene: Scene, sight: Any, margin: float) -> bool:
    if sight["enemies_start"] == sight["enemies_end"]:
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
