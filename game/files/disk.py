"""Reading and writing whole files, with errors that a player can act on."""

import gzip
import os
import secrets
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile


class FileError(Exception):
    """Names the file and the cause, in plain text that is safe to show anywhere."""

    def __init__(self, file: Path | str, cause: str) -> None:
        super().__init__(printable(f"{file}: {cause}"))
        self.cause = printable(cause)


def printable(text: str, keep: str = "") -> str:
    """Text from a file, without the control characters that a terminal would obey."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs") and char not in keep else char for char in text)


@contextmanager
def explaining(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, f"{failure}: {error.strerror or error}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """A gzipped file gives what is in it, and the limit is on that."""
    with explaining(path, "cannot be read"), path.open("rb") as file:
        try:
            content = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file).read(limit + 1)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise FileError(path, "is a gzip file that is damaged or cut off") from error
    if len(content) > limit:
        raise FileError(path, f"is larger than the limit of {limit // 1024:,} KB")
    if not content.strip():
        raise FileError(path, "is empty")
    return content


def check_writable(path: Path) -> None:
    """Fail now, and not after the work that was to be saved."""
    with explaining(path, "cannot be written"):
        if path.exists() and not path.is_file():
            raise FileError(path, "is a folder" if path.is_dir() else "is not an ordinary file")
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()


def write_atomically(path: Path, content: bytes) -> None:
    """Whenever the program or the machine stops, `path` is whole: either as it was, or as it should be."""
    with explaining(path, "cannot be written"):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
