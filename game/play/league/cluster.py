"""Playing many battles on a Dask cluster."""

import operator
import pickle
from concurrent.futures import CancelledError
from functools import lru_cache
from itertools import islice
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

from game.errors import WorkerError
from game.model.outcome import Outcome
from game.play.league.fixtures import RESULTS_KEPT, Contest, Fixtures, Outcomes, Participant
from game.play.league.rules_version import RULES_VERSION, RulesMismatchError, require_rules
from game.play.matches.battle import Battle

_MAX_SUBMITTED = 2000
_SECONDS_BETWEEN_STOP_CHECKS, _SECONDS_TO_FETCH = 0.2, 5
_ADVICE = f"Install the same versions on every machine. {RESULTS_KEPT}"

_unpickle = lru_cache(maxsize=128)(pickle.loads)


def play_on_cluster(contest: Contest, fixtures: Fixtures, scheduler: str, stop: Event) -> Outcomes:
    """Yield outcomes until all are in or `stop` is set. While the cluster has no worker, this waits for one."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError as error:
        raise WorkerError(f"{scheduler}: needs Dask; install the game with its 'cluster' extra") from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"{scheduler}: no Dask scheduler answers here: {error}") from error
    with client:
        try:
            yield from _play(client, contest, fixtures, stop)
        except RulesMismatchError as error:
            raise WorkerError(f"{scheduler}: a worker has {error}. {_ADVICE}") from error
        except ImportError as error:
            raise WorkerError(f"{scheduler}: a worker lacks this release of the game ({error}). {_ADVICE}") from error
        except KilledWorker as error:
            cause = f"its workers keep ending, perhaps for lack of memory. {RESULTS_KEPT}"
            raise WorkerError(f"{scheduler}: {cause}") from error
        except (CancelledError, ClosedClientError, OSError) as error:
            raise WorkerError(f"{scheduler}: the connection to the cluster was lost. {RESULTS_KEPT}") from error


def _play(client: Any, contest: Contest, fixtures: Fixtures, stop: Event) -> Outcomes:
    from dask.task_spec import Task

    def upload(value: object) -> object:
        # Unlike scattered data, a task is kept by the scheduler, which runs it again if its worker is lost.
        return client.submit(bytes, pickle.dumps(value), pure=False)

    def uploaded(side: Participant) -> object:
        return teams[side] if isinstance(side, int) else upload(side)

    # A task holds no object of the game's, so a worker with another release can read it, and then refuse it.
    play = Task(None, resolve_name, f"{__name__}:{play_match.__name__}")
    arena, teams = upload(contest.arena), [upload(team) for team in contest.teams]
    waiting = enumerate(fixtures)
    running: dict[Any, int] = {}
    finished: SimpleQueue[Any] = SimpleQueue()
    while not stop.is_set():
        for index, (blue, red, seed) in islice(waiting, _MAX_SUBMITTED - len(running)):
            arguments = RULES_VERSION, arena, uploaded(blue), uploaded(red), seed
            future = client.submit(operator.call, play, *arguments, pure=False)
            running[future] = index
            future.add_done_callback(finished.put)
        if not running:
            return
        try:
            future = finished.get(timeout=_SECONDS_BETWEEN_STOP_CHECKS)
            outcome = future.result(timeout=_SECONDS_TO_FETCH)
        except Empty:
            continue
        except TimeoutError:  # the result was lost with its worker, and the match will be played again
            future.add_done_callback(finished.put)
        else:
            yield running.pop(future), outcome


def play_match(rules: dict[str, str], arena: bytes, blue: bytes, red: bytes, seed: int) -> Outcome:
    """Run on a worker. Every match checks the rules, because workers can join at any time."""
    require_rules(rules)
    return Battle(_unpickle(arena), _unpickle(blue), _unpickle(red), seed).finish()
