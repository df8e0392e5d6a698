"""Two teams, no learning, to the end."""

import math
from pathlib import Path

import numpy as np

from game.files.disk import FileError
from game.files.level import read_level
from game.sim.jit import stage
from game.sim.level import Level
from game.sim.outcome import Ending, Outcome, Winner
from game.sim.state import Floats, Records, to_ticks
from game.sim.team import Team
from game.sim.world import World

ROBOTS_A_SIDE = 50
DEFAULT_ARENA = "open-field"

_TICKS_TO_CLOSE, _NARROWEST_RING = to_ticks(15), 60.0


class Battle:
    """A side that is wiped out loses. When the clock ends it, the side that has taken less damage wins.

    Once nobody has been hit for a while, a ring closes in and herds the sides together.
    """

    def __init__(self, arena: Level, blue: Team, red: Team, seed: int) -> None:
        self.arena, self.teams, self.seed = arena, (blue, red), seed
        ranks = [team.lineup(ROBOTS_A_SIDE) for team in self.teams]
        # A level's enemies would fight for red, so they sit battles out.
        self.world = World(arena.changed(enemies=()), np.random.default_rng(seed), ranks, rivals={})
        self.damage_taken = np.zeros(2)
        self.survivors = np.full(2, float(ROBOTS_A_SIDE))
        self.quiet_ticks = 0
        self.result: Outcome | None = None
        self.tick_limit, self.quiet_limit = to_ticks(arena.time_limit), to_ticks(arena.stalemate)
        self._standoff_ticks, self._widest_ring = to_ticks(arena.standoff), math.hypot(*arena.size) / 2

    def tick(self) -> None:
        if self.result:
            return
        self.world.tick()
        if _tally(self.world.scene.arms, self.damage_taken, self.survivors):
            self.quiet_ticks = 0
            if self.survivors[0] == 0 or self.survivors[1] == 0:
                self._end(ahead(self.survivors), "elimination")
                return
        else:
            self.quiet_ticks += 1
        if self.quiet_ticks >= self._standoff_ticks or self.world.ring < math.inf:
            closer = min(self.world.ring, self._widest_ring) - self._widest_ring / _TICKS_TO_CLOSE
            self.world.ring = max(closer, _NARROWEST_RING)
        if self.quiet_ticks >= self.quiet_limit:
            self._end(ahead(-self.damage_taken), "stalemate")
        elif self.world.ticks >= self.tick_limit:
            self._end(ahead(-self.damage_taken), "time")

    def finish(self) -> Outcome:
        while not self.result:
            self.tick()
        return self.result

    def _end(self, winner: Winner, ending: Ending) -> None:
        (blue_damage, red_damage), (blue_left, red_left) = self.damage_taken.tolist(), map(int, self.survivors)
        self.result = Outcome(
            winner=winner,
            ending=ending,
            ticks=self.world.ticks,
            damage_taken=(blue_damage, red_damage),
            survivors=(blue_left, red_left),
        )


def read_arena(path: Path) -> Level:
    level = read_level(path)
    if not level.red_spawn:
        raise FileError(path, "is not an arena: it needs a red_spawn beside its spawn")
    if level.tasks or level.track:
        raise FileError(path, "is not an arena: a battle cannot have tasks or a track")
    return level


def ahead(scores: Floats) -> Winner:
    blue, red = scores
    return "draw" if abs(blue - red) < 1e-6 else "blue" if blue > red else "red"


@stage
def _tally(arms: Records, damage_taken: Floats, survivors: Floats) -> bool:
    """Add up the tick's damage, count the living, and say whether anyone was hurt."""
    hurt = False
    survivors[0] = survivors[1] = 0
    for unit, own in enumerate(arms):
        side = unit // ROBOTS_A_SIDE
        damage_taken[side] += own["taken"]
        survivors[side] += own["health"] > 0
        hurt |= own["taken"] > 0
    return hurt
