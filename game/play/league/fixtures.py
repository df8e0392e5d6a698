"""Playing many battles, here or on this machine's cores. Both give the same outcomes, and so does `cluster`."""

import ctypes
import gc
import os
import pickle
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from multiprocessing.sharedctypes import RawArray
from typing import Any, NamedTuple

from game.errors import WorkerError
from game.model.level import Level
from game.model.outcome import Outcome
from game.model.team import Team
from game.play.league.process_pool import process_pool
from game.play.league.rules_version import RULES_VERSION, RulesMismatchError, require_rules
from game.play.matches.battle import ROBOTS_PER_SIDE, Battle

RESULTS_KEPT = "The results so far are kept"
type Participant = int | Team
"""An index into a contest's teams, or a guest team that is sent along with the fixture."""


class Fixture[S: Participant](NamedTuple):
    blue: S
    red: S
    seed: int


@dataclass(frozen=True)
class Contest:
    arena: Level
    teams: tuple[Team, ...]
    more_arenas: tuple[Level, ...] = ()
    """With these, a battle's seed picks its arena."""

    def battle(self, fixture: Fixture[Any], robots: int = ROBOTS_PER_SIDE) -> Battle:
        blue, red = (side if isinstance(side, Team) else self.teams[side] for side in fixture[:2])
        arenas = self.arena, *self.more_arenas
        return Battle(arenas[fixture.seed % len(arenas)], blue, red, fixture.seed, robots)


type Fixtures = Sequence[Fixture[Any]]
type Outcomes = Generator[tuple[int, Outcome]]
"""Yields each fixture's index and outcome, in the order that they finish. Closing it abandons the rest."""


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def play_here(contest: Contest, fixtures: Fixtures) -> Outcomes:
    for index, fixture in enumerate(fixtures):
        yield index, contest.battle(fixture).finish()


def play_in_processes(contest: Contest, fixtures: Fixtures, jobs: int) -> Outcomes:
    try:
        with workers(contest, min(jobs, len(fixtures)) or 1, partial(_play_by_rules, RULES_VERSION)) as play:
            yield from play(fixtures)
    except RulesMismatchError as error:
        raise WorkerError(f"The game was changed while it ran, and now has {error}. Start it again") from error


def _play_by_rules(rules: dict[str, str], contest: Contest, fixture: Fixture[Any]) -> Outcome:
    require_rules(rules)
    return contest.battle(fixture).finish()


@contextmanager
def workers[T, R](
    contest: Contest, jobs: int, fight: Callable[[Contest, T], R]
) -> Iterator[Callable[[Sequence[T]], Generator[tuple[int, R]]]]:
    """Start worker processes, and yield a function that runs a list of battles on them."""

    def play(tasks: Sequence[T]) -> Generator[tuple[int, R]]:
        running: dict[Future[R], int] = {}
        waiting = enumerate(tasks)
        while True:
            for index, task in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(_fight_in_worker, fight, task)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    jobs = min(jobs, 61)  # the most that Windows takes
    teams = [pickle.dumps(team) for team in contest.teams]  # one by one, so that the window's thread can run in between
    # A worker's arguments go through a pipe, and filling the pipe of a worker that has died would block for ever.
    with process_pool(
        jobs, _load_contest, _in_shared_memory(pickle.dumps((replace(contest, teams=()), teams)))
    ) as pool:
        try:
            yield play
        except BrokenProcessPool as error:
            raise WorkerError(f"A worker process has ended, perhaps for lack of memory. {RESULTS_KEPT}") from error


_workers_contest: Contest


def _in_shared_memory(content: bytes) -> ctypes.Array[ctypes.c_char]:
    shared = RawArray(ctypes.c_char, len(content))
    shared.raw = content
    return shared


def _load_contest(shared: ctypes.Array[ctypes.c_char]) -> None:
    global _workers_contest
    contest, teams = pickle.loads(shared.raw)
    _workers_contest = replace(contest, teams=tuple(map(pickle.loads, teams)))
    gc.freeze()  # or every full collection walks the teams and all that numba has loaded


def _fight_in_worker[T, R](fight: Callable[[Contest, T], R], task: T) -> R:
    return fight(_workers_contest, task)
