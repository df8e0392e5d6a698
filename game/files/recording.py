"""Recordings of driving, as gzipped JSON."""

from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, model_validator

from game.files.versioned import Format
from game.model.recording import MAX_TAKES, MAX_TICKS, Recording, Take, TakeSource
from game.rules.track.piece import Track
from game.sim.definition import Definition
from game.sim.senses import SenseNames, inputs_of
from game.sim.state import ACTIONS
from game.text import printable

FORMAT = Format("recording", version=3, is_gzipped=True)


class _Take(Definition):
    """A take as a file holds it. Each list has the values of one tick after another."""

    level: Annotated[str, Field(max_length=200), AfterValidator(printable)]
    driver: TakeSource
    track: Track | None = None
    senses: SenseNames
    readings: list[Annotated[float, Field(ge=-100, le=100)]] = Field(fail_fast=True)
    actions: list[Annotated[float, Field(ge=-1, le=1)]] = Field(fail_fast=True)
    poses: list[Annotated[float, Field(ge=-5000, le=5000)]] = Field(fail_fast=True)

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        ticks = max(len(self.actions) // len(ACTIONS), 2)
        widths = len(inputs_of(self.senses)), len(ACTIONS), 3
        if [len(self.readings), len(self.actions), len(self.poses)] != [ticks * width for width in widths]:
            raise ValueError("its readings, actions and poses are not of one length, or of less than two ticks")
        return self

    def take(self) -> Take:
        ticks = len(self.actions) // len(ACTIONS)
        series = self.readings, self.actions, self.poses
        readings, actions, poses = (np.reshape(each, (ticks, len(each) // ticks)) for each in series)
        return Take(self.senses, readings, actions, poses, self.level, self.track, self.driver)


class _RecordingFile(Definition):
    takes: list[_Take] = Field(min_length=1, max_length=MAX_TAKES)

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if sum(len(take.actions) for take in self.takes) > MAX_TICKS * len(ACTIONS):
            raise ValueError(f"is longer than {MAX_TICKS:,} ticks")
        return self


def read_recording(path: Path) -> Recording:
    return tuple(take.take() for take in FORMAT.read(path, _RecordingFile).takes)


def write_recording(path: Path, recording: Recording) -> None:
    FORMAT.write(path, {"takes": list(map(_take_to_data, recording))})


def _take_to_data(take: Take) -> dict[str, Any]:
    return vars(take) | {key: getattr(take, key).ravel().tolist() for key in ("readings", "actions", "poses")}


RecordingField = Annotated[
    Recording,
    PlainValidator(lambda takes: tuple(each if isinstance(each, Take) else _Take(**each).take() for each in takes)),
    PlainSerializer(lambda takes: list(map(_take_to_data, takes))),
]
"""A recording as a value inside another file."""
