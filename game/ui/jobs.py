"""Sparring and tournaments, which run on a thread for minutes while the window shows their progress."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event
from time import monotonic

from game.errors import FileError
from game.files.checkpoint import Checkpoint
from game.files.last_tournament import TournamentPlan
from game.files.results import Results, fresh_report_path, write_csv, write_html
from game.play.league.entrants import Entrant, read_entry
from game.play.league.entries import list_entries
from game.play.league.fixtures import play_in_processes, usable_cores
from game.play.league.sparring import Sparring
from game.play.league.tournament import Tournament, check_size
from game.ui.dialogs.background import in_background


class Job:
    """Work on a thread. It starts at once, so a subclass sets its attributes first. The thread replaces them whole."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._stop = Event()
        self.future = in_background(work)

    def stop(self) -> None:
        self._stop.set()


class SparringJob(Job):
    def __init__(self, sparring: Sparring, checkpoint: Checkpoint) -> None:
        self.sparring, self.checkpoint = sparring, checkpoint
        self.win_rates: tuple[tuple[float, float], ...] = ((0.0, 0.0),)
        """Pairs of the real seconds since the start and the champion's win rate at that time."""
        self._started = monotonic()
        super().__init__(self._run)

    @property
    def saved_name(self) -> str:
        saved = self.checkpoint.saved
        return saved.name if saved else self.sparring.name

    def _run(self) -> None:
        gap = 1.0
        with closing(self.sparring.run_and_save(self.checkpoint, usable_cores())) as battles:
            for _ in battles:
                if self._stop.is_set():
                    return
                if (now := monotonic() - self._started) - self.win_rates[-1][0] > gap:
                    self.win_rates += ((now, self.sparring.champion.win_rate),)
                if len(self.win_rates) > 400:
                    self.win_rates, gap = self.win_rates[::2], 2 * gap


class TournamentJob(Job):
    """A tournament on a thread. Its journal is kept, so a finished one that is started again is shown at once."""

    def __init__(self, plan: TournamentPlan) -> None:
        self.tournament: Tournament | None = None
        self.results: Results | None = None
        self.left_out: tuple[str, ...] = ()
        self.plan, self.teams_read, self.resumed = plan, 0, 0
        self.report: Path | None = None
        """Where the finished tournament's web page is."""
        super().__init__(partial(self._run, plan))

    def _run(self, plan: TournamentPlan) -> None:
        entrants: list[Entrant] = []
        for found in (read_entry(entry, plan.classes) for entry in list_entries([*map(str, plan.sources)])):
            if self._stop.is_set():
                return
            if isinstance(found, FileError):
                self.left_out += (str(found),)
            else:
                entrants.append(found)
                self.teams_read += 1
        check_size(str(plan.sources[0]), len(entrants), plan.rounds)
        self.tournament = tournament = Tournament(plan.arena, entrants, plan.rounds, plan.seed)
        self.resumed = len(tournament.outcomes)
        self.results, shown_at = tournament.results(self.left_out), monotonic()
        for _ in tournament.play(partial(play_in_processes, jobs=usable_cores())):
            if self._stop.is_set():
                break
            if monotonic() - shown_at > 1:
                self.results, shown_at = tournament.results(self.left_out), monotonic()
        self.results = tournament.results(self.left_out)
        if len(tournament.outcomes) == len(tournament.fixtures):
            stem = fresh_report_path()
            write_csv(stem.with_suffix(".csv"), self.results)
            write_html(stem.with_suffix(".html"), self.results)
            self.report = stem.with_suffix(".html")
