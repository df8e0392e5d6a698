"""Identifying the code that decides battles, so that results from different rules are never mixed."""

import sys
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

_ROOT = Path(__file__).parents[3]
_PACKAGES = ("neat", "game/sim", "game/rules", "game/model", "game/files", "game/play")
"""The packages that can affect a battle: all but the window and the command line."""
_LIBRARIES = ("pymunk", "numba", "llvmlite", "numpy")


def _source_checksum() -> str:
    digest = blake2b(digest_size=8)
    files = (path for package in _PACKAGES for path in (_ROOT / package).rglob("[!.]*.py"))
    for name in sorted(path.relative_to(_ROOT).as_posix() for path in files):
        digest.update(f"{name}\0{(_ROOT / name).read_text('utf-8')}\0".encode())  # as text, whatever its line endings
    return digest.hexdigest()


# Taken at import, so that it describes the running code even if the game is upgraded meanwhile.
RULES_VERSION = {
    "game code": _source_checksum(),
    "Python": f"{sys.version_info.major}.{sys.version_info.minor}",
    **{library: version(library) for library in _LIBRARIES},
}


class RulesMismatchError(Exception):
    """Raised in a worker that would fight by other rules than the process that sent it the match."""


def require_rules(expected: dict[str, str]) -> None:
    own = RULES_VERSION
    differences = [f"{part} {own.get(part)} instead of {it}" for part, it in expected.items() if own.get(part) != it]
    if differences:
        raise RulesMismatchError(" and ".join(differences))
