"""Gathering the teams of a tournament from names, files and folders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from game.files.disk import FileError, printable
from game.files.library import TEAMS
from game.sim.team import Team

MOST_ENTRANTS = 500


@dataclass(frozen=True)
class Entrant:
    given: str
    """As the user named it."""
    team: Team


def enter(name: str) -> Entrant:
    """In results a team goes by its file's name, since pupils' teams are often all called the same."""
    path = TEAMS.locate(name)
    return Entrant(name, replace(TEAMS.read(path), name=_without_suffixes(path.name)))


def enter_folder(folder: Path) -> Iterator[Entrant | FileError]:
    """Every file in it and below, or why that one is left out."""
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    files = sorted(path for path in inside if not any(part.startswith(".") for part in path.parts))
    if len(files) > 2 * MOST_ENTRANTS:
        raise FileError(folder, f"holds {len(files):,} files, and a tournament takes {MOST_ENTRANTS} teams")
    for file in files:
        try:
            yield Entrant(
                str(folder / file), replace(TEAMS.read(folder / file), name=_without_suffixes(file.as_posix()))
            )
        except FileError as error:
            yield error


def told_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    """With a number after any name that was already taken."""
    taken: Counter[str] = Counter()
    renamed = []
    for entrant in entrants:
        name = entrant.team.name
        taken[name] += 1
        renamed.append(
            replace(entrant, team=replace(entrant.team, name=f"{name} ({taken[name]})")) if taken[name] > 1 else entrant
        )
    return renamed


def _without_suffixes(name: str) -> str:
    for suffix in (".gz", ".txt", ".json"):
        name = name[: -len(suffix)] if name.lower().endswith(suffix) else name
    return printable(name)[-150:]
