"""JSON files that say what they are, and in which version of their format."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jiter
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from game.errors import FileError
from game.files.disk import as_text, check_size, gc_paused, read_bytes, write_atomically
from game.files.problems import first_problem

_MAX_LISTS, _MAX_OBJECTS, _MAX_KEYS = 1_300_000, 100_000, 300_000


@dataclass(frozen=True)
class Format:
    noun: str
    version: int
    """Each version so far has only added to the one before, so one model reads them all."""
    size_limit: int = 32 * 2**20
    max_values: int = 1_500_000
    is_gzipped: bool = False

    @property
    def header(self) -> dict[str, object]:
        return {"format": f"neurosquad-{self.noun}", "version": self.version}

    @gc_paused()
    def read[M: BaseModel](self, path: Path, model: type[M]) -> M:
        return self.validate(self.parse(read_bytes(path, self.size_limit), path), model, path)

    def write(self, path: Path, data: dict[str, Any]) -> None:
        """Write a file. Data that is past a limit is refused, so an unreadable file never replaces a readable one."""
        content = _encoded(self.header | data) + b"\n"
        check_size(path, content, self.size_limit)
        self.check_counts(content, path)
        write_atomically(path, gzip.compress(content, compresslevel=6, mtime=0) if self.is_gzipped else content)

    def parse(self, content: bytes, path: Path) -> object:
        self.check_counts(content, path)
        text = as_text(content, path)
        if not text.lstrip().startswith("{"):
            raise FileError(path, f"is not a Neurosquad {self.noun} file: it does not start with '{{'")
        try:
            return jiter.from_json(text.encode(), catch_duplicate_keys=True)
        except ValueError as error:
            raise FileError(path, f"is damaged or cut off: {str(error)[-150:]}") from error

    def validate[M: BaseModel](self, data: object, model: type[M], path: Path) -> M:
        if not isinstance(data, dict) or data.get("format") != self.header["format"]:
            raise FileError(path, f"is not a Neurosquad {self.noun} file")
        self.check_version(data.get("version"), path)
        try:
            return model.model_validate({key: value for key, value in data.items() if key not in self.header})
        except ValidationError as error:
            raise FileError(path, first_problem(error)[1]) from error

    def check_version(self, version: object, path: Path) -> None:
        if isinstance(version, int) and version > self.version:
            cause = f"was saved by a newer Neurosquad, in {self.noun} format {version}; update the game to open it"
            raise FileError(path, cause)
        if version not in range(1, self.version + 1):
            raise FileError(path, f"version: should be a whole number from 1 to {self.version}")

    def check_counts(self, content: bytes, path: Path) -> None:
        """Check the limits by counting punctuation before parsing, because two bytes can take a hundred in memory."""
        limits = {b"[": (_MAX_LISTS, "lists"), b"{": (_MAX_OBJECTS, "objects"), b":": (_MAX_KEYS, "keys")}
        for mark, (most, things) in (limits | {b",": (self.max_values, "values")}).items():
            if content.count(mark) > most:
                raise FileError(path, f"holds more than the limit of {most:,} {things}")


def _encoded(value: object) -> bytes:
    """Return JSON, made one brain or series at a time. One long call would keep the window's thread waiting."""
    if isinstance(value, dict):
        return b"{%b}" % b",".join([b"%b:%b" % (to_json(str(key)), _encoded(item)) for key, item in value.items()])
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return b"[%b]" % b",".join([to_json(item) for item in value])
    return to_json(value)
