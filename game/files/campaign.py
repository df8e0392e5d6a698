"""How far the player has got in the campaign: the medals, and the squad that entered each mission."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from game.files import folders
from game.files.locks import library_lock
from game.files.versioned import Format
from game.sim.definition import Definition

FORMAT = Format("campaign", version=1)
Medal = Literal["bronze", "silver", "gold"]


class SavedProgress(Definition):
    medals: dict[str, Medal] = Field(default_factory=dict)
    """The best medal of each mission, by the name of the mission's file."""
    skipped: tuple[str, ...] = ()


def _folder() -> Path:
    return folders.home() / "campaign"


def squad_path(mission_key: str) -> Path:
    return _folder() / "squads" / f"{mission_key}.json"


def _path() -> Path:
    return _folder() / "progress.json"


def read_progress() -> SavedProgress:
    return FORMAT.read(_path(), SavedProgress) if _path().exists() else SavedProgress()


def add_to_progress(mission_key: str, medal: Medal | None) -> SavedProgress:
    """Record a medal, or with None a skipped mission. Medals from another running copy of the game are kept."""
    with library_lock(_path()):
        saved = read_progress()
        if medal:
            best = max(medal, saved.medals.get(mission_key, medal), key=get_args(Medal).index)
            saved = saved.changed(medals=saved.medals | {mission_key: best})
        else:
            saved = saved.changed(skipped=sorted({*saved.skipped, mission_key}))
        FORMAT.write(_path(), saved.model_dump())
    return saved
