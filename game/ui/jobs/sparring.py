"""Sparring in the background, for the window to look in on."""

from contextlib import closing
from time import monotonic

from game.files.checkpoint import Checkpoint
from game.play.league.fixtures import usable_cores
from game.play.league.sparring import Sparring
from game.ui.jobs.job import Job


class SparringJob(Job):
    def __init__(self, sparring: Sparring, checkpoint: Checkpoint) -> None:
        self.sparring, self.checkpoint = sparring, checkpoint
        self.win_rates: tuple[tuple[float, float], ...] = ((0.0, 0.0),)
        """Real seconds, and the champion's win rate then."""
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
