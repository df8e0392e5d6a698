"""A tournament played in the background, for the window to look in on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event
from time import monotonic

from game.files.disk import FileError
from game.files.results import Results, fresh_report_path, write_csv, write_html
from game.modes import matches
from game.modes.entrants import Entrant, enter, enter_folder
from game.modes.tournament import Tournament, check_size
from game.sim.level import Level


class TournamentJob:
    """Its attributes are written by its thread, and only ever replaced whole."""

    def __init__(self, sources: Sequence[Path], arena: Level, rounds: int, seed: int) -> None:
        self.tournament: Tournament | None = None
        self.results: Results | None = None
        self.left_out: tuple[str, ...] = ()
        self.teams_read = 0
        self.report: Path | None = None
        """Where the finished tournament's web page is."""
        self._stop = Event()
        thread = ThreadPoolExecutor(1)
        self.future = thread.submit(self._run, tuple(sources), arena, rounds, seed)
        thread.shutdown(wait=False)

    def stop(self) -> None:
        self._stop.set()

    def _run(self, sources: Sequence[Path], arena: Level, rounds: int, seed: int) -> None:
        entrants: list[Entrant] = []
        for source in sources:
            for found in enter_folder(source) if source.is_dir() else [enter(str(source))]:
                if self._stop.is_set():
                    return
                if isinstance(found, FileError):
                    self.left_out += (str(found),)
                else:
                    entrants.append(found)
                    self.teams_read += 1
        check_size(str(sources[0]), len(entrants), rounds)
        self.tournament = tournament = Tournament(arena, entrants, rounds, seed)
        self.results, shown_at = tournament.results(self.left_out), monotonic()
        for _ in tournament.play(partial(matches.play_in_processes, jobs=matches.usable_cores())):
            if self._stop.is_set():
                break
            if monotonic() - shown_at > 1:
                self.results, shown_at = tournament.results(self.left_out), monotonic()
        self.results = tournament.results(self.left_out)
        if len(tournament.outcomes) == len(tournament.fixtures):
            stem = fresh_report_path()
            write_csv(stem.with_suffix(".csv"), self.results)
            write_html(stem.with_suffix(".html"), self.results)
            tournament.journal.discard()
            self.report = stem.with_suffix(".html")
