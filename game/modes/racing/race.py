"""Two teams, or the player and a team, on one track with collisions on."""

import cmath
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game.files.disk import FileError
from game.files.level import read_level
from game.modes.fighting.battle import ahead
from game.sim.chassis import put
from game.sim.level import Level
from game.sim.outcome import Winner
from game.sim.state import TICK, to_ticks
from game.sim.team import Lineup, Team
from game.sim.world import World
from neat import Genome

CARS_A_SIDE, DEFAULT_TRACK = 4, "oval"
_POINTS = 10, 8, 6, 5, 4, 3, 2, 1
_GRID_ROW = 24.0
_TICKS_WITHOUT_HEADWAY, _TICKS_AFTER_THE_WINNER = to_ticks(8), to_ticks(30)


@dataclass
class Car:
    unit: int
    side: int
    lap_ends: list[float] = field(default_factory=list)
    """In seconds from the start."""

    @property
    def laps(self) -> list[float]:
        return np.diff(self.lap_ends, prepend=0).tolist()


def read_track(path: Path) -> Level:
    level = read_level(path)
    if not level.track or level.tasks:
        raise FileError(path, "cannot be raced on: it needs one track")
    return level


class Race:
    """With no blue team, the player drives blue's one car, from the back of the grid."""

    def __init__(self, level: Level, blue: Team | None, red: Team, laps: int, seed: int) -> None:
        assert level.track is not None
        self.level, self.teams, self.laps, self.road = level, (blue, red), laps, level.track.road
        lineups = [blue.lineup(CARS_A_SIDE) if blue else Lineup([Genome.from_genes([])], ()), red.lineup(CARS_A_SIDE)]
        field_ = level.changed(robot=level.robot.changed(solid=True), red_spawn=level.spawn, enemies=())
        self.world = World(field_, np.random.default_rng(seed), lineups, rivals={})
        blues = len(lineups[0].genomes)
        self.cars = [Car(unit, int(unit >= blues)) for unit in range(blues + CARS_A_SIDE)]
        self.winner: Winner | None = None
        self._last_headway = 0
        sights = self.world.scene.sights
        sights["enemies_end"] = sights["enemies_start"]  # a team that was taught to fight should not chase its rivals
        self._line_up()
        self.world.measure()

    def tick(self) -> None:
        if self.winner:
            return
        world, length = self.world, self.road.length
        world.tick()
        sights, racing = world.scene.sights, world.scene.bodies["alive"][: len(self.cars)]
        beyond = sights["furthest"] - [length * (len(car.lap_ends) + 1) for car in self.cars]
        for unit in np.flatnonzero(racing & (beyond >= 0)).tolist():
            self.cars[unit].lap_ends.append(float(world.ticks - beyond[unit] / max(sights["gain"][unit], 1e-9)) * TICK)
            if self.has_finished(self.cars[unit]):
                world.withdraw(unit)
        waits_for_the_player = not self.teams[0] and racing[0]
        if waits_for_the_player or (sights["gain"][racing] > 0.2).any():
            self._last_headway = world.ticks
        first = min((car.lap_ends[-1] for car in self.cars if self.has_finished(car)), default=np.inf)
        is_late = world.ticks > first / TICK + _TICKS_AFTER_THE_WINNER and not waits_for_the_player
        if not racing.any() or is_late or world.ticks - self._last_headway > _TICKS_WITHOUT_HEADWAY:
            self.winner = ahead(np.array(self.points()))

    def has_finished(self, car: Car) -> bool:
        return len(car.lap_ends) >= self.laps

    def order(self) -> list[Car]:
        sights = self.world.scene.sights
        return sorted(
            self.cars,
            key=lambda car: (0, car.lap_ends[-1]) if self.has_finished(car) else (1, -sights["station"][car.unit]),
        )

    def points(self) -> list[int]:
        """For the cars that finished. Against the player, only a team's best car scores."""
        order = [car for car in self.order() if self.has_finished(car)]
        earned = [[worth for worth, car in zip(_POINTS, order, strict=False) if car.side == side] for side in range(2)]
        return [sum(own if self.teams[0] else own[:1]) for own in earned]

    def _line_up(self) -> None:
        """Two abreast. The sides take turns on the left, and a coin says who has it first."""
        road, rng = self.road, self.world.rng
        coin = int(rng.integers(2))
        for car in self.cars:
            rank = car.unit - car.side * (len(self.cars) - CARS_A_SIDE)
            row, lane = (rank, rank + car.side + coin) if self.teams[0] else (rank // 2 if car.side else 2, rank + coin)
            station = -round((row + 0.5) * max(_GRID_ROW, 3 * self.level.robot.radius) / road.spacing) % len(
                road.centre
            )
            place = road.centre[station] + road.ahead[station] * 1j * road.width * (0.2 if lane % 2 else -0.2)
            heading = cmath.phase(road.ahead[station]) + rng.normal(0, 0.02)
            put(self.world.scene.bodies, car.unit, float(place.real), float(place.imag), heading)
