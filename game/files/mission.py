"""Missions as YAML: a level file with one more key, `mission`."""

from pathlib import Path

from game.errors import FileError
from game.files import folders
from game.files.level import read_level_and
from game.files.library import TEAMS
from game.model.mission import Mission, MissionTerms
from game.model.team import Team


def read_mission(path: Path) -> Mission:
    level, terms = read_level_and(path, "mission", MissionTerms)
    if not terms:
        raise FileError(path, "is a level, and not a mission: it has no 'mission' key")
    try:
        return Mission(path, level, terms)
    except ValueError as error:
        raise FileError(path, str(error)) from error


def read_opponent(mission: Mission) -> Team | None:
    """Read the exam's opponent. The campaign uses the stock team, even if the player has one of the same name."""
    if not (name := mission.terms.exam.opponent):
        return None
    return TEAMS.stock(name) if mission.path.parent == folders.CAMPAIGN else TEAMS.named(name)
