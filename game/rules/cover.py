"""Low cover. Robots shoot over it and climb over it, and it shields whoever is close behind it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from pydantic import Field

from game.sim.definition import setting
from game.sim.geometry import in_frame, is_within, limit_speed, set_barriers, squared_distance_to, write_bearing
from game.sim.jit import kernel, stage
from game.sim.objectives import objective
from game.sim.pieces import Capsule, Line, Piece
from game.sim.pipeline import Step
from game.sim.roster import match_pieces
from game.sim.rule_set import RuleSet
from game.sim.senses import ground
from game.sim.state import BARRIER, NOBODY, TICK, Floats, Ints, Records, Scene, record
from game.sim.task import BaseTask
from game.sim.world import World

HALF_THICKNESS = 4.0
_CLIMBING_SPEED = 0.4
"""The share of its top speed that a robot keeps while it touches cover."""

_SETTINGS = record("protection depth full_health rebuild")
_SHELTER = record("protection", ints="target_cover")
"""A unit's protection from its nearest enemy, and the piece that shields the enemy that it aims at."""


class LowCover(Line):
    protection: float = setting(0.75, 0, 1, "The share of a shot's damage that it stops.", "%")
    depth: float = setting(30.0, 10, 100, "How close a robot must be to get protection, or to shoot past it.")

    def outline(self) -> Capsule:
        return (*self.start, *self.to, HALF_THICKNESS)

    def as_record(self) -> tuple[float, ...]:
        return self.protection, self.depth, math.inf, 0


class Sandbags(LowCover):
    """Low cover. It shields robots that are close behind it, and they can still shoot."""


class Barricade(LowCover):
    """Low cover that stops all damage, until that has worn it down."""

    protection: float = setting(1.0, 0, 1, "The share of a shot's damage that it stops.", "%")
    health: float = setting(80.0, 1, 10_000, "The damage that it can stop before it breaks.")
    rebuild: float = setting(20.0, 0, 600, "Seconds after which it stands again. With 0 it stays broken.", " s")

    def as_record(self) -> tuple[float, ...]:
        return self.protection, self.depth, self.health, self.rebuild or math.inf


class CoverKeys(BaseTask):
    sandbags: tuple[Sandbags, ...] = Field((), max_length=100)
    barricades: tuple[Barricade, ...] = Field((), max_length=50)

    @classmethod
    def piece_lists(cls) -> dict[str, type[Piece]]:
        return super().piece_lists() | {"sandbags": Sandbags, "barricades": Barricade}

    def rule_sets(self) -> list[RuleSet[Any]]:
        has_cover = self.sandbags or self.barricades
        return [*super().rule_sets(), *([CoverRules(self.barricades, self.sandbags)] if has_cover else [])]


class _Pieces(NamedTuple):
    lines: Records
    settings: Records
    health: Floats
    """This and `broken_for`, which is in seconds, have a row for each copy of the field."""
    broken_for: Floats
    copy_of: Ints


class CoverFrame(NamedTuple):
    pieces: Sequence[LowCover]
    health: Floats
    """The hit points of each piece, in each copy of the field."""
    protection: Floats
    """Each unit's protection from its nearest enemy."""


class CoverRules(RuleSet[World]):
    name: ClassVar[str] = "cover"

    def __init__(self, barricades: Sequence[Barricade], sandbags: Sequence[Sandbags]) -> None:
        self._placed: list[LowCover] = [*barricades, *sandbags]
        self._settings = np.array([piece.as_record() for piece in self._placed], _SETTINGS)
        self.replayed = self._settings["full_health"][: len(barricades)]
        self._lines = np.zeros(len(self._placed), BARRIER)
        set_barriers(self._lines, np.array([piece.outline() for piece in self._placed], np.float64))

    def attach(self, world: World, earlier: Self | None) -> None:
        health = np.tile(self._settings["full_health"], (world.roster.copies, 1))
        self._pieces = _Pieces(self._lines, self._settings, health, np.zeros_like(health), world.roster.copy_of)
        self.state, self.replayed = np.zeros(len(world.controls), _SHELTER), health[0, : len(self.replayed)]
        if earlier:
            for new, old in match_pieces(self._placed, earlier._placed).items():
                health[:, new] = earlier._pieces.health[:, old]
                self._pieces.broken_for[:, new] = earlier._pieces.broken_for[:, old]

    def on_spawn(self, world: World, unit: int) -> None:
        """Give each bout its cover whole."""
        if world.layout.is_copied and unit < world.roster.teams[0].size:
            self._pieces.health[self._pieces.copy_of[unit]] = self._settings["full_health"]

    def after_sensing(self, world: World) -> Iterator[Step]:
        yield _find_shelter.bind(world.scene, self._pieces, self.state, world.sensed, ground.cover.first_column)

    def before_physics(self, world: World) -> Iterator[Step]:
        yield _slow_climbers.bind(world.scene, self._pieces)

    def after_tick(self, world: World) -> Iterator[Step]:
        if len(self.replayed):
            yield _wear_and_rebuild.bind(world.scene, self._pieces, self.state)

    def protection_between(self, targets: Records, shooters: Records, replayed: Floats) -> Floats:
        """Return the share of each of some past shots that cover stopped, given the `replayed` values at its time."""
        health, protection = np.tile(self._settings["full_health"], (len(targets), 1)), np.zeros(len(targets))
        health[:, : len(self.replayed)] = replayed
        pieces = _Pieces(self._lines, self._settings, health, health, np.arange(len(targets)))
        _find_protection(pieces, targets, shooters, protection)
        return protection

    def snapshot(self) -> CoverFrame:
        return CoverFrame(self._placed, self._pieces.health.copy(), self.state["protection"].copy())


