"""The training that was last open, kept so that it can be continued after a quit or a crash."""

import secrets
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from game.files import folders
from game.files.disk import explaining
from game.files.level import level_to_data
from game.files.recording import read_recording, write_recording
from game.files.team import read_team, team_from_data, team_to_data, write_team
from game.files.versioned import Format, write_json
from game.sim.definition import Definition
from game.sim.level import Level
from game.sim.recording import Recording
from game.sim.team import Team

FORMAT = Format("autosave", version=2)


@dataclass(frozen=True)
class Snapshot:
    """A team as it once was. One from an earlier sitting stays on disk until it is wanted."""

    label: str
    seconds_trained: float
    goal_share: float | None
    held: Team | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def path(self) -> Path:
        return _folder() / "timeline" / f"{self.key}.json"

    def team(self) -> Team:
        return self.held or read_team(self.path)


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
    evolves_predictor: bool = False
    recording: Recording = ()
    recording_saved: bool = True
    mission: MissionState | None = None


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
    evolves_predictor: bool = False
    recording: str | None = Field(None, pattern="^[0-9a-f]{16}$")
    recording_saved: bool = True
    mission: MissionState | None = None


def _folder() -> Path:
    return folders.home() / "autosave"


def autosave_path() -> Path:
    return _folder() / "training.json"


def _recording_path(key: str) -> Path:
    return _folder() / "timeline" / f"{key}.recording"


def read_autosave() -> Autosave | None:
    path = autosave_path()
    if not path.exists():
        return None
    saved = FORMAT.validate(FORMAT.load(path), _AutosaveFile, path)
    timeline = tuple(Snapshot(**dict(entry)) for entry in saved.timeline)
    team = team_from_data(saved.team, path)
    recording = read_recording(_recording_path(saved.recording)) if saved.recording else ()
    parts: dict[str, Any] = {"team": team, "timeline": timeline, "recording": recording}
    return Autosave(**dict(saved) | parts)


def set_autosave_aside() -> Path:
    """Keep an autosave that cannot be opened out of the way of the next, and return where."""
    with explaining(_folder(), "cannot be moved"):
        return _folder().rename(_folder().with_name(f"autosave-{secrets.token_hex(3)}"))


def write_autosave(autosave: Autosave) -> None:
    """In an order that leaves no moment at which the file names another that is not there."""
    for snapshot in autosave.timeline:
        if snapshot.held and not snapshot.path.exists():
            write_team(snapshot.path, snapshot.held)
    timeline = [{key: getattr(snapshot, key) for key in _SnapshotEntry.model_fields} for snapshot in autosave.timeline]
    parts = {"level": level_to_data(autosave.level), "team": team_to_data(autosave.team), "timeline": timeline}
    key = blake2b(b"".join(take.poses.tobytes() for take in autosave.recording), digest_size=8).hexdigest()
    if autosave.recording and not _recording_path(key).exists():
        write_recording(_recording_path(key), autosave.recording)
    write_json(
        autosave_path(), FORMAT.header | vars(autosave) | parts | {"recording": key if autosave.recording else None}
    )
    wanted = {_recording_path(key), *(snapshot.path for snapshot in autosave.timeline)}
    for path in set(_folder().glob("timeline/[0-9a-f]*.*")) - wanted:
        with explaining(path, "cannot be deleted"):
            path.unlink(missing_ok=True)
