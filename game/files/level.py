"""Levels as YAML."""

import re
from collections.abc import Callable
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError
from yaml.composer import Composer

from game.errors import FileError
from game.files.disk import as_text, check_size, gc_paused, read_bytes, write_atomically
from game.files.problems import KeyPath, first_problem, likely_fix
from game.files.versioned import Format
from game.model.level import Level
from game.sim.definition import BLANK, as_entry, overlaid
from game.text import printable

FORMAT = Format("level", version=4, size_limit=256 * 1024, max_values=100_000)
_NULL, _MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"


def read_level(path: Path) -> Level:
    """Read a level. A mission's file is read as an ordinary level."""
    return _level_of(_Document(path))


def read_level_and[M: BaseModel](path: Path, key: str, model: type[M]) -> tuple[Level, M | None]:
    """Read a level, and also the section under one of the keys that are not the level's own."""
    document = _Document(path)
    level = _level_of(document)
    assert isinstance(document.data, dict)
    return level, document.validated(model, document.data[key], (key,)) if document.has(key) else None


def has_key(path: Path, key: str) -> bool:
    return _Document(path).has(key)


def _level_of(document: _Document) -> Level:
    path = document.path
    if not isinstance(document.data, dict):
        raise FileError(path, "is not a level: it should hold keys such as 'spawn: {at: [400, 250]}'")
    if "brains" in document.data:
        raise FileError(path, "is a team, not a level")
    version = str(document.data.get("version", FORMAT.version))
    FORMAT.check_version(int(version) if version.isdecimal() and len(version) < 9 else version, path)
    own = {key: value for key, value in document.data.items() if key not in ("mission", "version")}
    return document.validated(Level, own | ({} if document.has("name") else {"name": printable(path.stem)[:200]}))


def level_to_data(level: Level) -> dict[str, object]:
    data = level.model_dump(mode="json", exclude_defaults=True)
    return {key: data[key] for key in ("name", "description") if key in data} | data


def write_level(path: Path, level: Level) -> None:
    text = yaml.safe_dump(level_to_data(level), sort_keys=False, default_flow_style=None, allow_unicode=True, width=120)
    check_size(path, text.encode(), FORMAT.size_limit)
    write_atomically(path, text.encode())


class _Composer(Composer, yaml.CSafeLoader):
    """A YAML loader that parses with libyaml for speed, and composes in Python to enforce the limit on values."""

    def __init__(self, text: str, count_value: Callable[[], None]) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)
        self._count_value = count_value

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self._count_value()
        return super().compose_node(parent, index)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    lines = text.splitlines()
    start, end = (mark.line if mark else 0 for mark in (error.context_mark or error.problem_mark, error.problem_mark))
    # A key that is run into its value often makes the parser stumble only on the line after it.
    for index in (start, end, end - 1):
        if 0 <= index < len(lines) and "\t" not in lines[index] and (typo := _run_together_in(lines[index])):
            return f"line {index + 1}: {typo[:60]!r} is not a key with a value{likely_fix(typo)}"
    cause = f"is not valid YAML: {error.problem} {error.context or ''}".strip()
    if end >= len(lines):
        cause = "is cut off, or a bracket or a quote is not closed"
    elif "\t" in lines[end]:
        cause = "has a tab, which YAML does not allow there; use spaces"
    return f"line {min(start + 1, len(lines))}: {cause}"


def _run_together_in(line: str) -> str | None:
    """Return the part of a line, such as `lifetime:10` or `at:[1, 2]`, that lacks the colon or space after its key."""
    text = line.partition(" #")[0].strip().removeprefix("- ")
    if bracketed := re.search(r"\b[a-z_]{1,40}:(\[[^]]{0,40}]|{[^}]{0,40}})", text[:1000]):
        return bracketed[0]
    return text if ": " not in text and as_entry(text) else None


class _Document:
    """A YAML file as dicts, lists and strings, with the line of each.

    Scalars stay text until the schema says what they are. YAML's own guesses make `no` a boolean and `010` eight.
    """

    @gc_paused()
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[KeyPath, int] = {}
        self._values = 0
        # Text that is copied from a web page has no-break spaces, which YAML takes for letters.
        text = as_text(read_bytes(path, FORMAT.size_limit), path).replace("\xa0", " ")
        try:
            root, self._values = _Composer(text, self._count_value).get_single_node(), 0
            self.data = root and self._plain(root, ())
        except yaml.MarkedYAMLError as error:
            raise FileError(path, _explained(error, text)) from error
        except yaml.YAMLError as error:
            raise FileError(path, "is not plain text: it has control characters") from error
        except RecursionError as error:
            raise FileError(path, "is nested too deeply") from error

    def has(self, key: str) -> bool:
        return isinstance(self.data, dict) and self.data.get(key) not in (None, BLANK)

    def validated[M: BaseModel](self, model: type[M], data: object, under: KeyPath = ()) -> M:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            place, description = first_problem(error, under)
            raise FileError(self.path, self._line_prefix(place) + description) from error

    def _line_prefix(self, place: KeyPath) -> str:
        while place and place not in self._lines:
            place = place[:-1]
        return f"line {self._lines[place]}: " if place else ""

    def _plain(self, node: yaml.Node, place: KeyPath) -> object:
        self._count_value()
        self._lines.setdefault(place, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        return printable(node.value, keep="\n")

    def _mapping(self, node: yaml.MappingNode, place: KeyPath) -> dict[str, object]:
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        for index, (key_node, value_node) in enumerate(node.value):
            self._count_value()
            line, key = key_node.start_mark.line + 1, key_node.value
            if not isinstance(key, str):
                raise FileError(self.path, f"line {line}: a key should be a word")
            if own.get(key, BLANK) is not BLANK:
                raise FileError(self.path, f"line {line}: {key[:60]!r} is given twice; keep one, or join the two")
            self._lines[*place, key] = line
            if key_node.tag == _MERGE and isinstance(value_node, yaml.MappingNode):
                merged |= self._mapping(value_node, place)
            elif value_node.tag != _NULL:
                own[key] = self._plain(value_node, (*place, key))
            elif value_node.value:
                own[key] = None
            else:
                own[key] = BLANK
                if index and value_node.start_mark.index == key_node.end_mark.index:
                    self._check_for_a_stray_comma(node.value[index - 1], key_node)
        return overlaid(merged, own)

    def _check_for_a_stray_comma(self, entry_before: tuple[yaml.Node, yaml.Node], bare_key: yaml.Node) -> None:
        """Refuse a number or a sentence with a comma between braces, where YAML reads the rest as another key."""
        key_before, value_before = entry_before
        if not isinstance(value_before, yaml.ScalarNode) or value_before.style:
            return
        start = f"line {bare_key.start_mark.line + 1}: {key_before.value[:40]}:"
        number = f"{value_before.value},{bare_key.value}"
        if bare_key.value.isdecimal() and likely_fix(number):
            raise FileError(self.path, f"{start} should be a number, not {number[:40]!r}{likely_fix(number)}")
        if " " in f"{value_before.value}{bare_key.value}" and not likely_fix(bare_key.value):
            raise FileError(self.path, f"{start} its text is cut off at a comma; put the whole text in quotes")

    def _count_value(self) -> None:
        self._values += 1
        if self._values > FORMAT.max_values:
            raise FileError(self.path, f"holds more than {FORMAT.max_values:,} values, counting each use of an alias")
