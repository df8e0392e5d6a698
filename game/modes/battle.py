"""Two teams, no learning, to the end."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from game.files.disk import FileError
from game.files.level import read_level
from game.sim.jit import kernel
from game.sim.level import Level
from game.sim.roster import fill_ranks
from game.sim.state import TICKS_PER_SECOND, Floats, Records, to_ticks
from game.sim.team import Team
from game.sim.world import World

ROBOTS_A_SIDE = 50
DEFAULT_ARENA = "open-field"
SIDES = ("blue", "red")

Winner = Literal["blue", "red", "draw"]
Ending = Literal["elimination", "time", "stalemate"]


@dataclass(frozen=True)
class BattleResult:
    winner: Winner
    ending: Ending


class Battle:
    """A side that is wiped out loses. When the clock ends it, the side that has taken less damage wins."""

    def __init__(self, arena: Level, blue: Team, red: Team, seed: int) -> None:
        self.arena, self.teams = arena, (blue, red)
        ranks = [fill_ranks(team.genomes(), ROBOTS_A_SIDE) for team in self.teams]
        # A level's enemies would fight for red, so they sit battles out.
        self.world = World(arena.changed(enemies=()), np.random.default_rng(seed), ranks, rivals={})
        self.damage_taken = np.zeros(2)
        self.survivors = np.full(2, float(ROBOTS_A_SIDE))
        self.quiet_ticks = 0
        self.result: BattleResult | None = None
        self.tick_limit, self.quiet_limit = to_ticks(arena.time_limit), to_ticks(arena.stalemate)

    def tick(self) -> None:
        if self.result:
            return
        self.world.tick()
        if _tally(self.world.scene.arms, self.damage_taken, self.survivors):
            self.quiet_ticks = 0
            if self.survivors[0] == 0 or self.survivors[1] == 0:
                self.result = BattleResult(_ahead(self.survivors), "elimination")
                return
        else:
            self.quiet_ticks += 1
        if self.quiet_ticks >= self.quiet_limit:
            self.result = BattleResult(_ahead(-self.damage_taken), "stalemate")
        elif self.world.ticks >= self.tick_limit:
            self.result = BattleResult(_ahead(-self.damage_taken), "time")

    def finish(self) -> BattleResult:
        while not self.result:
            self.tick()
        return self.result

    def headline(self) -> str:
        assert self.result is not None
        winner = self.result.winner
        return "A draw" if winner == "draw" else f"{self.teams[SIDES.index(winner)].name} ({winner}) wins"

    def explanation(self) -> str:
        assert self.result is not None
        drawn, after = self.result.winner == "draw", f"after {self.world.ticks / TICKS_PER_SECOND:.0f} seconds"
        if self.result.ending == "elimination":
            return f"Elimination: {'both sides were' if drawn else 'the other side was'} wiped out {after}."
        reason = "Time ran out" if self.result.ending == "time" else "Stalemate"
        quiet = f", with no hit in the last {self.arena.stalemate:g}" if self.result.ending == "stalemate" else ""
        return f"{reason} {after}{quiet}. {'Both took the same damage' if drawn else 'The winner took less damage'}."


def read_arena(path: Path) -> Level:
    level = read_level(path)
    if not level.red_spawn:
        raise FileError(path, "is not an arena: it needs a red_spawn beside its spawn")
    return level


def _ahead(scores: Floats) -> Winner:
    blue, red = scores
    return "draw" if abs(blue - red) < 1e-6 else "blue" if blue > red else "red"


@kernel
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
