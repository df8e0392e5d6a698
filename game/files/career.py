"""How far the player has got in the campaign: the medals, and the squad that entered each mission."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from game.files import folders
from game.files.versioned import Format, write_json
from game.sim.definition import Definition

FORMAT = Format("campaign", version=1)
Medal = Literal["bronze", "silver", "gold"]


class Career(Definition):
    medals: dict[str, Medal] = Field(default_factory=dict)
    """The best, by the name of the mission's file."""
    skipped: tuple[str, ...] = ()


def _folder() -> Path:
    return folders.home() / "campaign"


def squad_path(mission_key: str) -> Path:
    return _folder() / "squads" / f"{mission_key}.json"


def read_career() -> Career:
    path = _folder() / "progress.json"
    return FORMAT.validate(FORMAT.load(path), Career, path) if path.exists() else Career()


def write_career(career: Career) -> None:
    write_json(_folder() / "progress.json", FORMAT.header | career.model_dump())
