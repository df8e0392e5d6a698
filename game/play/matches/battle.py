"""A battle: fifty robots against fifty, with no learning."""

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
from game.sim.jit import stage
from game.sim.pipeline import Step, When
from game.sim.state import Floats, Records, record, to_ticks
from game.sim.world import World

ROBOTS_PER_SIDE = 50
DEFAULT_ARENA = "open-field"

_TICKS_TO_CLOSE, _NARROWEST_RING = to_ticks(15), 60.0


_CLOCK = record("ring widest_ring", ints="ticks quiet_ticks tick_limit quiet_limit standoff_limit")
"""A tick is quiet if nobody is hurt in it. The ring's radius is infinite until it starts to close."""


class Battle(Match[None, None]):
    """A side that is wiped out loses. When the clock ends it, the side that has taken less damage wins.

    Once nobody has been hit for a while, a ring closes in and herds the sides together.
    """

    name = "battle"

    def __init__(self, arena: Level, blue: Team, red: Team, seed: int, robots: int = ROBOTS_PER_SIDE) -> None:
        self.arena, self.teams, task = arena, (blue, red), arena.first_task
        self.damage_taken, self.survivors = np.zeros(2), np.full(2, float(robots))
        limits = to_ticks(task.time_limit), to_ticks(task.stalemate), to_ticks(task.standoff)
        self.state = np.array([(math.inf, math.hypot(*task.size) / 2, 0, 0, *limits)], _CLOCK)
        self.clock = self.state[0]
        controllers = [_evenly_chosen(team.lineup(ROBOTS_PER_SIDE), robots, seed).controller() for team in self.teams]
        super().__init__(task, (blue.name, red.name), controllers, seed)

    def before_physics(self, world: World) -> Iterator[Step]:
        yield _pull_into_ring.bind(world.scene.bodies, self.state, world.layout.size[0] / 2, world.layout.size[1] / 2)

    def after_tick(self, world: World) -> Iterator[Step]:
        yield When(_keep_score.bind(world.scene.arms, self.damage_taken, self.survivors, self.state), self._end)

    def snapshot(self) -> float:
        return float(self.clock["ring"])

    def status(self) -> None:
        """Return nothing, because a battle is watched as a replay, which has the details."""

    def _end(self) -> Outcome:
        is_stalemate = self.clock["quiet_ticks"] >= self.clock["quiet_limit"]
        ending: MatchEnding = "elimination" if not self.survivors.all() else "stalemate" if is_stalemate else "time"
        winner = ahead(*self.survivors) if ending == "elimination" else ahead(*-self.damage_taken)
        damage, left, ticks = self.damage_taken.tolist(), self.survivors.tolist(), self.world.ticks
        self.outcome = Outcome(winner=winner, ending=ending, ticks=ticks, damage_taken=damage, survivors=left)
        return self.outcome


def _evenly_chosen(lineup: Lineup, robots: int, seed: int) -> Lineup:
    """Return a smaller lineup in the same proportions. The seed decides which brains are left out."""
    size = len(lineup.genomes)
    return lineup._replace(genomes=[lineup.genomes[(size * place + seed % size) // robots] for place in range(robots)])


def read_arena(path: Path) -> Level:
    level = read_level(path)
    if not level.first_task.red_spawn:
        raise FileError(path, "is not an arena: it needs a red_spawn beside its spawn")
    if level.has_many_tasks or level.first_task.match_kind != "battle":
        raise FileError(path, "is not an arena: a battle cannot have tasks or a track")
    return level


@stage
def _keep_score(arms: Records, damage_taken: Floats, survivors: Floats, clocks: Records) -> bool:
    """Add up the tick's damage, count the living, close the ring, and return whether the battle is over."""
    hurt, clock = False, clocks[0]
    survivors[0] = survivors[1] = 0
    for unit, own in enumerate(arms):
        side = int(2 * unit >= len(arms))
        damage_taken[side] += own["taken"]
        survivors[side] += own["health"] > 0
        hurt |= own["taken"] > 0
    clock["ticks"], clock["quiet_ticks"] = clock["ticks"] + 1, 0 if hurt else clock["quiet_ticks"] + 1
    if survivors[0] == 0 or survivors[1] == 0:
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
