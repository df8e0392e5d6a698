"""Short, unique names for files, made from the ends of their paths."""

import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

_TEAM_SUFFIXES = (".gz", ".txt", ".json")


def unique_names(files: Sequence[tuple[Path, int]]) -> list[str]:
    """Return a name for each path that no other path has, made of at least the given number of its last parts.

    Names that would be the same take in more of their folders. A team file's suffix is kept only where it is all that
    tells two files apart.
    """
    paths = [Path(os.path.abspath(path)) for path, _ in files]  # noqa: PTH100 (links keep their own names)
    stems = [(*path.parts[:-1], _without_suffixes(path.name)) for path in paths]
    distinct = Counter(stem for stem, _ in set(zip(stems, paths, strict=True)))
    parts = [stem if distinct[stem] == 1 else path.parts for stem, path in zip(stems, paths, strict=True)]
    deepest = dict(sorted((path, max(depth, 1)) for path, (_, depth) in zip(paths, files, strict=True)))
    depths = [deepest[path] for path in paths]
    while True:
        names = [_shown(own[-depth:]) for own, depth in zip(parts, depths, strict=True)]
        owners = Counter(name for name, _ in set(zip(names, paths, strict=True)))
        clashing = [index for index, name in enumerate(names) if owners[name] > 1 and depths[index] < len(parts[index])]
        if not clashing:
            return _numbered(names, paths)
        for index in clashing:
            depths[index] += 1


def with_suffixes(name: str, path: Path) -> str:
    """Return a name from `unique_names` with its file's suffixes."""
    suffixes = path.name[len(_without_suffixes(path.name)) :]
    return name if name.endswith(suffixes) else name + suffixes


def escaped(text: str) -> str:
    """Spell out the characters that are invisible or that a terminal would obey, as in `a\\tb`."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _shown(parts: Sequence[str]) -> str:
    return escaped(unicodedata.normalize("NFC", Path(*parts).as_posix()))


def _without_suffixes(name: str) -> str:
    for suffix in _TEAM_SUFFIXES:
        if name.lower().endswith(suffix) and name[: -len(suffix)].strip(". "):
            name = name[: -len(suffix)]
    return name.rstrip() or name


def _numbered(names: Sequence[str], paths: Sequence[Path]) -> list[str]:
    """Number the names of different paths that still look the same, such as two encodings of one accent."""
    owners: dict[str, Path] = {}
    unique = []
    for name, path in zip(names, paths, strict=True):
        candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
        unique.append(next(each for each in candidates if owners.setdefault(each, path) == path))
    return unique
