"""The outcomes of a tournament so far, a line each, so that one that is interrupted can go on."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from game.files import folders
from game.files.disk import as_file_error
from game.model.outcome import Outcome

_LINE = TypeAdapter(tuple[tuple[int, int, int], Outcome])


class Journal:
    def __init__(self, key: str) -> None:
        self.path = folders.home() / "tournaments" / f"matches-{key}.jsonl"

    def read(self) -> dict[tuple[int, int, int], Outcome]:
        with as_file_error(self.path, "cannot be read"):
            lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        entries = []
        for line in lines:
            with suppress(ValidationError):  # a line that a crash cut short; its match is played again
                entries.append(_LINE.validate_json(line))
        return dict(entries)

    def add(self, fixture: Sequence[int], outcome: Outcome) -> None:
        blue, red, seed = fixture
        with as_file_error(self.path, "cannot be written"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + _LINE.dump_json(((blue, red, seed), outcome)))

    def discard(self) -> None:
        with as_file_error(self.path, "cannot be deleted"):
            self.path.unlink(missing_ok=True)
