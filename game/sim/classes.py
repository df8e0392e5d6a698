"""The classes of robot. Each is defined relative to a level's `robot`, so that it keeps its role in any arena."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import AfterValidator

from game.sim.chassis import Chassis
from game.sim.definition import Point, one_of
from game.sim.state import Ints, Scene

BUDGET = 500
"""The points that a side may spend on an army."""
RIFLEMAN = "rifleman"


@dataclass(frozen=True)
class RobotClass:
    plural: str
    description: str
    cost: int
    body_factors: Mapping[str, float] = frozendict()
    gun_factors: Mapping[str, float] = frozendict()
    armour: float = 0.0
    gun_values: Mapping[str, float | bool] = frozendict()
    min_range_share: float = 0.0
    """The share of its range within which it cannot aim."""
    senses: tuple[str, ...] = ()
    """The senses that it takes to play this class well."""
    senses_against: tuple[str, ...] = ()
    """The senses that it takes to fight it."""

    @lru_cache(maxsize=256)  # noqa: B019 (the few instances last as long as the program)
    def chassis(self, robot: Chassis) -> Chassis:
        """Return a level's robot as this class. Its values may lie outside the ranges that a level can set."""
        if robot.wheels:
            return robot
        gun = {key: getattr(robot.gun, key) * factor for key, factor in self.gun_factors.items()}
        gun["min_range"] = max(robot.gun.min_range, self.min_range_share * gun.get("range", 0))
        body = {key: getattr(robot, key) * factor for key, factor in self.body_factors.items()}
        gun_of_class = robot.gun.model_copy(update={**gun, **self.gun_values})
        return robot.model_copy(update={**body, "armour": max(robot.armour, self.armour), "gun": gun_of_class})


CLASSES = {
    RIFLEMAN: RobotClass("riflemen", "The all-rounder. In numbers it shoots scouts down before they arrive.", cost=10),
    "scout": RobotClass(
        "scouts",
        "Fast, cheap and frail, and deadly up close. It runs down marksmen and mortars.",
        cost=8,
        body_factors=frozendict(radius=0.9, mass=0.6, speed=1.7, turn_rate=1.3, health=0.6),
        gun_factors=frozendict(range=0.35, cooldown=0.6, damage=0.75),
        gun_values=frozendict(cone=60),
        senses=("enemy_class", "enemy_facing", "nearest_friend"),
        senses_against=("enemy_class",),
    ),
    "heavy": RobotClass(
        "heavies",
        "Slow, and armoured in front. It walks through rifle fire, but not through a marksman's, nor from the side.",
        cost=20,
        body_factors=frozendict(radius=1.5, mass=4, speed=0.65, turn_rate=0.35, health=1.8),
        gun_factors=frozendict(range=1.1, damage=1.5),
        armour=0.7,
        senses=("enemy_class", "nearest_friend"),
        senses_against=("enemy_class", "enemy_facing"),
    ),
    "marksman": RobotClass(
        "marksmen",
        "Shoots far and through armour, but reloads slowly, has little health, and cannot aim up close.",
        cost=13,
        body_factors=frozendict(speed=0.85, health=0.5),
        gun_factors=frozendict(range=1.7, cooldown=4, damage=3.5, cone=0.5),
        gun_values=frozendict(falloff=0, pierces=True),
        min_range_share=0.235,
        senses=("enemy_class", "reload", "nearest_friend"),
        senses_against=("enemy_class",),
    ),
    "mortar": RobotClass(
        "mortars",
        "Support. It lobs slow shells over walls and cover, which punish a packed line. It is helpless up close.",
        cost=25,
        body_factors=frozendict(radius=1.3, mass=2, speed=0.7, turn_rate=0.6, health=0.7),
        gun_factors=frozendict(range=2.1, cooldown=6, damage=3.5),
        gun_values=frozendict(falloff=0, blast=42, flight=1.1),
        min_range_share=0.215,
        senses=("enemy_class", "reload", "nearest_friend"),
        senses_against=("enemy_class", "shells", "nearest_friend"),
    ),
}
ClassName = Annotated[str, AfterValidator(one_of("class", CLASSES))]


class Deployment(NamedTuple):
    """How one robot takes the field."""

    robot_class: str = RIFLEMAN
    at: Point | None = None
    """Where in the spawn its platoon starts: how far forward and to the left, from -1 to 1. With None, anywhere."""
    platoon_size: int = 1


def senses_for(own: str, opposing: Collection[str]) -> list[str]:
    """Return the senses that one class needs, to fight some others."""
    against = (sense for name in CLASSES if name in opposing for sense in CLASSES[name].senses_against)
    return list(dict.fromkeys((*CLASSES[own].senses, *against)))


def costs_of(scene: Scene) -> Ints:
    """Return each unit's cost in points. A scripted enemy counts as a rifleman."""
    return np.array([own.cost for own in CLASSES.values()])[scene.arms["robot_class"]]
