"""A battle: two armies of the same budget, with no learning."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.errors import FileError
from game.files.level import read_level
from game.model.level import Level
from game.model.outcome import MatchEnding, Outcome, ahead
from game.model.team import Lineup, Team
from game.play.matches.match import Match
from game.rules.victory import VictoryRules
from game.sim.classes import BUDGET, CLASSES, RIFLEMAN, costs_of
from game.sim.jit import stage
from game.sim.pipeline import Step, When
from game.sim.state import Floats, Records, Scene, record, to_ticks
from game.sim.world import World

ROBOTS_PER_SIDE = BUDGET // CLASSES[RIFLEMAN].cost
"""The size of an army of riflemen."""
DEFAULT_ARENA = "open-field"

_TICKS_TO_CLOSE, _NARROWEST_RING = to_ticks(15), 60.0
_NEVER = 2**62


_CLOCK = record("ring widest_ring", ints="ticks quiet_ticks tick_limit quiet_limit standoff_limit")
"""A tick is quiet if nobody is hurt in it. The ring's radius is infinite until it starts to close."""


class Battle(Match[None, None]):
    """A side that is wiped out loses. When the clock ends it, the side that has taken less damage wins.

    Once nobody has been hit for a while, a ring closes in and herds the sides together. Under a victory rule there is
    no ring: the fallen return in waves, and points decide before damage does.
    """

    name = "battle"

    def __init__(self, arena: Level, blue: Team, red: Team, seed: int, robots: int = ROBOTS_PER_SIDE) -> None:
        """With fewer `robots`, both armies are scaled down to the points of so many riflemen."""
        self.arena, self.teams, task = arena, (blue, red), arena.first_task
        lineups = [scaled_army(team, robots, seed) for team in self.teams]
        self.damage_taken, self.survivors = np.zeros(2), np.array([len(own.genomes) for own in lineups], float)
        patience = (_NEVER, _NEVER) if task.victory else (to_ticks(task.stalemate), to_ticks(task.standoff))
        self.state = np.array(
            [(math.inf, math.hypot(*task.size) / 2, 0, 0, to_ticks(task.time_limit), *patience)], _CLOCK
        )
        self.clock = self.state[0]
        super().__init__(task, (blue.name, red.name), [lineup.controller() for lineup in lineups], seed)

    def before_physics(self, world: World) -> Iterator[Step]:
        yield _pull_into_ring.bind(world.scene.bodies, self.state, world.layout.size[0] / 2, world.layout.size[1] / 2)

    def after_tick(self, world: World) -> Iterator[Step]:
        weights, victory = damage_weights(world.scene), world.rules_of(VictoryRules)
        scores = weights, self.damage_taken, self.survivors, self.state
        yield When(_keep_score.bind(world.scene, *scores, int(not victory)), self._end)
        if victory:
            yield When(victory.is_won(), self._end)
            yield When(_is_a_wave_due.bind(self.state, to_ticks(victory.victory.reinforce)), self._reinforce)

    def snapshot(self) -> float:
        return float(self.clock["ring"])

    def status(self) -> None:
        """Return nothing, because a battle is watched as a replay, which has the details."""

    def _reinforce(self) -> None:
        for unit in np.flatnonzero(~self.world.scene.bodies["alive"]).tolist():
            self.world.respawn(unit)

    def _end(self) -> Outcome:
        points = victory.points if (victory := self.world.rules_of(VictoryRules)) else (0.0, 0.0)
        ending: MatchEnding = "stalemate" if self.clock["quiet_ticks"] >= self.clock["quiet_limit"] else "time"
        winner = ahead(*-self.damage_taken)
        if points[0] != points[1]:
            ending, winner = "points", ahead(*points)
        elif not victory and not self.survivors.all():
            ending, winner = "elimination", ahead(*self.survivors)
        facts = {"damage_taken": self.damage_taken.tolist(), "survivors": self.survivors.tolist(), "points": points}
        self.outcome = Outcome(winner=winner, ending=ending, ticks=self.world.ticks, **facts)
        return self.outcome


def scaled_army(team: Team, riflemen: int, offset: int = 0) -> Lineup:
    """Return a team's army, scaled to the points of so many riflemen."""
    lineup = team.army_lineup()
    return lineup.scaled(max(round(len(lineup.genomes) * riflemen / ROBOTS_PER_SIDE), 1), offset)


def damage_weights(scene: Scene) -> Floats:
    """Return what each unit's hit points are worth. Losing a whole robot counts for as many riflemen as it costs."""
    healths = np.array([own.body_factors.get("health", 1) for own in CLASSES.values()])
    return costs_of(scene) / CLASSES[RIFLEMAN].cost / healths[scene.arms["robot_class"]]


def read_arena(path: Path) -> Level:
    level = read_level(path)
    if not level.first_task.red_spawn:
        raise FileError(path, "is not an arena: it needs a red_spawn beside its spawn")
    if level.has_many_tasks or level.first_task.match_kind != "battle":
        raise FileError(path, "is not an arena: a battle cannot have tasks or a track")
    return level


@stage
def _is_a_wave_due(clocks: Records, interval: int) -> bool:
    return clocks[0]["ticks"] % interval == 0 and clocks[0]["ticks"] < clocks[0]["tick_limit"]


@stage
def _keep_score(
    scene: Scene, weights: Floats, damage_taken: Floats, survivors: Floats, clocks: Records, ends_on_elimination: int
) -> bool:
    """Add up the tick's damage, count the living, close the ring, and return whether the battle is over."""
    hurt, clock = False, clocks[0]
    survivors[0] = survivors[1] = 0
    for unit, own in enumerate(scene.arms):
        side = int(unit >= scene.sights[0]["friends_end"])
        damage_taken[side] += own["taken"] * weights[unit]
        survivors[side] += own["health"] > 0
        hurt |= own["taken"] > 0
    clock["ticks"], clock["quiet_ticks"] = clock["ticks"] + 1, 0 if hurt else clock["quiet_ticks"] + 1
    if ends_on_elimination and min(survivors[0], survivors[1]) == 0:
        return True
    if clock["quiet_ticks"] >= clock["standoff_limit"] or clock["ring"] < math.inf:
        ring = min(clock["ring"], clock["widest_ring"]) - clock["widest_ring"] / _TICKS_TO_CLOSE
        clock["ring"] = max(ring, _NARROWEST_RING)
    return clock["quiet_ticks"] >= clock["quiet_limit"] or clock["ticks"] >= clock["tick_limit"]


@stage
def _pull_into_ring(bodies: Records, clocks: Records, centre_x: float, centre_y: float) -> None:
    """Drag whatever is outside a circle toward its centre, faster than it can drive away."""
    radius = clocks[0]["ring"]
    for body in bodies if radius < math.inf else bodies[:0]:
        dx, dy = centre_x - body["x"], centre_y - body["y"]
        distance = math.sqrt(dx**2 + dy**2)
        if body["alive"] and distance > radius:
            pull = 1.6 * body["speed"] * min((distance - radius) / 10, 1.0) / distance
            body["want_vx"] += dx * pull
            body["want_vy"] += dy * pull
