"""Sparring in the background, for the window to look in on."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event
from time import monotonic

from game.modes import matches
from game.modes.sparring import Sparring


class SparringJob:
    def __init__(self, sparring: Sparring, path: Path) -> None:
        self.sparring, self.path = sparring, path
        self.win_rates: tuple[tuple[float, float], ...] = ((0.0, 0.0),)
        """Real seconds, and the champion's win rate then. Its thread only ever replaces it whole."""
        self._stop, self._started = Event(), monotonic()
        thread = ThreadPoolExecutor(1)
        self.future = thread.submit(self._run)
        thread.shutdown(wait=False)

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        gap = 1.0
        with closing(self.sparring.run_and_save(self.path, matches.usable_cores())) as battles:
            for _ in battles:
                if self._stop.is_set():
                    return
                if (now := monotonic() - self._started) - self.win_rates[-1][0] > gap:
                    self.win_rates += ((now, self.sparring.champion.win_rate),)
                if len(self.win_rates) > 400:
                    self.win_rates, gap = self.win_rates[::2], 2 * gap
