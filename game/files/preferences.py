"""The player's settings."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from game.files import folders
from game.files.key_bindings import check_bindings
from game.files.versioned import Format

FORMAT = Format("settings", version=4)

Colouring = Literal["team", "species", "fitness", "age", "mode"]


class Preferences(BaseModel):
    volume: float = Field(0.7, ge=0, le=1)
    ui_scale: float = Field(1.0, ge=0.5, le=2)
    full_screen: bool = False
    snap: bool = True
    colouring: Colouring = "team"
    trails: bool = True
    heat_map: bool = False
    director: bool = True
    full_detail: bool = True
    rates_squads: bool = True
    keys: Annotated[dict[str, tuple[str, ...]], AfterValidator(check_bindings)] = {}
    """The chords of each action whose keys are not the default ones."""


def _path() -> Path:
    return folders.home() / "settings.json"


def read_preferences() -> Preferences:
    return FORMAT.read(_path(), Preferences) if _path().exists() else Preferences()


def write_preferences(preferences: Preferences) -> None:
    FORMAT.write(_path(), preferences.model_dump())
