"""Levels as YAML."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from yaml._yaml import CParser
from yaml.composer import Composer
from yaml.resolver import Resolver

from game.files.disk import FileError, as_text, check_size, printable, read_bytes, without_collecting, write_atomically
from game.files.problems import Place, first_problem
from game.files.versioned import Format
from game.sim.level import Level

FORMAT = Format("level", version=1, size_limit=256 * 1024, most_values=100_000)
_Model = TypeVar("_Model", bound=BaseModel)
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
    version = str(document.data.get("version", FORMAT.version))
    FORMAT.check_version(int(version) if version.isdecimal() and len(version) < 9 else version, path)
    own = {key: value for key, value in document.data.items() if key not in ("mission", "version")}
    return document.validated(Level, {"name": printable(path.stem)[:200], **own})


def level_to_data(level: Level) -> dict[str, object]:
    data = level.model_dump(mode="json", exclude_defaults=True)
    return {key: data[key] for key in ("name", "description") if key in data} | data


def write_level(path: Path, level: Level) -> None:
    text = yaml.safe_dump(level_to_data(level), sort_keys=False, default_flow_style=None, allow_unicode=True, width=120)
    check_size(path, text.encode(), FORMAT.size_limit)
    write_atomically(path, text.encode())


class _Composer(Composer, CParser, Resolver):
    """libyaml parses ten times as fast as Python, and composing in Python can stop at the limit on values."""

    def __init__(self, text: str, count_value: Callable[[], None]) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        Resolver.__init__(self)
        self._count_value = count_value

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self._count_value()
        return super().compose_node(parent, index)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    lines = text.splitlines()
    start, end = (mark.line if mark else 0 for mark in (error.context_mark or error.problem_mark, error.problem_mark))
    cause = f"is not valid YAML: {error.problem} {error.context or ''}".strip()
    if end >= len(lines):
        cause = "is cut off, or a bracket or a quote is not closed"
    elif "\t" in lines[end]:
        cause = "has a tab, which YAML does not allow there; use spaces"
    elif "\xa0" in text:
        cause += ". The file has no-break spaces, as text from a web page does; type ordinary ones"
    return f"line {min(start + 1, len(lines))}: {cause}"


class _Document:
    """A YAML file as dicts, lists and strings, with the line of each.

    Scalars stay text until the schema says what they are. YAML's own guesses make `no` a boolean and `010` eight.
    """

    @without_collecting()
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {}
        self._values = 0
        text = as_text(read_bytes(path, FORMAT.size_limit), path)
        try:
            root, self._values = _Composer(text, self._count_value).get_single_node(), 0
            self.data = root and self._plain(root, ())
        except yaml.MarkedYAMLError as error:
            raise FileError(path, _explained(error, text)) from error
        except yaml.YAMLError as error:
            raise FileError(path, "is not plain text: it has control characters") from error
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
        if self._values > FORMAT.most_values:
            raise FileError(self.path, f"holds more than {FORMAT.most_values:,} values, counting each use of an alias")
