"""Replays: what happened in a battle, as gzipped JSON. Nothing in one is simulated again to show it."""

import re
from array import array
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, FailFast, Field, PlainSerializer, PlainValidator, model_validator

from game.files.disk import gc_paused, read_bytes
from game.files.versioned import Format
from game.model.career import Name
from game.model.insignia import Insignia, Names
from game.model.level import Level
from game.model.outcome import Outcome
from game.sim.classes import RIFLEMAN, ClassName
from game.sim.definition import Definition
from game.sim.events import Event
from game.sim.state import Ints

FORMAT = Format("replay", version=5, max_values=11_000_000, is_gzipped=True)

TICKS_PER_FRAME = 2
PLACE_STEPS, HEADING_STEPS, HEALTH_STEPS = 4, 256, 100
"""Places are kept in quarters of a unit, headings in 256ths of a turn, and health in hundredths of the whole."""

_Wholes = Annotated[list[Annotated[int, Field(ge=-(10**7), le=10**7)]], FailFast()]
_Count = Annotated[int, Field(ge=0, le=2**63)]
Table = Ints
_LONG_SERIES = re.compile(rb'"(x|y|heading|health)":\[([-0-9,]{10000,}+)\]')


def _as_array(steps: object) -> Table:
    """Convert a series to an array. pydantic would take four times as long to check its millions of values."""
    try:
        if isinstance(steps, bytes):
            return np.fromstring(steps, np.int64, sep=",").astype(np.int32, casting="same_value").astype(np.int64)
        return np.frombuffer(array("i", steps), np.int32).astype(np.int64)  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError("should be a list of whole numbers") from error


_Series = Annotated[Table, PlainValidator(_as_array), PlainSerializer(lambda series: series.tolist())]


class RobotRecord(Definition):
    brain: _Count
    shots: _Count
    hits: _Count
    kills: _Count
    damage_dealt: float
    robot_class: ClassName = Field(RIFLEMAN, alias="class")
    name: Name = ""


class SideRecord(Definition):
    name: Name
    robots: tuple[RobotRecord, ...] = Field(min_length=1, max_length=500)
    insignia: Insignia | None = None

    @property
    def identity(self) -> Insignia:
        return self.insignia or Insignia.for_name(self.name)

    def name_of(self, place: int) -> str:
        """Return the name of one of its robots. Replays before format 5 hold none."""
        return self.robots[place].name or Names(self.identity.serial).robot(self.robots[place].brain)


class ReplaySeries(Definition):
    """Delta-coded series. Each has, for one body after another, the first value and then the change in each frame."""

    x: _Series
    y: _Series
    heading: _Series
    health: _Series
    ring: _Series
    quiet: _Series
    rules: _Series = Field(default_factory=lambda: np.zeros(0, np.int64))
    """What the arena's rule sets record, such as the health of cover."""


def _check_kind(kind: int) -> int:
    if kind not in (Event.MISS, Event.HIT, Event.DEATH, Event.SHELL):
        raise ValueError("is not a kind of event that a battle has")
    return kind


class ReplayEvents(Definition):
    """Shots, shells and deaths, a column for each of their properties."""

    tick: _Wholes
    kind: list[Annotated[int, AfterValidator(_check_kind)]] = Field(fail_fast=True)
    unit: _Wholes
    other: _Wholes
    length: _Wholes


class Replay(Definition):
    arena: Level
    seed: Annotated[int, Field(ge=0)]
    sides: tuple[SideRecord, SideRecord]
    outcome: Outcome
    series: ReplaySeries = Field(alias="tracks")
    events: ReplayEvents

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        field = self.arena.first_task
        things = self.robots + len(field.crates) + len(field.flags)
        counts = {"x": things, "y": things, "heading": things, "health": self.robots, "ring": 1, "quiet": 1}
        counts["rules"] = sum(len(rules.replayed) for rules in field.rule_sets())
        if any(len(getattr(self.series, name)) != count * self.frames for name, count in counts.items()):
            raise ValueError("its tracks do not match its length")
        events = self.events
        if len({len(column) for _, column in events}) > 1 or events.tick != sorted(events.tick):
            raise ValueError("its events are damaged")
        pairs = zip(events.unit, events.other, strict=True)
        if not all(0 <= unit < self.robots and -1 <= other < self.robots for unit, other in pairs):
            raise ValueError("its events name robots that it does not have")
        if not field.red_spawn or field.enemies or self.arena.has_many_tasks:
            raise ValueError("its arena is not one that a battle is fought in")
        return self

    @property
    def robots(self) -> int:
        return sum(len(side.robots) for side in self.sides)

    @property
    def frames(self) -> int:
        return -(-self.outcome.ticks // TICKS_PER_FRAME) + 1

    @property
    def names(self) -> tuple[str, str]:
        return self.sides[0].name, self.sides[1].name

    @property
    def insignias(self) -> tuple[Insignia, Insignia]:
        return self.sides[0].identity, self.sides[1].identity

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Each series, with a row for each frame."""
        return {
            name: steps.reshape(len(steps) // self.frames, self.frames).cumsum(axis=1).T for name, steps in self.series
        }


def to_series(table: Table) -> list[int]:
    """Delta-code a table that has a row for each frame. gzip compresses the small differences well."""
    return np.diff(table.reshape(len(table), table[0].size), axis=0, prepend=0).T.ravel().tolist()


@gc_paused()
def read_replay(path: Path) -> Replay:
    content, series = read_bytes(path, FORMAT.size_limit), dict[str, bytes]()
    FORMAT.check_counts(content, path)

    def set_aside(found: re.Match[bytes]) -> bytes:
        series[found[1].decode()] = found[2]
        return b'"%b":[]' % found[1]

    # Parsed with the rest in one call, long series would keep the window's thread waiting for Python's lock.
    data = FORMAT.parse(_LONG_SERIES.sub(set_aside, content), path)
    if isinstance(data, dict) and isinstance(data.get("tracks"), dict):
        data["tracks"] |= series
    return FORMAT.validate(data, Replay, path)


def write_replay(path: Path, replay: Replay) -> None:
    """Write a replay. The arena's defaults are written too, so that it looks the same if they ever change."""
    FORMAT.write(path, replay.model_dump())
