"""One task: a world, and the score of each brain's present life in it."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from game.files.disk import FileError
from game.files.library import TEAMS
from game.sim.enemies import Squad
from game.sim.events import Event
from game.sim.level import Level
from game.sim.roster import Rivals
from game.sim.scoring import Scorecard
from game.sim.state import Floats, to_ticks
from game.sim.team import Lineup
from game.sim.world import World
from neat import Genome

_LIVES_AVERAGED = 25


def rivals_for(level: Level, known: Rivals | None = None) -> Rivals:
    """The teams of the level's squads. Those already `known` are not read again."""
    names = {enemy.team for task in level.all_tasks for enemy in task.enemies if isinstance(enemy, Squad)}
    try:
        return {name: (known or {}).get(name) or TEAMS.named(name) for name in sorted(names)}
    except FileError as error:
        raise FileError(f"The level {level.name!r} has a squad whose team cannot be had", str(error)) from error


class Drill:
    def __init__(self, level: Level, lineup: Lineup, rng: np.random.Generator, rivals: Rivals) -> None:
        self.world = World(level, rng, [lineup], rivals)
        self.scorecard = Scorecard(self.world)
        self.usual_life_ticks = float(to_ticks(3 if level.track else level.lifetime))
        self._follow(level)

    def tick(self) -> list[int]:
        """Returns the slots whose life is over. The caller starts their next, or withdraws them."""
        self.world.tick()
        ended = self.scorecard.score(self.lifetime_ticks, self._escape, self.finish, self._within)
        for slot in ended if self.lives_vary else ():
            self.usual_life_ticks += (self.scorecard.lives[slot]["ticks"] - self.usual_life_ticks) / _LIVES_AVERAGED
        return ended

    def robots_of(self, slot: int) -> range:
        return range(slot * self.level.squad_size, (slot + 1) * self.level.squad_size)

    def lead_robot(self, slot: int) -> int:
        """The one that stands for its squad: the first that is alive."""
        robots = self.robots_of(slot)
        return robots[int(self.world.scene.bodies["alive"][robots.start : robots.stop].argmax())]

    def scores(self, slot: int) -> Floats:
        return self.scorecard.scores(slot, self.lifetime_ticks)

    def meets_goal(self, slot: int) -> bool:
        return self.level.goal is not None and self.scorecard.meets(self.level.goal, slot, self.finish)

    def load(self, slot: int, genome: Genome, awake: bool, as_predictor: bool) -> None:
        bank = self.world.roster.teams[0].predictors if as_predictor else self.world.blue_brains
        assert bank is not None
        for robot in self.robots_of(slot):
            bank.load(robot, genome)
            if not awake:
                bank.sleep(robot)

    def start_life(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.respawn(unit)
        self.scorecard.restart(slot)

    def withdraw(self, slot: int) -> None:
        for unit in self._units_of(slot):
            self.world.withdraw(unit)
        self.scorecard.restart(slot, running=False)

    def announce(self, event: Event, slot: int) -> None:
        for robot in self.robots_of(slot):
            self.world.announce(event, robot)

    def change_level(self, level: Level, rivals: Rivals) -> None:
        if not level.same_field_as(self.level):
            self.world.rearrange(level, rivals)
        if level.track != self.level.track:  # progress round the old one means nothing
            for slot in self.scorecard.lives["running"].nonzero()[0].tolist():
                self.start_life(slot)
        self._follow(level)

    def _follow(self, level: Level) -> None:
        self.level, self.lifetime_ticks = level, to_ticks(level.lifetime)
        self.lives_vary = bool(level.bouts or level.track)
        """Whether most lives end early. Births then keep pace with them."""
        self.usual_life_ticks = min(self.usual_life_ticks if self.lives_vary else np.inf, self.lifetime_ticks)
        self.finish = float(level.track.road.length * level.laps if level.track else 0)
        self._within = float(level.goal.within if level.goal and level.goal.reach else 0)
        self._escape = float(level.bouts.escape if level.bouts else 0)

    def _units_of(self, slot: int) -> Iterable[int]:
        """A bout's enemies come and go with its robots."""
        return chain(*self.world.roster.sides_of(slot)) if self.level.bouts else (slot,)
