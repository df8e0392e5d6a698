"""Gathering the teams of a tournament from names, files and folders."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from game.files.disk import FileError, printable
from game.files.library import TEAMS
from game.sim.team import Team

MOST_ENTRANTS, _MOST_FILES = 500, 1000


@dataclass(frozen=True)
class Entrant:
    given: str
    """As the user named it."""
    team: Team


def enter(name: str) -> Entrant:
    """In results a team goes by its file's name, since pupils' teams are often all called the same."""
    path = TEAMS.locate(name)
    return Entrant(name, replace(TEAMS.read(path), name=_without_suffixes(path.name)))


def files_in(folder: Path) -> list[Path]:
    """Those in it and below, as paths from it. Hidden files and tournaments' own reports are not entries."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix.lower() not in (".csv", ".html"))
    inside = (path.relative_to(folder) for path in found)
    files = list(
        islice((path for path in inside if not any(part.startswith(".") for part in path.parts)), _MOST_FILES + 1)
    )
    if len(files) > _MOST_FILES:
        raise FileError(folder, f"holds over {_MOST_FILES:,} files, and a tournament takes {MOST_ENTRANTS} teams")
    return sorted(files)


def enter_folder(folder: Path) -> Iterator[Entrant | FileError]:
    """Every file's team, or why that file is left out."""
    for file in files_in(folder):
        try:
            team = TEAMS.read(folder / file)
        except FileError as error:
            yield FileError(file, error.cause)
        else:
            yield Entrant(str(folder / file), replace(team, name=_without_suffixes(file.as_posix())))


def enter_all(name: str) -> Iterable[Entrant | FileError]:
    """A folder's teams, or the one team of that name. Only a bad file that was named outright raises."""
    return enter_folder(Path(name)) if os.path.isdir(name) else [enter(name)]  # noqa: PTH112 (never raises)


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
