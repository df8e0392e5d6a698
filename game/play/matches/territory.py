"""Territory: two commanders send platoons of trained robots to take and hold control points.

The control points are the level's flags. Robots sense none of them: each senses only its platoon's order, as its flag.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.errors import FileError, RefusedError
from game.model.level import Level
from game.model.team import Lineup, Team
from game.play.matches.battle import ROBOTS_PER_SIDE, read_arena, scaled_army
from game.play.matches.match import Match
from game.sim.classes import CLASSES, RIFLEMAN, costs_of
from game.sim.definition import Point
from game.sim.pieces import Flag
from game.sim.pipeline import Step
from game.sim.state import TICK, Floats, to_ticks
from game.sim.world import World

PLATOONS, _RIFLEMEN_A_SIDE = 4, 40
POINT_RADIUS = 55.0
TIME_LIMIT_TICKS, WAVE_TICKS = to_ticks(300), to_ticks(10)
_SECONDS_TO_CAPTURE, _SCORE_FOR_EACH_POINT = 4.0, 70
_SMALLEST_WAVE, _LARGEST_WAVE = 4, 26
_MAX_POINTS = 12


@dataclass(frozen=True)
class Order:
    side: int
    platoon: int
    to: Point


@dataclass(frozen=True)
class ModeOrder:
    """An order that tells a platoon of multitask brains which mode to use."""

    side: int
    platoon: int
    mode: int


@dataclass
class ControlPoint:
    at: Point
    hold: float = 0.0
    """How firmly the point is held, from 1 for blue to -1 for red."""
    owner: int | None = None

    def update(self, blue: float, red: float) -> None:
        """Shift the hold toward the side with the greater force here. It must undo the other side's hold first."""
        pressure = (blue - red) / (blue + red or 1)
        if not blue + red and self.owner is not None:  # an empty point drifts back to its owner
            pressure = 0.25 * (1 - 2 * self.owner)
        self.hold = min(max(self.hold + pressure * TICK / _SECONDS_TO_CAPTURE, -1), 1)
        if abs(self.hold) == 1:
            self.owner = int(self.hold < 0)
        elif self.owner is not None and self.hold * (1 - 2 * self.owner) <= 0:
            self.owner = None


def read_map(path: Path) -> Level:
    level = read_arena(path)
    if not 1 <= len(level.first_task.flags) <= _MAX_POINTS:
        raise FileError(path, f"is not a map: it needs from 1 to {_MAX_POINTS} flags to fight over")
    return level


