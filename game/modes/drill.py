"""Robots living one life after another on a level, and how those lives go. Training and exams both run on this."""

from typing import NamedTuple

import numpy as np

from game.files.disk import FileError
from game.files.library import TEAMS
from game.sim.enemies import Squad
from game.sim.level import Level
from game.sim.roster import Rivals
from game.sim.scoring import Scorecard
from game.sim.state import Floats, to_ticks
from game.sim.team import Lineup
from game.sim.world import World


def rivals_for(level: Level, known: Rivals | None = None) -> Rivals:
    """The teams of the level's squads. Those already `known` are not read again."""
    names = {enemy.team for enemy in level.enemies if isinstance(enemy, Squad)}
    try:
        return {name: (known or {}).get(name) or TEAMS.named(name) for name in sorted(names)}
    except FileError as error:
        raise FileError(f"The level {level.name!r} has a squad whose team cannot be had", str(error)) from error


class Life(NamedTuple):
    robot: int
    scores: Floats
    """Per tick lived, in the order of `OBJECTIVES`."""
    met_goal: bool


class Drill:
    def __init__(self, level: Level, lineup: Lineup, rng: np.random.Generator, rivals: Rivals) -> None:
        self.world = World(level, rng, [lineup], rivals)
        self.scorecard = Scorecard(len(lineup.genomes))
        self.level, self.lifetime_ticks = level, to_ticks(level.lifetime)

    def tick(self) -> list[Life]:
        """Run the world for a tick. Returns the lives that ended; those robots have already begun their next."""
        self.world.tick()
        return [self._end_life(robot) for robot in self.scorecard.score(self.world, self.lifetime_ticks)]

    def start_life(self, robot: int) -> None:
        self.world.respawn(robot)
        self.scorecard.restart(robot)

    def change_level(self, level: Level, rivals: Rivals) -> None:
        if not level.same_field_as(self.level):
            self.world.rearrange(level, rivals)
        self.level, self.lifetime_ticks = level, to_ticks(level.lifetime)

    def _end_life(self, robot: int) -> Life:
        goal = self.level.goal
        life = Life(robot, self.scorecard.per_tick(robot), goal is not None and self.scorecard.meets(goal, robot))
        self.start_life(robot)
        return life
