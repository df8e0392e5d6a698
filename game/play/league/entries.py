"""Finding the files of a tournament from names, files and folders. Whatever cannot take part is listed with why."""

import os
import stat
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from game.errors import FileError
from game.files.library import TEAMS
from game.files.results import is_report
from game.play.league.naming import unique_names, with_suffixes

MAX_ENTRANTS, _MAX_FILES = 500, 1000


@dataclass(frozen=True)
class Entry:
    given: str
    """The name or path that the user gave, or the path below a folder that the user gave."""
    path: Path
    depth: int = 1
    """The minimum number of path components in the entry's name."""
    is_named_outright: bool = False
    problem: str = ""
    """Why it is left out, if that is known without reading it."""
    name: str = ""


def list_entries(sources: Sequence[str], challenger: str | None = None) -> list[Entry]:
    """Return the entries with their names, and the challenger first. A file takes part once, however it is reached."""
    folders = {source for source in sources if os.path.isdir(source)}  # noqa: PTH112 (never raises)
    files = {source: _named_outright(source) for source in sources if source not in folders}
    files_parents = {_real(entry.path.parent) for entry in files.values()}
    entries: list[Entry] = []
    for source in sources:
        if source in files:
            entries.append(files[source])
        else:
            # Beside other sources, as in `class/*`, a folder's own name is part of its teams' names.
            has_siblings = len(folders) > 1 or _real(Path(source)).parent in files_parents
            entries += _entries_in(Path(source), depth=int(has_siblings))
    if challenger:
        entries = _with_challenger(entries, _named_outright(challenger))
    names = unique_names([(entry.path, entry.depth) for entry in entries])
    return _without_repeats([replace(entry, name=name) for entry, name in zip(entries, names, strict=True)])


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links


def _named_outright(name: str) -> Entry:
    return Entry(name, TEAMS.locate(name), is_named_outright=True)


def _with_challenger(entries: Sequence[Entry], challenger: Entry) -> list[Entry]:
    """Put the challenger first. If it is also one of the entries, it takes that entry's name."""
    file = _real(challenger.path)
    same = [entry for entry in entries if _real(entry.path) == file and not entry.problem]
    if same:
        challenger = replace(challenger, path=same[0].path, depth=same[0].depth)
    return [challenger, *(entry for entry in entries if entry not in same[:1])]


def _without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """Enter each file once: as it was named outright, or else by a path without links if it has one."""
    chosen: dict[Path, Entry] = {}
    for entry in sorted(entries, key=lambda entry: (not entry.is_named_outright, _goes_through_link(entry))):
        if not entry.problem:
            chosen.setdefault(_real(entry.path), entry)
    marked = []
    for entry in entries:
        first = entry if entry.problem else chosen[_real(entry.path)]
        if first is entry:
            marked.append(entry)
        elif first.name == entry.name:
            marked.append(replace(entry, problem="was given twice, and is entered once"))
        else:
            marked.append(replace(entry, problem=f"is the same file as {with_suffixes(first.name, first.path)}"))
    return marked


def _goes_through_link(entry: Entry) -> bool:
    return not entry.is_named_outright and any(map(os.path.islink, [entry.path, *entry.path.parents][: entry.depth]))


def _entries_in(folder: Path, depth: int) -> list[Entry]:
    found = list(islice(_walk(folder), _MAX_FILES + 1))
    if len(found) > _MAX_FILES:
        raise FileError(folder, f"holds over {_MAX_FILES:,} files, and a tournament takes {MAX_ENTRANTS} teams")
    return [
        Entry(str(path), path, depth + len(path.relative_to(folder).parts), problem=problem)
        for path, problem in sorted(found)
    ]


def _walk(top: Path) -> Iterator[tuple[Path, str]]:
    """Yield each file below a folder with no problem, and all that is not searched or entered with its problem."""
    waiting = deque([top])
    searched: dict[Path, Path] = {}
    while waiting:
        folder = waiting.popleft()
        real = _real(folder)
        if folder != top and any(_real(above).is_relative_to(real) for above in (top, folder.parent)):
            yield folder, "is a link to a folder that holds it"
        elif real in searched:
            yield folder, f"is the same folder as {searched[real].relative_to(top).as_posix()}"
        else:
            searched[real] = folder
            try:
                paths = sorted(path for path in folder.iterdir() if not _is_system_file(path))
            except OSError as error:
                yield folder, f"cannot be read: {error.strerror}"
                continue
            if not paths:
                yield folder, "is an empty folder"
            for path in paths:
                if (problem := _problem_with(path)) or not path.is_dir():
                    if problem or not is_report(path):
                        yield path, problem
                elif path.is_symlink():  # links wait, so that a folder goes by its own name where it can
                    waiting.append(path)
                else:
                    waiting.appendleft(path)


def _is_system_file(path: Path) -> bool:
    """Return whether this is a file that macOS adds to folders and archives."""
    return path.name in (".DS_Store", "__MACOSX") or path.name.startswith("._")


def _problem_with(path: Path) -> str:
    if path.name.startswith("."):
        return "is hidden"
    try:
        mode = path.stat().st_mode
    except OSError as error:
        return f"{'is a link that cannot be followed' if os.path.islink(path) else 'cannot be read'}: {error.strerror}"  # noqa: PTH114
    return "" if stat.S_ISREG(mode) or stat.S_ISDIR(mode) else "is not an ordinary file"
