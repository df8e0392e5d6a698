"""The names that renamed teams used to have. A level names its squads' teams, and may be anywhere on the disk."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from game.files import folders
from game.files.versioned import Format
from game.sim.definition import Definition

FORMAT = Format("renames", version=1)


class _RenamesFile(Definition):
    teams: dict[str, Annotated[str, Field(max_length=255)]]


def _path() -> Path:
    return folders.home() / "renames.json"


def read_renames() -> dict[str, str]:
    """Return each former name with the team's present one."""
    return FORMAT.read(_path(), _RenamesFile).teams if _path().exists() else {}


def record_rename(old: str, new: str) -> None:
    renames = {former: new if present == old else present for former, present in read_renames().items()} | {old: new}
    FORMAT.write(_path(), {"teams": {former: present for former, present in renames.items() if former != new}})
