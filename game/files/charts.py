"""The charts and lap records of a training, as the autosave keeps them."""

import math
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, GetPydanticSchema, PlainSerializer, model_validator

from game.model.level import MAX_TASKS
from game.rules.track.rules import LAP_SECTORS
from game.sim.definition import Definition
from game.sim.state import Floats
from game.text import printable

MAX_SAMPLES, SPECIES_LANES = 240, 7

_Number = Annotated[float, Field(ge=-1e12, le=1e12)]
_Seconds = Annotated[float, Field(ge=0, le=1e12)]


def _array_of(item: object) -> GetPydanticSchema:
    """Check a value as a list of such items, and keep it as an array."""
    checked = Annotated[list[item], Field(fail_fast=True), AfterValidator(lambda items: np.array(items, float))]  # type: ignore[valid-type]
    return GetPydanticSchema(lambda _, handler: handler(checked))


def _with_nulls(series: Floats) -> list[float | None]:
    return [None if math.isnan(value) else round(value, 5) for value in series.tolist()]


_Series = Annotated[Floats, _array_of(_Number | None), PlainSerializer(_with_nulls)]
_Pose = tuple[_Number, _Number, _Number]
_Poses = Annotated[Floats, _array_of(_Pose), PlainSerializer(lambda poses: poses.round(2).tolist())]


class Lap(Definition):
    splits: tuple[_Seconds, ...] = Field(min_length=LAP_SECTORS, max_length=LAP_SECTORS)
    """Seconds in each sector."""
    poses: _Poses
    """x, y and heading at each tick."""

    @property
    def seconds(self) -> float:
        return sum(self.splits)


class SavedCharts(Definition):
    seconds: _Seconds
    births: int = Field(ge=0)
    ticks_per_sample: int = Field(ge=1, alias="ticks_a_sample")
    series: dict[str, _Series]
    """Each series by its name, so that a release with more objectives can read them. Empty series are left out."""
    marks: list[tuple[_Seconds, Annotated[str, Field(max_length=200), AfterValidator(printable)]]]
    lanes: dict[int, Annotated[int, Field(ge=0, lt=SPECIES_LANES)]]
    """The colour of each living species."""
    goals_met: list[list[bool]] = Field(max_length=MAX_TASKS)
    """By task, whether each of the latest lives met the goal."""

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        count = len(self.series.get("seconds", ()))
        if not 1 <= count <= MAX_SAMPLES or any(len(series) != count for series in self.series.values()):
            raise ValueError(f"every series needs one value for each of 1 to {MAX_SAMPLES} samples")
        return self
