"""What the window's last tournament was, so that it can be taken up again or looked at after a restart."""

from pathlib import Path

from pydantic import Field

from game.files import folders
from game.files.level import level_to_data
from game.files.versioned import Format
from game.model.level import Level
from game.sim.classes import CLASSES, ClassName
from game.sim.definition import Definition

FORMAT = Format("tournament", version=3)
MAX_ROUNDS = 10


class TournamentPlan(Definition):
    sources: tuple[Path, ...] = ()
    """Team files, and folders of them."""
    arena: Level
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS)
    seed: int = Field(0, ge=0)
    classes: tuple[ClassName, ...] = Field(tuple(CLASSES), min_length=1)
    """The classes that are allowed."""


def _path() -> Path:
    return folders.home() / "tournaments" / "last.json"


def read_plan() -> TournamentPlan | None:
    return FORMAT.read(_path(), TournamentPlan) if _path().exists() else None


def write_plan(plan: TournamentPlan) -> None:
    FORMAT.write(_path(), dict(plan) | {"arena": level_to_data(plan.arena)})
