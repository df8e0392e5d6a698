"""The training that was last open, kept so that it can be continued after a quit or a crash."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from game.files.charts import Lap, SavedCharts
from game.files.disk import as_file_error, gc_paused, with_retries
from game.files.level import level_to_data
from game.files.recording import read_recording, write_recording
from game.files.team import FORMAT as TEAM_FORMAT
from game.files.team import read_team, team_from_data, team_to_data, write_team
from game.model.level import Level
from game.model.recording import Recording
from game.model.team import Team
from game.sim.definition import Definition

FORMAT = replace(TEAM_FORMAT, noun="autosave", version=6, max_values=TEAM_FORMAT.max_values + 600_000)


@dataclass(frozen=True)
class Snapshot:
    """An earlier state of a team. A snapshot from an earlier run of the game stays on disk until it is needed."""

    label: str
    seconds_trained: float
    goal_share: float | None
    held: Team | Path
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    def team(self) -> Team:
        return self.held if isinstance(self.held, Team) else read_team(self.held)


class MissionState(NamedTuple):
    key: str
    seconds: float
    prompts_done: int
    is_passed: bool


@dataclass(frozen=True)
class Autosave:
    level: Level
    team: Team
    seed: int
    team_saved: bool
    level_saved: bool
    timeline: tuple[Snapshot, ...]
    learner: str = "rtneat"
    recording: Recording = ()
    recording_saved: bool = True
    mission: MissionState | None = None
    charts: SavedCharts | None = None
    lap_records: dict[int, tuple[Lap, ...]] = field(default_factory=dict)
    """The record laps of each task."""


class _SnapshotEntry(Definition):
    label: str
    seconds_trained: float
    goal_share: float | None
    key: str = Field(pattern="^[0-9a-f]{16}$")


class _AutosaveFile(Definition):
    level: Level
    team: dict[str, Any]
    seed: int = Field(ge=0)
    team_saved: bool
    level_saved: bool
    timeline: list[_SnapshotEntry]
    learner: str = "rtneat"
    evolves_predictor: bool = False
    """How format 2 named its learner."""
    recording: str | None = Field(None, pattern="^[0-9a-f]{16}$")
    recording_saved: bool = True
    mission: MissionState | None = None
    charts: SavedCharts | None = None
    lap_records: dict[int, tuple[Lap, ...]] = Field(default_factory=dict)


def autosave_path(folder: Path) -> Path:
    return folder / "training.json"


def _part(folder: Path, key: str, suffix: str = "json") -> Path:
    return folder / "timeline" / f"{key}.{suffix}"


def read_autosave(folder: Path) -> Autosave | None:
    path = autosave_path(folder)
    if not path.exists():
        return None
    saved = FORMAT.read(path, _AutosaveFile)
    parts: dict[str, Any] = {
        "team": team_from_data(saved.team, path),
        "timeline": tuple(Snapshot(**dict(entry), held=_part(folder, entry.key)) for entry in saved.timeline),
        "recording": read_recording(_part(folder, saved.recording, "recording")) if saved.recording else (),
    }
    keys = dict(saved) | parts
    keys["learner"] = "predictor" if keys.pop("evolves_predictor") else saved.learner
    return Autosave(**keys)


def set_autosave_aside(folder: Path) -> Path:
    """Keep an autosave that cannot be opened out of the way of the next, and return where."""
    with as_file_error(folder, "cannot be moved"):
        return with_retries(lambda: folder.rename(folder.with_name(f"autosave-{secrets.token_hex(3)}")))


@gc_paused()
def write_autosave(folder: Path, autosave: Autosave) -> None:
    """Write the snapshots and the recording first, so that the main file never names a file that is missing."""
    for snapshot in autosave.timeline:
        if isinstance(snapshot.held, Team) and not _part(folder, snapshot.key).exists():
            write_team(_part(folder, snapshot.key), snapshot.held)
    key = blake2b(b"".join(take.poses.tobytes() for take in autosave.recording), digest_size=8).hexdigest()
    if autosave.recording and not _part(folder, key, "recording").exists():
        write_recording(_part(folder, key, "recording"), autosave.recording)
    parts = {
        "level": level_to_data(autosave.level),
        "team": team_to_data(autosave.team),
        "timeline": [{name: getattr(each, name) for name in _SnapshotEntry.model_fields} for each in autosave.timeline],
        "recording": key if autosave.recording else None,
    }
    FORMAT.write(autosave_path(folder), vars(autosave) | parts)
    wanted = {key, *(snapshot.key for snapshot in autosave.timeline)}
    for path in folder.glob("timeline/[0-9a-f]*.*"):
        if path.stem not in wanted:
            with suppress(OSError):  # another program may have it open, and the next autosave tries again
                path.unlink()
