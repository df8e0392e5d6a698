"""Playing many battles: here, on this machine's cores, or on a Dask cluster. All give the same outcomes."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from threading import Thread
from typing import Generic, NamedTuple, TypeVar

from game.files.disk import FileError
from game.files.mishaps import STOP_SIGNALS
from game.modes.fighting.battle import Battle
from game.sim.level import Level
from game.sim.outcome import Outcome
from game.sim.team import Team

Side = int | Team
"""An index into a contest's teams, or a guest team that is sent along with the fixture."""
_Side = TypeVar("_Side", bound=Side, covariant=True)


class Fixture(NamedTuple, Generic[_Side]):
    blue: _Side
    red: _Side
    seed: int


@dataclass(frozen=True)
class Contest:
    arena: Level
    teams: tuple[Team, ...]

    def battle(self, fixture: Fixture[Side]) -> Battle:
        blue, red = (side if isinstance(side, Team) else self.teams[side] for side in fixture[:2])
        return Battle(self.arena, blue, red, fixture.seed)


Fixtures = Sequence[Fixture[Side]]
Played = Generator[tuple[int, Outcome], None, None]
"""Each fixture's index with its outcome, in the order that they finish. Closing it abandons the rest."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(index: int, fixture: Fixture[Side], contest: Contest) -> tuple[int, Outcome]:
    return index, contest.battle(fixture).finish()


def play_here(contest: Contest, fixtures: Fixtures) -> Played:
    for index, fixture in enumerate(fixtures):
        yield _play(index, fixture, contest)


def play_in_processes(contest: Contest, fixtures: Fixtures, jobs: int) -> Played:
    with workers(contest, min(jobs, len(fixtures)) or 1) as play:
        yield from play(fixtures)


@contextmanager
def workers(contest: Contest, jobs: int) -> Iterator[Callable[[Fixtures], Played]]:
    """Processes that stay for one list of fixtures after another."""

    def play(fixtures: Fixtures) -> Played:
        running: dict[Future[Outcome], int] = {}
        waiting = enumerate(fixtures)
        while True:
            for index, fixture in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(_play_in_worker, fixture)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    # Spawned, not forked: the window's threads and GL context do not survive a fork.
    context, jobs = multiprocessing.get_context("spawn"), min(jobs, 61)  # the most that Windows takes
    with ProcessPoolExecutor(jobs, context, _start_worker, (contest,)) as pool:
        yield play


_workers_contest: Contest


def _start_worker(contest: Contest) -> None:
    global _workers_contest
    _workers_contest = contest
    for kind in STOP_SIGNALS - {signal.SIGTERM}:  # these reach the whole group, and are for the parent to handle
        signal.signal(kind, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play_in_worker(fixture: Fixture[Side]) -> Outcome:
    return _workers_contest.battle(fixture).finish()


def play_on_cluster(contest: Contest, fixtures: Fixtures, scheduler: str) -> Played:
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise FileError(scheduler, "needs Dask; install the game with its 'cluster' extra") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FileError(scheduler, f"no Dask scheduler answers here: {error}") from error
    with client:
        (shared,) = client.scatter([contest], hash=False)
        futures = client.map(_play, range(len(fixtures)), list(fixtures), contest=shared, pure=False)
        for _, (index, outcome) in as_completed(futures, with_results=True, loop=client.loop):
            yield index, outcome
