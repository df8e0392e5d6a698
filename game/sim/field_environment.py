"""The pymunk field as an Environment: a world, and the score of each brain's present life in it."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from game.sim.controller import Controller
from game.sim.environment import Environment, Life
from game.sim.events import Event
from game.sim.geometry import is_in_sight
from game.sim.jit import kernel, stage
from game.sim.objectives import OBJECTIVES
from game.sim.roster import SquadControllers
from game.sim.rule_set import RuleSet
from game.sim.senses import Requirement, robot_interface
from game.sim.state import LIFE, Ending, Floats, Records, Scene, to_ticks
from game.sim.task import BaseTask
from game.sim.world import World

_LIVES_AVERAGED = 25
_TIME_OUT, _DESTROYED = int(Ending.TIME_OUT), int(Ending.DESTROYED)


class FieldEnvironment(Environment):
    """The caller runs `controller`. The environment only resets it, and computes the senses that it reads."""

    interface = robot_interface()

    def __init__(
        self,
        task: BaseTask,
        controller: Controller,
        rng: np.random.Generator,
        squads: SquadControllers | None = None,
        index: int = 0,
    ) -> None:
        self.world, self.controller, self._index = World(task, rng, [controller], squads), controller, index
        slots = controller.size // task.robots_per_brain
        self.lives = np.zeros(slots, LIFE)
        self._totals, self._tick_scores = np.zeros((2, slots, len(OBJECTIVES)))
        self._gains = np.zeros((len(OBJECTIVES), controller.size))
        spans = np.array([objective.averaged_over for objective in OBJECTIVES.values()])
        self._is_over_lifetime = (spans == "lifetime") | ((spans == "task") & task.scores_whole_lifetime)
        self._is_total = spans == "nothing"
        self.usual_life_ticks = float(to_ticks(task.first_life_seconds or task.lifetime))
        self._follow(task)
        for slot in range(slots):
            self._clear_life(slot, running=True)

    def observe(self) -> Floats:
        self.world.begin_tick()
        return self.world.blue_readings

    def step(self, actions: Floats) -> tuple[Floats, list[Life]]:
        world, lives = self.world, self.lives
        if actions is not world.blue_controls:
            world.blue_controls[:] = actions
        world.finish_tick()
        for score, state, gains in self._scorers:
            score(state, gains)
        scores = self._gains, self._tick_scores, self._totals
        ended = _advance_lives(world.scene, lives, *scores, self.lifetime_ticks, self._within)
        for rules in world.rules:
            ended += rules.end_lives(world, lives)
        return self._tick_scores, [*map(self._end_life, lives["ending"].nonzero()[0].tolist())] if ended else []

    def reset(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.respawn(unit)
        self._clear_life(slot, running=True)

    def withdraw(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.withdraw(unit)
        self._clear_life(slot, running=False)

    def robots_of(self, slot: int) -> range:
        return range(slot * self.task.robots_per_brain, (slot + 1) * self.task.robots_per_brain)

    def scores(self, slot: int | slice) -> Floats:
        """Return the life's score so far in each objective, per robot and tick, so that lives of any length compare."""
        lived = np.maximum(self.lives["robot_ticks"][slot, None], 1)
        ticks = np.where(self._is_over_lifetime, self.lifetime_ticks * self.task.robots_per_brain, lived)
        ticks[..., self._is_total] = 1
        return self._totals[slot] / ticks

    def meets_goal(self, slot: int) -> bool:
        if not (goal := self.task.goal):
            return False
        for rules in self.world.rules:
            if (is_met := rules.meets_goal(slot)) is not None:
                return is_met
        return bool(self.lives[slot][f"closest_{goal.reach}"] <= goal.within)

    def announce(self, event: Event, slot: int) -> None:
        for robot in self.robots_of(slot):
            self.world.announce(event, robot)

    def change_task(self, task: BaseTask, squads: SquadControllers | None) -> None:
        if not task.same_field_as(self.task):
            self.world.rearrange(task, squads)
        for rules in self.world.rules:
            rules.change_task(task)
        if task.interrupts_lives_of(self.task):
            for slot in self.lives["running"].nonzero()[0].tolist():
                self.reset(slot)
        self._follow(task)

    def set_extra_rules(self, extra_rules: Sequence[RuleSet[World]]) -> None:
        self.world.set_extra_rules(extra_rules)
        self._follow(self.task)

    def _follow(self, task: BaseTask) -> None:
        self.task, self.lifetime_ticks, self.lives_vary = task, to_ticks(task.lifetime), bool(task.first_life_seconds)
        self.usual_life_ticks = min(self.usual_life_ticks if self.lives_vary else np.inf, self.lifetime_ticks)
        self._within = float(task.goal.within if task.goal and task.goal.reach else 0)
        states: dict[Requirement, object] = {rules.name: rules.state for rules in self.world.rules}
        self._scorers = [
            (objective.score, states.get(objective.needs, self.world.scene), gains)
            for objective, gains in zip(OBJECTIVES.values(), self._gains, strict=True)
            if objective.needs in self.world.features
        ]

    def _end_life(self, slot: int) -> Life:
        life = self.lives[slot]
        if self.lives_vary:
            self.usual_life_ticks += (life["ticks"] - self.usual_life_ticks) / _LIVES_AVERAGED
        return Life(slot, self._index, self.scores(slot), self.meets_goal(slot), life["ticks"], Ending(life["ending"]))

    def _clear_life(self, slot: int, running: bool) -> None:
        self._totals[slot] = 0
        self.lives[slot] = math.inf, math.inf, 0, 0, 0, running

    def _units_of(self, slot: int) -> Iterable[int]:
        """Return the units that start and end with a slot's life. In a copy of the field, those include the enemies."""
        return chain(*self.world.roster.sides_of(slot)) if self.task.is_copied else self.robots_of(slot)


@stage
def _advance_lives(
    scene: Scene, lives: Records, gains: Floats, scores: Floats, totals: Floats, lifetime_ticks: int, within: float
) -> int:
    """Move this tick's gains into each life's scores, and return how many lives have ended."""
    ended, squad = 0, gains.shape[1] // len(lives)
    for slot, life in enumerate(lives):
        for objective in range(len(gains)):
            scores[slot, objective] = 0.0
        if not life["running"]:
            continue
        life["ticks"] += 1
        survivor = False
        for robot in range(slot * squad, (slot + 1) * squad):
            alive = scene.bodies[robot]["alive"]
            survivor |= alive
            if alive or scene.arms[robot]["taken"] > 0:  # the tick of its death counts
                life["robot_ticks"] += 1
                _record_targets_reached(scene, robot, life, within)
                for objective in range(len(gains)):
                    scores[slot, objective] += gains[objective, robot]
                    totals[slot, objective] += gains[objective, robot]
        if not survivor or life["ticks"] >= lifetime_ticks:
            life["ending"] = _TIME_OUT if survivor else _DESTROYED
            ended += 1
    for objective in range(len(gains)):
        for robot in range(gains.shape[1]):
            gains[objective, robot] = 0.0
    return ended


@kernel
def _record_targets_reached(scene: Scene, robot: int, life: Any, within: float) -> None:
    """Update how near a life has come to a target in sight. A wall may hide the nearest one, so all are tried."""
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
