"""How far the player has got in the campaign: the medals, and the squad that entered each mission."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import Field

from game.files import folders
from game.files.locks import taking_turns
from game.files.versioned import Format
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


def _path() -> Path:
    return _folder() / "progress.json"


def read_career() -> Career:
    return FORMAT.read(_path(), Career) if _path().exists() else Career()


def add_to_career(mission_key: str, medal: Medal | None) -> Career:
    """Without a medal, the mission is skipped. Whatever another copy of the game has earned meanwhile is kept."""
    with taking_turns(_path()):
        career = read_career()
        if medal:
            best = max(medal, career.medals.get(mission_key, medal), key=get_args(Medal).index)
            career = career.changed(medals=career.medals | {mission_key: best})
        else:
            career = career.changed(skipped=sorted({*career.skipped, mission_key}))
        FORMAT.write(_path(), career.model_dump())
    return career