def _lineup_of(team: Team) -> Lineup:
    """Return a side's robots, which the platoons take in turn.

    Of a single team, every platoon so gets some of the best brains. Of an army, each gets one quarter, in order.
    """
    if not team.platoon:
        return team.lineup(team.robots_in_battle * _RIFLEMEN_A_SIDE // ROBOTS_PER_SIDE)
    army = scaled_army(team, _RIFLEMEN_A_SIDE)
    army = army.scaled(max(len(army.genomes), PLATOONS))
    return army.picked(np.argsort(np.argsort(np.arange(len(army.genomes)) % PLATOONS, kind="stable")).tolist())


def _check_index(name: str, index: int, count: int) -> None:
    if not isinstance(index, Integral) or not 0 <= index < count:
        raise RefusedError(f"the {name} should be a whole number from 0 to {count - 1}, not {index!r}")


def _check_platoon(side: int, platoon: int) -> None:
    _check_index("side", side, 2)
    _check_index("platoon", platoon, PLATOONS)


def _checked_place(place: Point, size: Point) -> Point:
    match np.array(place, object).tolist():
        case [Real() as x, Real() as y] if 0 <= float(x) <= size[0] and 0 <= float(y) <= size[1]:
            return float(x), float(y)
    raise RefusedError(f"the place should be two numbers within the {size[0]:g} by {size[1]:g} field, not {place!r}")


class Platoon(NamedTuple):
    strength: int
    size: int
    centre: Point
    order: Point
    mode: int


class TerritoryStatus(NamedTuple):
    """The state of a game of territory. Each list of two has blue's value and then red's."""

    points: list[ControlPoint]
    scores: Floats
    target_score: int
    platoons: list[list[Platoon]]
    modes: list[list[str]]
    zones_held: list[int]
    returning: list[int]
    """How many robots the next wave brings back."""


class Territory(Match[Order | ModeOrder, TerritoryStatus]):
    """Each point that a side holds scores one a second. The first to the target wins, or else the leader at the end."""

    name = "territory"

    def __init__(
        self,
        level: Level,
        blue: Team,
        red: Team,
        seed: int,
        commander: Callable[[Territory], Iterable[Order]] | None = None,
    ) -> None:
        """A `commander` is asked for orders before every tick."""
        task, self.commander = level.first_task, commander
        assert task.red_spawn is not None
        self.points = [ControlPoint(flag.at) for flag in task.flags]
        self.target_score, self.scores = _SCORE_FOR_EACH_POINT * len(self.points), np.zeros(2)
        self.modes = [blue.modes_to_order(), red.modes_to_order()]
        self._places = np.array([complex(*point.at) for point in self.points])
        self._brains = [_lineup_of(team).controller() for team in (blue, red)]
        at_home = [Flag(at=spawn.at) for spawn in (task.spawn, task.red_spawn) for _ in range(PLATOONS)]
        super().__init__(task.changed(flags=at_home, victory=None), (blue.name, red.name), self._brains, seed)
        for flag in range(2 * PLATOONS):
            sights = self.world.scene.sights[self.rows_of(*divmod(flag, PLATOONS))]
            sights["flags_start"], sights["flags_end"] = flag, flag + 1

    def rows_of(self, side: int, platoon: int) -> slice:
        _check_platoon(side, platoon)
        units = self.world.roster.teams[side].units
        return slice(units.start + platoon, units.stop, PLATOONS)

    def size_of(self, side: int, platoon: int) -> int:
        return len(self.world.scene.arms[self.rows_of(side, platoon)])

    def order_of(self, side: int, platoon: int) -> Point:
        _check_platoon(side, platoon)
        return self.world.scene.flags[side * PLATOONS + platoon].tolist()

    def strength(self, side: int, platoon: int) -> int:
        return int(self.world.scene.bodies["alive"][self.rows_of(side, platoon)].sum())

    def centre_of(self, side: int, platoon: int) -> Point:
        """Return the median position of a platoon's robots, or its spawn if none is left."""
        bodies = self.world.scene.bodies[self.rows_of(side, platoon)]
        living = bodies[bodies["alive"]]
        if not len(living):
            return self.world.roster.teams[side].home.at
        return float(np.median(living["x"])), float(np.median(living["y"]))

    def fallen(self, side: int) -> int:
        return sum(self.size_of(side, platoon) - self.strength(side, platoon) for platoon in range(PLATOONS))

    def held_by(self, side: int) -> int:
        return sum(point.owner == side for point in self.points)

    def wave_size(self, side: int) -> int:
        """Return the size of a wave. It grows with the enemy's share of the map, to allow a comeback."""
        riflemen = _SMALLEST_WAVE + (_LARGEST_WAVE - _SMALLEST_WAVE) * self.held_by(1 - side) // len(self.points)
        mean_cost = costs_of(self.world.scene)[self.world.roster.teams[side].rows].mean()
        return max(round(riflemen * CLASSES[RIFLEMAN].cost / mean_cost), 1)

    def forces_at_points(self, radius: float = POINT_RADIUS) -> np.ndarray:
        """Return a row for each point, with the blue and the red force near it, counted in riflemen by cost."""
        robots = self.world.scene.bodies[: len(self.world.scene.arms)]
        inside = (np.abs(robots["x"] + 1j * robots["y"] - self._places[:, None]) <= radius) & robots["alive"]
        forces = inside * costs_of(self.world.scene) / CLASSES[RIFLEMAN].cost
        return np.add.reduceat(forces, [team.first for team in self.world.roster.teams], axis=1)

    def mode_of(self, side: int, platoon: int) -> int:
        _check_platoon(side, platoon)
        return int(self._brains[side].networks.selected_modes[platoon])

    def _apply(self, order: Order | ModeOrder) -> None:
        """Carry out an order. One that is not valid raises `RefusedError`, and changes nothing."""
        _check_platoon(order.side, order.platoon)
        if isinstance(order, ModeOrder):
            _check_index("mode", order.mode, len(self.modes[order.side]) or 1)
            self._brains[order.side].networks.selected_modes[order.platoon :: PLATOONS] = order.mode
        else:
            place = _checked_place(order.to, self.world.layout.size)
            self.world.scene.flags[order.side * PLATOONS + order.platoon] = place

    def advance(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            for order in self.commander(self) if self.commander and not self.outcome else ():
                self._apply(order)
            super().advance()

    def after_tick(self, world: World) -> Iterator[Step]:
        yield partial(self._keep_score, world)

    def _keep_score(self, world: World) -> None:
        for point, (blue, red) in zip(self.points, self.forces_at_points().tolist(), strict=True):
            point.update(blue, red)
            if point.owner is not None:
                self.scores[point.owner] += TICK
        if world.ticks % WAVE_TICKS == 0:
            self._reinforce()
        if self.scores.max() >= self.target_score or world.ticks >= TIME_LIMIT_TICKS:
            self._end_on_points(*self.scores.tolist())

    def status(self) -> TerritoryStatus:
        facts = self.strength, self.size_of, self.centre_of, self.order_of, self.mode_of
        platoons = [[Platoon._make(fact(side, each) for fact in facts) for each in range(PLATOONS)] for side in (0, 1)]
        points, held = list(map(replace, self.points)), [self.held_by(side) for side in (0, 1)]
        returning = [min(self.wave_size(side), self.fallen(side)) for side in (0, 1)]
        return TerritoryStatus(points, self.scores.copy(), self.target_score, platoons, self.modes, held, returning)

    def _reinforce(self) -> None:
        """Bring destroyed robots back at their spawn, into the weakest platoon first."""
        alive = self.world.scene.bodies["alive"]
        for side in range(2):
            for _ in range(self.wave_size(side)):
                rows = self.rows_of(
                    side, min(range(PLATOONS), key=lambda own: self.strength(side, own) - self.size_of(side, own))
                )
                if not alive[rows].all():
                    self.world.respawn(rows.start + rows.step * int(alive[rows].argmin()))
