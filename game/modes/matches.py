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
from typing import Any, NamedTuple

from game.files.disk import FileError
from game.modes.battle import Battle
from game.sim.level import Level
from game.sim.outcome import Outcome
from game.sim.team import Team


class Fixture(NamedTuple):
    """Each side is an index into a contest's teams, or a guest team that is sent along with the fixture."""

    blue: Any
    red: Any
    seed: int


@dataclass(frozen=True)
class Contest:
    arena: Level
    teams: tuple[Team, ...]

    def battle(self, fixture: Fixture) -> Battle:
        blue, red = (side if isinstance(side, Team) else self.teams[side] for side in fixture[:2])
        return Battle(self.arena, blue, red, fixture.seed)


Played = Generator[tuple[Fixture, Outcome], None, None]
"""In the order that they finish. Closing it abandons the rest."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play(fixture: Fixture, contest: Contest) -> tuple[Fixture, Outcome]:
    return fixture, contest.battle(fixture).finish()


def play_here(contest: Contest, fixtures: Sequence[Fixture]) -> Played:
    for fixture in fixtures:
        yield _play(fixture, contest)


def play_in_processes(contest: Contest, fixtures: Sequence[Fixture], jobs: int) -> Played:
    with workers(contest, min(jobs, len(fixtures)) or 1) as play:
        yield from play(fixtures)


@contextmanager
def workers(contest: Contest, jobs: int) -> Iterator[Callable[[Sequence[Fixture]], Played]]:
    """Processes that stay for one list of fixtures after another."""

    def play(fixtures: Sequence[Fixture]) -> Played:
        running: dict[Future[Outcome], Fixture] = {}
        waiting = iter(fixtures)
        while True:
            for fixture in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(_play_in_worker, fixture)] = fixture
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play_in_worker(fixture: Fixture) -> Outcome:
    return _workers_contest.battle(fixture).finish()


def play_on_cluster(contest: Contest, fixtures: Sequence[Fixture], scheduler: str) -> Played:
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
        futures = client.map(_play, list(fixtures), contest=shared, pure=False)
        for _, (fixture, outcome) in as_completed(futures, with_results=True, loop=client.loop):
            yield Fixture(*fixture), outcome
