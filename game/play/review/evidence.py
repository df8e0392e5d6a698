"""What can be measured of one side of a recorded battle."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.replay import HEADING_STEPS, HEALTH_STEPS, PLACE_STEPS, TICKS_PER_FRAME, Replay
from game.sim.classes import CLASSES
from game.sim.events import Event
from game.sim.geometry import is_clear, is_in_sight
from game.sim.jit import stage
from game.sim.state import ARMS, BODY, NOBODY, POINT, TICK, Floats, Ints, Mask, Records

type Places = NDArray[np.complex128]

_FRAMES_PER_SAMPLE, _MOST_PAIRS = 3, 3_000_000


class Shots(NamedTuple):
    """Some events of one side's guns. A replay keeps an even sample of shots, and all deaths."""

    ticks: Ints
    shooters: Ints
    targets: Ints
    starts: Places
    ends: Places
    """Where the targets stood."""
    lengths: Ints
    """How far each flew."""


class Evidence:
    """One side's robots at evenly spaced moments. Its properties have a row for each moment and a column a robot."""

    def __init__(self, replay: Replay, side: int) -> None:
        self.replay, self.record, self.arena = replay, replay.sides[side], replay.arena.first_task
        blue, red = (len(each.robots) for each in replay.sides)
        self.rows, self.enemy_rows = (np.arange(blue), np.arange(blue, blue + red))[:: -1 if side else 1]
        stride = max(_FRAMES_PER_SAMPLE, math.ceil(replay.frames * blue * red / _MOST_PAIRS))
        self._frames = np.arange(0, replay.frames, stride)
        self.ticks = self._frames * TICKS_PER_FRAME

        classes = [CLASSES[robot.robot_class] for each in replay.sides for robot in each.robots]
        self.bodies, self.arms = np.zeros(len(classes), BODY), np.zeros(len(classes), ARMS)
        """How the robots of both sides are built."""
        for row, own in enumerate(classes):
            own.chassis(self.arena.robot).build(self.bodies[row : row + 1], self.arms[row : row + 1])
        self.costs = np.array([own.cost for own in classes])[self.rows]

    def places_at(self, frames: Any, rows: Any) -> Places:
        return (self.replay.tables["x"][frames, rows] + 1j * self.replay.tables["y"][frames, rows]) / PLACE_STEPS

    def directions_at(self, frames: Any, rows: Any) -> Places:
        return np.exp(1j * math.tau / HEADING_STEPS * self.replay.tables["heading"][frames, rows])

    @cached_property
    def places(self) -> Places:
        return self.places_at(self._frames[:, None], self.rows)

    @cached_property
    def alive(self) -> Mask:
        return self.replay.tables["health"][self._frames[:, None], self.rows] > 0

    @cached_property
    def damage(self) -> Floats:
        """The damage that each robot took until the next moment, in points' worth of robots."""
        health = self.replay.tables["health"][:, self.rows]
        lost = -np.diff(health, axis=0, append=health[-1:]).clip(max=0)
        return np.add.reduceat(lost, self._frames) / HEALTH_STEPS * self.costs

    @cached_property
    def _to_enemies(self) -> tuple[NDArray[np.complex64], NDArray[np.float32]]:
        """The offset and the distance to each enemy. A dead one is infinitely far away."""
        enemies = self.places_at(self._frames[:, None], self.enemy_rows).astype(np.complex64)
        offsets = enemies[:, None] - self.places.astype(np.complex64)[..., None]
        lives = self.replay.tables["health"][self._frames[:, None], self.enemy_rows] > 0
        return offsets, np.where(lives[:, None], abs(offsets), np.inf)

    @cached_property
    def nearest(self) -> Floats:
        """The distance to the nearest enemy."""
        return self._to_enemies[1].min(axis=2).astype(float)

    @cached_property
    def _reachable(self) -> Mask:
        guns, distances = self.arms[self.rows, None], self._to_enemies[1]
        return (guns["min_range"] <= distances) & (distances <= guns["range"])

    @cached_property
    def in_range(self) -> Mask:
        """Whether its gun could reach some enemy."""
        return self.alive & self._reachable.any(axis=2)

    @cached_property
    def aimed(self) -> Mask:
        """Whether such an enemy was in the gun's cone."""
        return self.alive & self._in_cone.any(axis=2)

    @cached_property
    def has_a_clear_shot(self) -> Mask:
        """Whether, besides, no wall would stop a shot at the nearest such enemy."""
        targets = np.where(self._in_cone, self._to_enemies[1], np.inf).argmin(axis=2)
        return self.aimed & (self._sees(targets) | (self.arms["blast"][self.rows] > 0))

    @cached_property
    def sees_the_nearest(self) -> Mask:
        return self._sees(self._to_enemies[1].argmin(axis=2))

    @cached_property
    def _in_cone(self) -> Mask:
        (offsets, distances), ahead = self._to_enemies, self.directions_at(self._frames[:, None], self.rows)
        along = (offsets * ahead.conj().astype(np.complex64)[..., None]).real
        return self._reachable & (along >= self.arms["cone_cos"][self.rows, None] * distances)

    def _sees(self, enemies: Ints) -> Mask:
        targets, sees = self.places_at(self._frames[:, None], self.enemy_rows[enemies]), self.alive.copy()
        _check_lines(self.arena.fixed_barriers(), as_points(self.places), as_points(targets), sees.ravel())
        return sees

    @cached_property
    def at_a_wall(self) -> Mask:
        """Whether it was within its own width of a wall, or of the border."""
        is_near, margins = self.alive.copy(), np.tile(3 * self.bodies["radius"][self.rows], len(self.ticks))
        _check_walls(self.arena.fixed_barriers(), as_points(self.places), margins, is_near.ravel())
        return is_near

    @cached_property
    def in_the_fight(self) -> Mask:
        """Whether it could shoot, or be shot."""
        return self.in_range | (self.alive & (self._to_enemies[1] <= self.arms["range"][self.enemy_rows]).any(axis=2))

    @cached_property
    def velocities(self) -> Places:
        """As shares of top speed, since the moment before."""
        steps = np.diff(self.places, axis=0, prepend=self.places[:1])
        return steps / self.seconds_per_sample / self.bodies["speed"][self.rows].clip(min=1)

    @cached_property
    def closing(self) -> Mask:
        """Whether it was driving toward the nearest enemy."""
        offsets, distances = self._to_enemies
        nearest = np.take_along_axis(offsets, distances.argmin(axis=2)[..., None], axis=2)[..., 0]
        return (self.velocities * np.exp(-1j * np.angle(nearest))).real > 0.25

    @property
    def seconds_per_sample(self) -> float:
        return float(self.ticks[1] if len(self.ticks) > 1 else TICKS_PER_FRAME) * TICK

    def shots(self, kind: Event) -> Shots:
        """Return the aimed shots of one kind that it fired, or for `DEATH`, those that destroyed its robots."""
        ticks, kinds, units, others, lengths = (np.array(column, int) for _, column in self.replay.events)
        own = (kinds == kind) & np.isin(units, self.rows) & (others != NOBODY)
        shooters, targets = (others[own], units[own]) if kind == Event.DEATH else (units[own], others[own])
        frames = self.frames_of(ticks[own] - TICKS_PER_FRAME * (kind == Event.DEATH))  # the fallen may return at once
        return Shots(
            ticks[own],
            shooters,
            targets,
            self.places_at(frames, shooters),
            self.places_at(frames, targets),
            lengths[own],
        )

    def frames_of(self, ticks: Ints) -> Ints:
        """Return the first frame after each tick."""
        return (ticks // TICKS_PER_FRAME + 1).clip(0, self.replay.frames - 1)

    def rules_of[R](self, kind: type[R]) -> tuple[R, Ints] | None:
        """Return a rule set of the arena, with what it recorded in each frame."""
        values = self.replay.tables["rules"]
        for rules in self.arena.rule_sets():
            own, values = np.split(values, [len(rules.replayed)], axis=1)
            if isinstance(rules, kind):
                return rules, own
        return None


def as_points(places: Places) -> Records:
    return places.ravel().view(POINT)


@stage
def _check_lines(barriers: Records, starts: Records, ends: Records, is_clear_line: Mask) -> None:
    for index, start in enumerate(starts):
        if is_clear_line[index]:
            is_clear_line[index] = is_in_sight(barriers, start["x"], start["y"], ends[index]["x"], ends[index]["y"])


@stage
def _check_walls(barriers: Records, places: Records, margins: Floats, is_near: Mask) -> None:
    for index, place in enumerate(places):
        is_near[index] = is_near[index] and not is_clear(barriers, place["x"], place["y"], margins[index])
