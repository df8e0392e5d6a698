"""Levels as YAML."""

from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from game.files.disk import FileError, printable, read_bytes, write_atomically
from game.files.problems import Place, first_problem
from game.sim.level import Level

SIZE_LIMIT = 256 * 1024
_Model = TypeVar("_Model", bound=BaseModel)
_MOST_VALUES = 100_000
_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"


def read_level(path: Path) -> Level:
    """A mission can be trained on as an ordinary level."""
    return _level_of(_Document(path))


def read_level_and(path: Path, key: str, model: type[_Model]) -> tuple[Level, _Model | None]:
    """With what the file says under one of the keys that are not the level's own."""
    document = _Document(path)
    level = _level_of(document)
    assert isinstance(document.data, dict)
    return level, document.validated(model, document.data[key], (key,)) if key in document.data else None


def has_key(path: Path, key: str) -> bool:
    data = _Document(path).data
    return isinstance(data, dict) and key in data


def _level_of(document: "_Document") -> Level:
    path = document.path
    if not isinstance(document.data, dict):
        raise FileError(path, "is not a level: it should hold keys such as 'spawn: {at: [400, 250]}'")
    if "brains" in document.data:
        raise FileError(path, "is a team, not a level")
    own = {key: value for key, value in document.data.items() if key != "mission"}
    return document.validated(Level, {"name": printable(path.stem)[:200], **own})


def level_to_data(level: Level) -> dict[str, object]:
    data = level.model_dump(mode="json", exclude_defaults=True)
    return {key: data[key] for key in ("name", "description") if key in data} | data


def write_level(path: Path, level: Level) -> None:
    text = yaml.safe_dump(level_to_data(level), sort_keys=False, default_flow_style=None, allow_unicode=True, width=120)
    write_atomically(path, text.encode())


class _Document:
    """A YAML file as dicts, lists and strings, with the line of each.

    Scalars stay text until the schema says what they are. YAML's own guesses make `no` a boolean and `010` eight.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {}
        self._values = 0
        try:
            root = yaml.compose(read_bytes(path, SIZE_LIMIT), yaml.SafeLoader)
            self.data = root and self._plain(root, ())
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            line = f"line {mark.line + 1}: " if mark else ""
            cause = f"is not valid YAML: {error.problem} {error.context or ''}".strip()
            if "'\\t'" in cause:
                cause = "has a tab, which YAML does not allow there; use spaces"
            elif error.problem_mark and "\xa0" in (error.problem_mark.buffer or ""):
                cause += ". The file has no-break spaces, as text from a web page does; type ordinary ones"
            raise FileError(path, line + cause) from error
        except yaml.YAMLError as error:
            raise FileError(path, "is not text in UTF-8 or UTF-16; save it again as UTF-8") from error
        except RecursionError as error:
            raise FileError(path, "is nested too deeply") from error

    def validated(self, model: type[_Model], data: object, under: Place = ()) -> _Model:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            place, description = first_problem(error, under)
            raise FileError(self.path, self._line_prefix(place) + description) from error

    def _line_prefix(self, place: Place) -> str:
        while place and place not in self._lines:
            place = place[:-1]
        return f"line {self._lines[place]}: " if place else ""

    def _plain(self, node: yaml.Node, place: Place) -> object:
        self._count_value()
        self._lines.setdefault(place, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        return printable(node.value, keep="\n")

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, object]:
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        for key_node, value_node in node.value:
            self._count_value()
            line, key = key_node.start_mark.line + 1, key_node.value
            if not isinstance(key, str):
                raise FileError(self.path, f"line {line}: a key should be a word")
            if key in own:
                raise FileError(self.path, f"line {line}: {key[:60]!r} is given twice; keep one, or join the two")
            self._lines[*place, key] = line
            if key_node.tag == _MERGE and isinstance(value_node, yaml.MappingNode):
                merged |= self._mapping(value_node, place)
            elif value_node.tag != _NULL:
                own[key] = self._plain(value_node, (*place, key))
        return merged | own

    def _count_value(self) -> None:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise FileError(self.path, f"holds more than {_MOST_VALUES:,} values, counting each use of an alias")