@objective(
    "Right: reward having cover toward the nearest enemy. Left: reward staying in the open.",
    "the share of that enemy's damage that cover would stop",
    needs=CoverRules.name,
)
def take_cover(shelters: Records, gains: Floats) -> None:
    for robot in range(len(gains)):
        gains[robot] += shelters[robot]["protection"]


@kernel
def _shield_of(pieces: _Pieces, health: Floats, target: Any, shooter: Any) -> tuple[int, float]:
    """Return the piece that best shields a target from a shooter, and its protection."""
    best, most = NOBODY, 0.0
    for index, line in enumerate(pieces.lines):
        protection, depth = pieces.settings[index]["protection"], pieces.settings[index]["depth"]
        if health[index] == 0 or protection <= most or squared_distance_to(line, target["x"], target["y"]) > depth**2:
            continue
        along, across = in_frame(target["x"] - line["x"], target["y"] - line["y"], line["along_x"], line["along_y"])
        far_along, far_across = in_frame(
            shooter["x"] - line["x"], shooter["y"] - line["y"], line["along_x"], line["along_y"]
        )
        if across * far_across < 0 and squared_distance_to(line, shooter["x"], shooter["y"]) > depth**2:
            crossing = along + (far_along - along) * across / (across - far_across)
            if -HALF_THICKNESS <= crossing <= line["length"] + HALF_THICKNESS:
                best, most = index, protection
    return best, most


@kernel
def _sense_nearest(pieces: _Pieces, health: Floats, body: Any, inputs: Floats) -> None:
    """Fill in the bearing of the nearest point of any standing cover."""
    nearest, least = 0, math.inf
    for index, line in enumerate(pieces.lines):
        squared = squared_distance_to(line, body["x"], body["y"])
        if health[index] > 0 and squared < least:
            nearest, least = index, squared
    line = pieces.lines[nearest]
    along = in_frame(body["x"] - line["x"], body["y"] - line["y"], line["along_x"], line["along_y"])[0]
    along = min(max(along, 0.0), line["length"])
    x, y = line["x"] + along * line["along_x"], line["y"] + along * line["along_y"]
    write_bearing(inputs, body, x, y, math.sqrt(least))


@stage
def _find_shelter(scene: Scene, pieces: _Pieces, shelters: Records, readings: Floats, column: int) -> None:
    for unit, shelter in enumerate(shelters):
        body, sight, health = scene.bodies[unit], scene.sights[unit], pieces.health[pieces.copy_of[unit]]
        shelter["protection"], shelter["target_cover"] = 0.0, NOBODY
        if not body["alive"]:
            continue
        if sight["enemy"] != NOBODY:
            shelter["protection"] = _shield_of(pieces, health, body, scene.bodies[sight["enemy"]])[1]
        if sight["aim"] != NOBODY:
            shelter["target_cover"], sight["blocked"] = _shield_of(pieces, health, scene.bodies[sight["aim"]], body)
        own = readings[unit, column:]
        _sense_nearest(pieces, health, body, own)
        own[3], own[4] = shelter["protection"], sight["blocked"]


@stage
def _find_protection(pieces: _Pieces, targets: Records, shooters: Records, protection: Floats) -> None:
    for shot in range(len(targets)):
        protection[shot] = _shield_of(pieces, pieces.health[shot], targets[shot], shooters[shot])[1]


@stage
def _slow_climbers(scene: Scene, pieces: _Pieces) -> None:
    for unit in range(len(scene.arms)):
        body, health = scene.bodies[unit], pieces.health[pieces.copy_of[unit]]
        for index, line in enumerate(pieces.lines):
            if health[index] > 0 and is_within(line, body["x"], body["y"], 0.0):
                limit_speed(body, _CLIMBING_SPEED)


@stage
def _wear_and_rebuild(scene: Scene, pieces: _Pieces, shelters: Records) -> None:
    for unit, shelter in enumerate(shelters):
        hit = pieces.copy_of[unit], shelter["target_cover"]
        if shelter["target_cover"] != NOBODY:
            pieces.health[hit] = max(pieces.health[hit] - scene.arms[unit]["absorbed"], 0.0)
    for copy, health in enumerate(pieces.health):
        for index, own in enumerate(pieces.settings):
            pieces.broken_for[copy, index] = pieces.broken_for[copy, index] + TICK if health[index] == 0 else 0.0
            if health[index] == 0 and pieces.broken_for[copy, index] >= own["rebuild"]:
                health[index] = own["full_health"]
