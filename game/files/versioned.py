"""JSON files that say what they are, and in which version of their format."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from game.files.disk import FileError, read_bytes, write_atomically
from game.files.problems import first_problem

SIZE_LIMIT = 32 * 1024 * 1024

_Model = TypeVar("_Model", bound=BaseModel)


@dataclass(frozen=True)
class Format:
    noun: str
    version: int
    """Each version so far has only added to the one before, so one model reads them all."""

    @property
    def header(self) -> dict[str, object]:
        return {"format": f"neurosquad-{self.noun}", "version": self.version}

    def load(self, path: Path) -> object:
        return self.parse(read_bytes(path, SIZE_LIMIT), path)

    def parse(self, content: bytes, path: Path) -> object:
        try:
            return json.loads(content, object_pairs_hook=partial(_without_repeats, path))
        except json.JSONDecodeError as error:
            if not error.doc.lstrip().startswith("{"):
                raise self._something_else(path) from error
            raise FileError(
                path, f"is damaged or cut off at line {error.lineno} ({error.msg.removesuffix(' at')})"
            ) from error
        except UnicodeDecodeError as error:
            raise FileError(path, "is not text in UTF-8 or UTF-16; save it again as UTF-8") from error
        except (ValueError, RecursionError) as error:
            raise self._something_else(path) from error

    def validate(self, data: object, model: type[_Model], path: Path) -> _Model:
        if not isinstance(data, dict) or data.get("format") != self.header["format"]:
            raise self._something_else(path)
        version = data.get("version")
        if isinstance(version, int) and version > self.version:
            cause = f"was saved by a newer Neurosquad, in {self.noun} format {version}; update the game to open it"
            raise FileError(path, cause)
        if version not in range(1, self.version + 1):
            raise FileError(path, f"version: should be a whole number from 1 to {self.version}")
        try:
            return model.model_validate({key: value for key, value in data.items() if key not in self.header})
        except ValidationError as error:
            raise FileError(path, first_problem(error)[1]) from error

    def _something_else(self, path: Path) -> FileError:
        return FileError(path, f"is not a Neurosquad {self.noun} file")


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_atomically(path, to_json(data) + b"\n")


def _without_repeats(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise FileError(path, f"{Counter(key for key, _ in pairs).most_common(1)[0][0][:60]!r} is given twice")
    return mapping
