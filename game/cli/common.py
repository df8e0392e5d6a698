"""Helpers that the commands share. Results go to standard output, and all else to standard error."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import NamedTuple

from numba.core.event import TimingListener, install_listener
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from game.errors import FileError, UsageError
from game.files.crash_handling import on_stop_signals
from game.files.library import LEVELS, TEAMS, add_team
from game.model.team import Team
from game.play.league.entrants import Entrant, read_entry
from game.play.league.entries import list_entries
from game.sim.classes import RIFLEMAN
from game.text import printable


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Show a progress bar. Yield a function that takes the share that is done and a short status."""
    console = Console(stderr=True)
    status = TextColumn("{task.fields[status]}", markup=False)
    columns = TextColumn(title), BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), status
    with Progress(*columns, console=console, transient=console.is_terminal, refresh_per_second=5) as bar:
        task = bar.add_task("", total=1, status="compiling, on the first run only")
        yield lambda share, message: bar.update(task, completed=share, status=message)


@contextmanager
def stopwatch() -> Iterator[Callable[[], float]]:
    """Yield a function that returns the seconds so far, without those spent on compiling or loading kernels."""
    with install_listener("numba:compiler_lock", compiling := TimingListener()):
        started = perf_counter()
        yield lambda: perf_counter() - started - (compiling.duration if compiling.done else 0)


@contextmanager
def stop_requests() -> Iterator[Event]:
    """Turn Ctrl-C, or being told to end, into a flag, so that neither cuts a tick, a match or a save in half."""
    stop = Event()
    with on_stop_signals(stop.set):
        yield stop


@contextmanager
def rescuing(team: Callable[[], Team], out: Path | None) -> Iterator[None]:
    """Save the team to the library, or else beside `out`, if the enclosed work or its final save fails."""
    try:
        yield
    except Exception:
        spare = (out.parent if out else Path()) / f"rescued-{secrets.token_hex(3)}.json"
        with suppress(FileError):
            try:
                spare = add_team(team())
            except FileError:
                TEAMS.write(spare, team())
            remark(f"The team was saved to {spare} instead.")
        raise


def load_team(name: str) -> Team:
    team = TEAMS.read(TEAMS.locate(name))
    _mention_caveat(name, team)
    return team


class TeamChoice(NamedTuple):
    """The options that say which team is to learn."""

    name: str | None
    robot_class: str | None
    platoon: int | None

    def load(self, make_new: Callable[[str], Team]) -> Team:
        """Return the team. `make_new` is given the class, and makes one if none was named."""
        team = load_team(self.name) if self.name else make_new(self.robot_class or RIFLEMAN)
        if (self.platoon or 1) > len(team.platoons):
            raise UsageError(f"--platoon {self.platoon} needs a --team that is an army of so many platoons")
        team = team.led_by(self.platoon or team.platoon_number)
        return team.as_class(self.robot_class or team.robot_class)


def load_entrants(
    names: Sequence[str], challenger: str | None = None, classes: Sequence[str] = ()
) -> tuple[list[Entrant], list[str]]:
    """Read teams from names, files and folders. A bad file raises only if it was named, and is otherwise left out."""
    entrants, left_out = [], []
    for found in (read_entry(entry, classes) for entry in list_entries(names, challenger)):
        if isinstance(found, FileError):
            left_out.append(str(found))
            remark(f"Left out: {found}")
        else:
            entrants.append(found)
            _mention_caveat(found.given, found.team)
    return entrants, left_out


def check_team_destination(path: Path) -> None:
    if path.suffix.lower() in LEVELS.suffixes:
        raise FileError(path, "is the name of a level; a team is saved as .json")
    TEAMS.check_destination(path)


def _mention_caveat(name: str, team: Team) -> None:
    if team.caveat:
        remark(f"{name}: {team.caveat}.")


def remark(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def mention_replaced(path: Path, copy: Path | None) -> None:
    if copy:
        remark(f"The earlier {path} was copied to {copy}")


def report(as_json: bool, facts: Mapping[str, object], *lines: str) -> None:
    text = json.dumps(facts) if as_json else "\n".join(map(printable, lines))
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding))  # a name may hold letters that the terminal lacks
