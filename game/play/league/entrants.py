"""Reading the teams of a tournament."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from game.errors import FileError
from game.files.library import TEAMS
from game.model.team import Team
from game.play.league.entries import Entry
from game.play.league.naming import escaped, with_suffixes

_LONGEST_TEAM_NAME = 150
"""A match can be saved as a replay, which limits its teams' names."""


@dataclass(frozen=True)
class Entrant:
    given: str
    """The name or path that the user gave."""
    name: str
    """A unique name that is taken from the file, because pupils' teams often have the same name."""
    file: str
    team: Team


def read_entry(entry: Entry, classes: Collection[str] = ()) -> Entrant | FileError:
    """Return the entry's team, or why it is left out. Only a bad file that was named outright raises.

    If any `classes` are given, a team with another is left out.
    """
    problem = entry.problem
    if not problem:
        try:
            team = replace(TEAMS.read(entry.path), name=entry.name[-_LONGEST_TEAM_NAME:])
            if barred := [name for name in team.classes if classes and name not in classes]:
                return FileError(
                    with_suffixes(entry.name, entry.path), f"has the class {barred[0]}, which is not allowed here"
                )
            return Entrant(entry.given, entry.name, escaped(str(entry.path)), team)
        except FileError as error:
            if entry.is_named_outright:
                raise
            problem = error.cause
    return FileError(with_suffixes(entry.name, entry.path), problem)
