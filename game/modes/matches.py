"""Playing many battles: here, on this machine's cores, or on a Dask cluster. All give the same outcomes."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from threading import Thread
from typing import NamedTuple

from game.files.disk import FileError
from game.modes.battle import Battle
from game.sim.level import Level
from game.sim.outcome import Outcome
from game.sim.team import Team


class Fixture(NamedTuple):
    """The teams are indices into a contest's."""

    blue: int
    red: int
    seed: int


@dataclass(frozen=True)
class Contest:
    arena: Level
    teams: tuple[Team, ...]

    def battle(self, fixture: Fixture) -> Battle:
        return Battle(self.arena, self.teams[fixture.blue], self.teams[fixture.red], fixture.seed)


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
    # Spawned, not forked: the window's threads and GL context do not survive a fork.
    context, jobs = multiprocessing.get_context("spawn"), min(jobs, len(fixtures), 61) or 1  # Windows takes 61
    with ProcessPoolExecutor(jobs, context, _start_worker, (contest,)) as pool:
        waiting = iter(fixtures)
        running = {pool.submit(_play_in_worker, fixture) for fixture in islice(waiting, 2 * jobs)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(_play_in_worker, fixture) for fixture in islice(waiting, len(done))}
            for future in done:
                yield future.result()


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


def _play_in_worker(fixture: Fixture) -> tuple[Fixture, Outcome]:
    return _play(fixture, _workers_contest)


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
