"""A battle: fifty robots against fifty, with no learning."""

import math
from pathlib import Path

import numpy as np

from game.errors import FileError
from game.files.level import read_level
from game.model.level import Level
from game.model.outcome import MatchEnding, Outcome, Winner, ahead
from game.model.team import Team
from game.play.matches.match import Match
from game.sim.jit import stage
from game.sim.state import Floats, Records, to_ticks
from game.sim.world import World

ROBOTS_PER_SIDE = 50
DEFAULT_ARENA = "open-field"

_TICKS_TO_CLOSE, _NARROWEST_RING = to_ticks(15), 60.0


class Battle(Match[None, None]):
    """A side that is wiped out loses. When the clock ends it, the side that has taken less damage wins.

    Once nobody has been hit for a while, a ring closes in and herds the sides together.
    """

    name = "battle"

    def __init__(self, arena: Level, blue: Team, red: Team, seed: int) -> None:
        self.arena, self.teams, task = arena, (blue, red), arena.first_task
        self.damage_taken, self.survivors = np.zeros(2), np.full(2, float(ROBOTS_PER_SIDE))
        self.quiet_ticks, self.ring = 0, math.inf
        self.tick_limit, self._quiet_limit = to_ticks(task.time_limit), to_ticks(task.stalemate)
        self._standoff_ticks, self._widest_ring = to_ticks(task.standoff), math.hypot(*task.size) / 2
        controllers = [team.lineup(ROBOTS_PER_SIDE).controller() for team in self.teams]
        super().__init__(task, (blue.name, red.name), controllers, seed)

    def before_physics(self, world: World) -> None:
        if self.ring < math.inf:
            _pull_into_ring(world.scene.bodies, world.layout.size[0] / 2, world.layout.size[1] / 2, self.ring)

    def after_tick(self, world: World) -> None:
        if _tally(world.scene.arms, self.damage_taken, self.survivors):
            self.quiet_ticks = 0
            if self.survivors[0] == 0 or self.survivors[1] == 0:
                self._end(ahead(*self.survivors), "elimination")
                return
        else:
            self.quiet_ticks += 1
        if self.quiet_ticks >= self._standoff_ticks or self.ring < math.inf:
            self.ring = max(min(self.ring, self._widest_ring) - self._widest_ring / _TICKS_TO_CLOSE, _NARROWEST_RING)
        if self.quiet_ticks >= self._quiet_limit:
            self._end(ahead(*-self.damage_taken), "stalemate")
        elif self.ticks >= self.tick_limit:
            self._end(ahead(*-self.damage_taken), "time")

    def snapshot(self) -> float:
        return self.ring

    def status(self) -> None:
        """Return nothing, because a battle is watched as a replay, which has the details."""

    def _end(self, winner: Winner, ending: MatchEnding) -> None:
        (blue_damage, red_damage), (blue_left, red_left) = self.damage_taken.tolist(), map(int, self.survivors)
        damage, left = (blue_damage, red_damage), (blue_left, red_left)
        self.outcome = Outcome(winner=winner, ending=ending, ticks=self.ticks, damage_taken=damage, survivors=left)


def read_arena(path: Path) -> Level:
    level = read_level(path)
    if not level.first_task.red_spawn:
        raise FileError(path, "is not an arena: it needs a red_spawn beside its spawn")
    if level.has_many_tasks or level.first_task.match_kind != "battle":
        raise FileError(path, "is not an arena: a battle cannot have tasks or a track")
    return level


@stage
def _tally(arms: Records, damage_taken: Floats, survivors: Floats) -> bool:
    """Add up the tick's damage, count the living, and say whether anyone was hurt."""
    hurt = False
    survivors[0] = survivors[1] = 0
    for unit, own in enumerate(arms):
        side = unit // ROBOTS_PER_SIDE
        damage_taken[side] += own["taken"]
        survivors[side] += own["health"] > 0
        hurt |= own["taken"] > 0
    return hurt


@stage
def _pull_into_ring(bodies: Records, centre_x: float, centre_y: float, radius: float) -> None:
    """Drag whatever is outside a circle toward its centre, faster than it can drive away."""
    for body in bodies:
        dx, dy = centre_x - body["x"], centre_y - body["y"]
        distance = math.sqrt(dx**2 + dy**2)
        if body["alive"] and distance > radius:
            pull = 1.6 * body["speed"] * min((distance - radius) / 10, 1.0) / distance
            body["want_vx"] += dx * pull
            body["want_vy"] += dy * pull
