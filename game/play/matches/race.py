"""Two teams, or the player and a team, on one track with collisions on."""

import cmath
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from game.errors import FileError
from game.files.level import read_level
from game.model.level import Level
from game.model.outcome import Outcome
from game.model.team import Team
from game.play import commands
from game.play.matches.match import Match
from game.rules.track.rules import TrackRules
from game.sim.chassis import put
from game.sim.controllers import Idle
from game.sim.pipeline import Pipeline, Step
from game.sim.state import TICK, to_ticks
from game.sim.world import World

CARS_PER_SIDE, DEFAULT_TRACK = 4, "oval"
_POINTS = 10, 8, 6, 5, 4, 3, 2, 1
_GRID_ROW = 24.0
_TICKS_WITHOUT_HEADWAY, _TICKS_AFTER_THE_WINNER = to_ticks(8), to_ticks(30)


class Car(NamedTuple):
    unit: int
    side: int
    lap_ends: tuple[float, ...] = ()
    """The time at which each lap ended, in seconds from the start."""
    has_finished: bool = False

    @property
    def laps(self) -> list[float]:
        return np.diff(self.lap_ends, prepend=0).tolist()


class RaceStatus(NamedTuple):
    laps: int
    order: list[Car]
    has_player: bool


def read_track(path: Path) -> Level:
    level = read_level(path)
    if level.has_many_tasks or not level.first_task.track:
        raise FileError(path, "cannot be raced on: it needs one track")
    return level


class Race(Match[commands.Steer, RaceStatus]):
    """A race. With no blue team, the player drives blue's one car from the back of the grid."""

    name = "race"

    def __init__(self, level: Level, blue: Team | None, red: Team, laps: int, seed: int) -> None:
        task, self.laps, self._has_player, self._last_headway = level.first_task, laps, not blue, 0
        teams = [blue.lineup(CARS_PER_SIDE).controller() if blue else Idle(1), red.lineup(CARS_PER_SIDE).controller()]
        self.cars = [Car(unit, int(unit >= teams[0].size)) for unit in range(teams[0].size + CARS_PER_SIDE)]
        task = task.changed(robot=task.robot.changed(solid=True), red_spawn=task.spawn)
        super().__init__(task, (blue.name if blue else "You", red.name), teams, seed)
        self._track = cast(TrackRules, self.world.rules_of(TrackRules))
        sights = self.world.scene.sights
        sights["enemies_end"] = sights["enemies_start"]  # a team that was taught to fight should not chase its rivals
        self._line_up()
        Pipeline(self._track.measure(self.world)).run()

    def after_tick(self, world: World) -> Iterator[Step]:
        yield partial(self._keep_score, world)

    def _keep_score(self, world: World) -> Outcome | None:
        for unit, number, sector_ends in self._track.finished_laps:
            car = self.cars[unit]
            self.cars[unit] = car._replace(lap_ends=(*car.lap_ends, sector_ends[-1]), has_finished=number >= self.laps)
            if number >= self.laps:
                world.withdraw(unit)
        racing = world.scene.bodies["alive"][: len(self.cars)]
        waits_for_the_player = self._has_player and racing[0]
        if waits_for_the_player or (self._track.state["gain"][racing] > 0.2).any():
            self._last_headway = world.ticks
        first = min((car.lap_ends[-1] for car in self.cars if car.has_finished), default=np.inf)
        is_late = world.ticks > first / TICK + _TICKS_AFTER_THE_WINNER and not waits_for_the_player
        if not racing.any() or is_late or world.ticks - self._last_headway > _TICKS_WITHOUT_HEADWAY:
            self._end_on_points(*self._points())
        return self.outcome

    def status(self) -> RaceStatus:
        stations = self._track.state["station"]
        order = sorted(
            self.cars, key=lambda car: (0, car.lap_ends[-1]) if car.has_finished else (1, -stations[car.unit])
        )
        return RaceStatus(self.laps, order, self._has_player)

    def _apply(self, command: commands.Steer) -> None:
        self.world.steer(command.controls, 0 if self._has_player else None)

    def _points(self) -> list[int]:
        """Return each side's points for the cars that finished. Against the player, only a team's best car scores."""
        order = [car for car in self.status().order if car.has_finished]
        earned = [[worth for worth, car in zip(_POINTS, order, strict=False) if car.side == side] for side in range(2)]
        return [sum(own[:1] if self._has_player else own) for own in earned]

    def _line_up(self) -> None:
        """Place the cars on the grid in pairs. The sides alternate on the left, and which starts there is random."""
        road, rng = self._track.track.road, self.world.rng
        coin = int(rng.integers(2))
        for car in self.cars:
            rank = car.unit - car.side * (len(self.cars) - CARS_PER_SIDE)
            row, lane = (rank, rank + car.side + coin)
            if self._has_player:
                row, lane = rank // 2 if car.side else 2, rank + coin
            behind = (row + 0.5) * max(_GRID_ROW, 3 * self.world.layout.robot.radius)
            station = -round(behind / road.spacing) % len(road.centre)
            place = road.centre[station] + road.ahead[station] * 1j * road.width * (0.2 if lane % 2 else -0.2)
            heading = cmath.phase(road.ahead[station]) + rng.normal(0, 0.02)
            put(self.world.scene.bodies, car.unit, float(place.real), float(place.imag), heading)
