"""Reading and writing whole files, with errors that a player can act on."""

import gc
import gzip
import json
import os
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep, time

from game.errors import FileError

_TEMPORARY_PREFIX, _STALE_AFTER_SECONDS = ".neurosquad-draft-", 600
_SECONDS_BETWEEN_TRIES = 0.05, 0.1, 0.25, 0.5, 1.0


@contextmanager
def as_file_error(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, f"{failure}: {error.strerror or error}") from error


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector, which would scan a large file's lists many times and find no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's content. A gzipped file is unpacked, and the limit applies to the unpacked size."""
    with as_file_error(path, "cannot be read"), path.open("rb") as file:
        try:
            content = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file).read(limit + 1)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise FileError(path, "is a gzip file that is damaged or cut off") from error
    check_size(path, content, limit)
    if not content or content.isspace():
        raise FileError(path, "is empty")
    return content


def check_size(path: Path, content: bytes, limit: int) -> None:
    if len(content) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise FileError(path, f"is larger than the limit of {size}")


def as_text(content: bytes, path: Path, errors: str = "strict") -> str:
    try:
        return content.decode(json.detect_encoding(content), errors)
    except UnicodeDecodeError as error:
        raise FileError(path, "is not text in UTF-8 or UTF-16; save it again as UTF-8") from error


def check_writable(path: Path) -> None:
    """Fail now, and not after the work that was to be saved."""
    with as_file_error(path, "cannot be written"):
        if path.exists() and not path.is_file():
            raise FileError(path, "is a folder" if path.is_dir() else "is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        # This avoids `tempfile`, which on Windows takes "access denied" for a name clash, and tries two billion names.
        temporary = _temporary_beside(path)
        temporary.open("xb").close()
        with_retries(temporary.unlink)


def with_retries[R](change: Callable[[], R]) -> R:
    """Rename or delete a file. Windows refuses to for the moment in which a virus scanner has it open."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            return change()
        sleep(seconds)
    return change()


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that a crash or a power cut leaves either its old content or its new content."""
    with as_file_error(path, "cannot be written"):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_stale_temporaries(target.parent)
        temporary = _temporary_beside(target)
        try:
            with temporary.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with_retries(lambda: temporary.replace(target))
        finally:
            with suppress(OSError):  # a later save removes it
                temporary.unlink()


def _temporary_beside(path: Path) -> Path:
    return path.with_name(_TEMPORARY_PREFIX + secrets.token_hex(6))


def _remove_stale_temporaries(folder: Path) -> None:
    """Remove the temporary files that a killed game left. A recent one may belong to another running copy."""
    for temporary in folder.glob(f"{_TEMPORARY_PREFIX}*"):
        with suppress(OSError):
            if time() - temporary.stat().st_mtime > _STALE_AFTER_SECONDS:
                temporary.unlink()
