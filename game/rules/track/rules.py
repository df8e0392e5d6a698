"""The rules of a track: how far round it each car is, its lap times, and when its life ends."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from game.rules.track.piece import Track
from game.sim.geometry import in_frame
from game.sim.jit import stage
from game.sim.objectives import objective
from game.sim.pieces import Spawn
from game.sim.pipeline import Step, stop_when
from game.sim.rule_set import Pose, RuleSet
from game.sim.state import TICK, TICKS_PER_SECOND, Ending, Floats, Ints, Records, Scene, record, to_ticks
from game.sim.task import BaseTask, Goal
from game.sim.world import World

LAP_SECTORS = 3
TICKS_TO_START, SLOWEST_PACE = to_ticks(2.5), 50.0
"""A life on a track starts short, and grows by a second for every `SLOWEST_PACE` units of new ground."""
_START_HEADING_SPREAD = 1 / 12
_SUCCESS, _FAILURE = int(Ending.SUCCESS), int(Ending.FAILURE)

_PROGRESS = record("furthest gain offset", ints="station sectors")
"""The most ground that a car has covered, what this tick added, and how far it is left of the centre line."""


class FinishedLap(NamedTuple):
    unit: int
    number: int
    sector_ends: list[float]
    """The time at which each sector ended, in seconds from the start of the car's life."""


class TrackRules(RuleSet[World]):
    name = "track"

    def __init__(self, track: Track, goal: Goal | None) -> None:
        self.track, self._road, self._stations = track, track.road, track.stations()
        self._laps = goal.laps if goal else 0

    def attach(self, world: World, earlier: Self | None) -> None:
        units = len(world.controls)
        self.state, self._sector_ends = np.zeros(units, _PROGRESS), np.zeros((units, LAP_SECTORS))
        if earlier and earlier.track == self.track:
            old_rows, rows = world.roster.kept_rows()
            self.state[rows], self._sector_ends[rows] = earlier.state[old_rows], earlier._sector_ends[old_rows]
        self._ended_lap = np.zeros(units, np.int64)
        """The number of the lap that each car ended in the last tick, or 0."""

    def change_task(self, task: BaseTask) -> None:
        self._laps = task.goal.laps if task.goal else 0

    def start_pose(self, world: World, unit: int) -> Pose | None:
        if not isinstance(world.roster.group_of[unit].piece, Spawn):
            return None
        place, astray = world.free_place(unit), world.rng.random() - 0.5
        return *place, (cmath.phase(self._road.ahead[0]) / math.tau + astray * _START_HEADING_SPREAD) * math.tau

    def on_spawn(self, world: World, unit: int) -> None:
        car, sight = self.state[unit], world.scene.sights[unit]
        car["station"], car["furthest"], car["sectors"], sight["flags_start"], sight["flags_end"] = 0, 0, 0, 1, 2

    def measure(self, world: World) -> Iterator[Step]:
        yield _follow_road.bind(world.scene, self.state, self._stations, self._road.spacing)
        yield _time_sectors.bind(world.scene.bodies, self.state, self._road.length, self._sector_ends, self._ended_lap)

    def end_lives(self, world: World, lives: Records) -> Iterator[Step]:
        yield stop_when(_end_lives.bind(self.state, lives, self._road.length * (self._laps or 1)))

    @property
    def finished_laps(self) -> list[FinishedLap]:
        """The laps that ended in the last tick."""
        units = self._ended_lap.nonzero()[0].tolist()
        return [FinishedLap(unit, int(self._ended_lap[unit]), self._sector_ends[unit].tolist()) for unit in units]

    def meets_goal(self, slot: int) -> bool | None:
        return bool(self.state[slot]["furthest"] >= self._road.length * self._laps) if self._laps else None

    def snapshot(self) -> Track:
        return self.track


@stage
def _follow_road(scene: Scene, cars: Records, stations: Records, spacing: float) -> None:
    """Update each car's progress. Its station moves one step at a time, so short cuts and old ground gain nothing."""
    count = len(stations)
    for unit, car in enumerate(cars):
        body, sight = scene.bodies[unit], scene.sights[unit]
        if not body["alive"]:
            continue
        for direction in (1, -1):
            while True:
                here, there = stations[car["station"] % count], stations[(car["station"] + direction) % count]
                to_here = (here["x"] - body["x"]) ** 2 + (here["y"] - body["y"]) ** 2
                if (there["x"] - body["x"]) ** 2 + (there["y"] - body["y"]) ** 2 >= to_here:
                    break
                car["station"] += direction
        here = stations[car["station"] % count]
        along, car["offset"] = in_frame(body["x"] - here["x"], body["y"] - here["y"], here["ahead_x"], here["ahead_y"])
        progress = car["station"] * spacing + min(max(along, -spacing), spacing)
        car["gain"] = max(progress - car["furthest"], 0.0) if body["age"] else 0.0
        car["furthest"] = max(progress, car["furthest"])
        sight["flags_start"], sight["flags_end"] = here["next_checkpoint"], here["next_checkpoint"] + 1


@stage
def _time_sectors(bodies: Records, cars: Records, length: float, ends: Floats, ended_lap: Ints) -> None:
    """Note when each car crosses the end of a sector, between two ticks."""
    for unit, car in enumerate(cars):
        beyond = car["furthest"] - length * ((car["sectors"] + 1) / LAP_SECTORS)
        ended_lap[unit] = 0
        if beyond >= 0:
            ends[unit, car["sectors"] % LAP_SECTORS] = (bodies[unit]["age"] - beyond / max(car["gain"], 1e-9)) * TICK
            car["sectors"] += 1
            ended_lap[unit] = 0 if car["sectors"] % LAP_SECTORS else car["sectors"] // LAP_SECTORS


@stage
def _end_lives(cars: Records, lives: Records, finish: float) -> int:
    ended = 0
    for slot, life in enumerate(lives):
        furthest = cars[slot]["furthest"]
        has_stalled = life["ticks"] >= TICKS_TO_START + furthest / SLOWEST_PACE * TICKS_PER_SECOND
        if life["running"] and (furthest >= finish or has_stalled):
            life["ending"] = _SUCCESS if furthest >= finish else _FAILURE
            ended += 1
    return ended


@objective(
    "Right: reward getting further round the track. Circling and driving backward earn nothing.",
    "thousands of units of track covered in a life",
    needs="track",
    senses="long_rays wall_rays flag_bearing flag_radar classic_flag_radar",
    averaged_over="nothing",
    bounds=lambda layout, lifetime: (0, track.road.length / 1000 if isinstance(track := layout.start[1], Track) else 1),
)
def go_far(cars: Records, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += cars[robot]["gain"] / 1000


@objective(
    "Right: reward quick laps. Left: reward taking it slowly.",
    "units of track covered a second",
    needs="track",
    bounds=lambda layout, lifetime: (0, layout.robot.speed),
)
def go_fast(cars: Records, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += cars[robot]["gain"] * TICKS_PER_SECOND
