"""A tournament's results, as a spreadsheet and as a web page. Teams' names stay plain text in both."""

import codecs
import csv
import io
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

lazy from jinja2 import Environment, FileSystemLoader

from game.files import folders
from game.files.disk import write_atomically
from game.files.trash import Trash

REPORT_TRASH = Trash((".csv", ".html", ".htm"))
_CSV_START, _HTML_TITLE = codecs.BOM_UTF8 + b'"rank","team","rating"', b"<title>Neurosquad tournament</title>"


class Record(NamedTuple):
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class Standing:
    rank: int
    """Teams with equal results share a rank."""
    entrant: int
    given: str
    name: str
    """A name that no other row has."""
    rating: int
    wins: Sequence[int]
    """The wins against each team, in the order of the standings. The losses and draws are in that order too."""
    losses: Sequence[int]
    draws: Sequence[int]
    file: str

    @property
    def record(self) -> Record:
        return Record(sum(self.wins), sum(self.losses), sum(self.draws))

    def share_against(self, place: int) -> float | None:
        played = self.wins[place] + self.losses[place] + self.draws[place]
        return (self.wins[place] + self.draws[place] / 2) / played if played else None


@dataclass(frozen=True)
class Results:
    arena: str
    rounds: int
    seed: int
    standings: Sequence[Standing]
    left_out: Sequence[str]
    challenger: str | None = None


def fresh_report_path() -> Path:
    """Return an unused path for a tournament's reports, without a suffix."""
    return folders.home() / "tournaments" / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"


def is_report(path: Path) -> bool:
    """Return whether a file is a spreadsheet or a web page that a tournament wrote."""
    if path.suffix.lower() in REPORT_TRASH.suffixes:
        with suppress(OSError), path.open("rb") as file:
            start = file.read(1000)
            return start.startswith(_CSV_START) or _HTML_TITLE in start
    return False


def write_csv(path: Path, results: Results) -> None:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    opponents = [_escape_formula(f"wins against {standing.name}") for standing in results.standings]
    writer.writerow(["rank", "team", "rating", "wins", "losses", "draws", *opponents, "file"])
    for own in results.standings:
        matrix = ["" if own.share_against(place) is None else wins for place, wins in enumerate(own.wins)]
        writer.writerow(
            [own.rank, _escape_formula(own.name), own.rating, *own.record, *matrix, _escape_formula(own.file)]
        )
    write_atomically(path, text.getvalue().encode("utf-8-sig"))  # without the mark, Excel misreads accents


def write_html(path: Path, results: Results) -> None:
    loader = FileSystemLoader(folders.ASSETS / "pages")
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    write_atomically(path, pages.get_template("tournament.html").render(vars(results)).encode())


def _escape_formula(text: str) -> str:
    """Escape text that a spreadsheet would run as a formula, also after a semicolon, which can separate columns."""
    # A name that already has the apostrophe gets another, so that different names stay different.
    return re.sub(r"(^|;)(?=[\s\"']*[=+\-@])", r"\1'", text)
