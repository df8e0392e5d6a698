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
from game.sim.pipeline import Pipeline, stop_when
from game.sim.roster import SquadControllers
from game.sim.rule_set import RuleSet
from game.sim.senses import SENSES, Requirement, inputs_of, robot_interface
from game.sim.state import ACTIONS, LIFE, Ending, Floats, Ints, Mask, Records, Scene, to_ticks
from game.sim.task import BaseTask
from game.sim.world import World

_LIVES_AVERAGED = 25
_TIME_OUT, _DESTROYED = int(Ending.TIME_OUT), int(Ending.DESTROYED)
_ENDINGS = tuple(Ending)


class FieldEnvironment(Environment):
    """With `observe` and `step`, the caller runs `controller`. It is still reset here, and its senses are computed."""

    interface = robot_interface()._replace(outputs=ACTIONS)

    def __init__(
        self,
        task: BaseTask,
        controller: Controller,
        rng: np.random.Generator,
        squads: SquadControllers | None = None,
        index: int = 0,
        standing_rules: Sequence[RuleSet[World]] = (),
        allies: Controller | None = None,
    ) -> None:
        self.world = World(task, rng, [controller], squads, standing_rules, allies)
        self.controller, self._index, self._standing_rules = controller, index, standing_rules
        slots = controller.size // task.robots_per_brain
        self.lives = np.zeros(slots, LIFE)
        self._ages, self._endings = self.lives["ticks"], self.lives["ending"]
        self._gains, self._tick_scores, self._totals = np.zeros((3, len(OBJECTIVES), controller.size))
        self._counts = np.zeros(controller.size, bool)
        """Whether each robot's gains count in this tick."""
        self._scores, self._squad = np.zeros((slots, len(OBJECTIVES))), task.robots_per_brain
        self._clear_life = _clear_life.bind(self.lives, self._totals, 0, 0)
        self.usual_life_ticks = float(to_ticks(task.first_life_seconds or task.lifetime))
        self._follow(task)
        for slot in range(slots):
            self._clear_life(slot, True)

    def observe(self) -> Floats:
        self.world.half_ticks[0].run()
        return self.world.blue_readings

    def step(self, actions: Floats) -> tuple[Floats, list[Life]]:
        self.world.blue_controls[:] = actions
        self.world.half_ticks[1].run()
        return self._tick_scores.T.reshape(len(self.lives), self._squad, -1).sum(axis=1), self.ended_lives()

    @property
    def whole_tick(self) -> Pipeline:
        return self.world.whole_tick

    def ended_lives(self) -> list[Life]:
        return [*map(self._end_life, self._endings.nonzero()[0].tolist())]

    def reset(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.respawn(unit)
        self._clear_life(slot, True)

    def withdraw(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.withdraw(unit)
        self._clear_life(slot, False)

    def idle(self, senses: Iterable[str]) -> frozenset[str]:
        """Return the inputs that always read 0 here, and the controls that have no effect."""
        features, robot = self.world.features, self.task.robot
        has_trigger = "enemies" in features and robot.gun.range and not robot.gun.automatic
        inputs = inputs_of([name for name in senses if SENSES[name].needs not in features])
        return frozenset((*inputs, *["fire"] * (not has_trigger), *["turn"] * (not robot.turn_rate)))

    def robots_of(self, slot: int) -> range:
        return range(slot * self._squad, (slot + 1) * self._squad)

    def scores(self) -> Floats:
        """Return each life's scores so far. They are per robot and tick, so that lives of any length compare."""
        self._average(0, len(self.lives))
        return self._scores.copy()

    def meets_goal(self, slot: int) -> bool:
        if not (goal := self.task.goal):
            return False
        for rules in self.world.rules:
            if (is_met := rules.meets_goal(slot)) is not None:
                return is_met
        return bool(self._closest.item(slot) <= goal.within)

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
        self.world.set_extra_rules([*self._standing_rules, *extra_rules])
        self._follow(self.task)

    def _follow(self, task: BaseTask) -> None:
        self.task, self.lifetime_ticks, self.lives_vary = task, to_ticks(task.lifetime), bool(task.first_life_seconds)
        self.usual_life_ticks = min(self.usual_life_ticks if self.lives_vary else np.inf, self.lifetime_ticks)
        self._within = float(task.goal.within if task.goal and task.goal.reach else 0)
        self._closest = self.lives["closest_enemy" if task.goal and task.goal.reach == "enemy" else "closest_flag"]
        self._is_copied = task.is_copied
        self._average = _average.bind(self.lives, self._totals, self._spans_of(task), self._scores, 0, 0)
        states: dict[Requirement, object] = {rules.name: rules.state for rules in self.world.rules}
        scorers = [
            objective.score.bind(states.get(objective.needs, self.world.scene), gains)
            for objective, gains in zip(OBJECTIVES.values(), self._gains, strict=True)
            if objective.needs in self.world.features
        ]
        scores = self._counts, self._gains, self._tick_scores, self._totals
        ageing = _advance_lives.bind(self.world.scene, self.lives, *scores, self.lifetime_ticks, self._within)
        endings = (step for rules in self.world.rules for step in rules.end_lives(self.world, self.lives))
        self.world.set_scoring([*scorers, stop_when(ageing), *endings])

    def _spans_of(self, task: BaseTask) -> Ints:
        """Return the robot ticks that each objective is averaged over, with 0 for those that were lived."""
        lifetime = self.lifetime_ticks * self._squad
        spans = {"life": 0, "nothing": 1, "lifetime": lifetime, "task": lifetime * task.scores_whole_lifetime}
        return np.array([spans[objective.averaged_over] for objective in OBJECTIVES.values()])

    def _end_life(self, slot: int) -> Life:
        ticks, ending = self._ages.item(slot), _ENDINGS[self._endings.item(slot)]
        if self.lives_vary:
            self.usual_life_ticks += (ticks - self.usual_life_ticks) / _LIVES_AVERAGED
        self._average(slot, slot + 1)
        return Life(slot, self._index, self._scores[slot].copy(), self.meets_goal(slot), ticks, ending)

    def _units_of(self, slot: int) -> Iterable[int]:
        """Return the units that start and end with a slot's life. In a copy of the field, those include the enemies."""
        return chain(*self.world.roster.sides_of(slot)) if self._is_copied else self.robots_of(slot)


@stage
def _advance_lives(
    scene: Scene,
    lives: Records,
    counts: Mask,
    gains: Floats,
    scores: Floats,
    totals: Floats,
    lifetime_ticks: int,
    within: float,
) -> int:
    """Move this tick's gains into each life's scores, and return how many lives have ended."""
    ended, squad = 0, len(counts) // len(lives)
    for slot, life in enumerate(lives):
        survivor = False
        for robot in range(slot * squad, (slot + 1) * squad):
            alive = scene.bodies[robot]["alive"]
            survivor |= alive
            counts[robot] = life["running"] and (alive or scene.arms[robot]["taken"] > 0)  # the tick of its death too
            if counts[robot]:
                life["robot_ticks"] += 1
                _record_targets_reached(scene, robot, life, within)
        life["ticks"] += life["running"]
        if life["running"] and (not survivor or life["ticks"] >= lifetime_ticks):
            life["ending"] = _TIME_OUT if survivor else _DESTROYED
            ended += 1
    for objective in range(len(gains)):
        for robot in range(len(counts)):
            gain, gains[objective, robot] = gains[objective, robot], 0.0
            scores[objective, robot] = gain if counts[robot] else 0.0
            totals[objective, robot] += scores[objective, robot]
    return ended


@stage
def _average(lives: Records, totals: Floats, spans: Ints, scores: Floats, first: int, end: int) -> None:
    squad = totals.shape[1] // len(lives)
    for slot in range(first, end):
        for objective, span in enumerate(spans):
            total = 0.0
            for robot in range(slot * squad, (slot + 1) * squad):
                total += totals[objective, robot]
            scores[slot, objective] = total / (span or max(lives[slot]["robot_ticks"], 1))


@stage
def _clear_life(lives: Records, totals: Floats, slot: int, running: int) -> None:
    life, squad = lives[slot], totals.shape[1] // len(lives)
    life["closest_flag"] = life["closest_enemy"] = math.inf
    life["ticks"], life["robot_ticks"], life["ending"], life["running"] = 0, 0, 0, running
    for objective in range(len(totals)):
        for robot in range(slot * squad, (slot + 1) * squad):
            totals[objective, robot] = 0.0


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
