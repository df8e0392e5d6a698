"""Playing many battles: here, on this machine's cores, or on a Dask cluster. All give the same outcomes."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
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
_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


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


class WorkerLostError(FileError):
    pass


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcome_of(contest: Contest, fixture: Fixture[Side]) -> Outcome:
    return contest.battle(fixture).finish()


def _play(index: int, fixture: Fixture[Side], contest: Contest) -> tuple[int, Outcome]:
    return index, _outcome_of(contest, fixture)


def play_here(contest: Contest, fixtures: Fixtures) -> Played:
    for index, fixture in enumerate(fixtures):
        yield _play(index, fixture, contest)


def play_in_processes(contest: Contest, fixtures: Fixtures, jobs: int) -> Played:
    with workers(contest, min(jobs, len(fixtures)) or 1, _outcome_of) as play:
        yield from play(fixtures)


@contextmanager
def workers(
    contest: Contest, jobs: int, fight: Callable[[Contest, _Task], _Result]
) -> Iterator[Callable[[Sequence[_Task]], Generator[tuple[int, _Result], None, None]]]:
    """Processes that stay for one list of fights after another."""

    def play(tasks: Sequence[_Task]) -> Generator[tuple[int, _Result], None, None]:
        running: dict[Future[_Result], int] = {}
        waiting = enumerate(tasks)
        while True:
            for index, task in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(_fight_in_worker, fight, task)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    # Spawned, not forked: the window's threads and GL context do not survive a fork.
    context, jobs = multiprocessing.get_context("spawn"), min(jobs, 61)  # the most that Windows takes
    teams = [pickle.dumps(team) for team in contest.teams]  # one by one, so that the window gets a turn between
    with ProcessPoolExecutor(jobs, context, _start_worker, (contest.arena, teams)) as pool:
        try:
            yield play
        except BrokenProcessPool as error:
            raise WorkerLostError(
                "A worker process", "has ended, perhaps for lack of memory. The results so far are kept"
            ) from error


_workers_contest: Contest


def _start_worker(arena: Level, teams: Sequence[bytes]) -> None:
    global _workers_contest
    _workers_contest = Contest(arena, tuple(map(pickle.loads, teams)))
    for kind in STOP_SIGNALS - {signal.SIGTERM}:  # these reach the whole group, and are for the parent to handle
        signal.signal(kind, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # so that the window keeps its frames
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _fight_in_worker(fight: Callable[[Contest, _Task], _Result], task: _Task) -> _Result:
    return fight(_workers_contest, task)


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
