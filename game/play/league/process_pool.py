"""A pool of worker processes that leave stop signals to their parent, and end when it does.

Ctrl-C, `timeout` and service managers signal every process of the game. A worker that died of that would break the
pool, while the parent was still stopping in order.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Thread

from game.files.crash_handling import STOP_SIGNALS


def process_pool[T](jobs: int, initializer: Callable[[T], object], argument: T) -> ProcessPoolExecutor:
    with _stop_signals_blocked():  # this starts multiprocessing's resource tracker, which SIGHUP would end
        return ProcessPoolExecutor(jobs, _WorkerContext(), _start_worker, (initializer, argument))


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """Block stop signals. A process that starts meanwhile inherits the block, before it can set a handler."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


class _Worker(SpawnProcess):
    """A worker process. It is spawned, because the window's threads and GL context do not survive a fork."""

    def start(self) -> None:
        with _stop_signals_blocked():
            super().start()

    def terminate(self) -> None:
        """Kill the worker. The pool calls this when another worker is lost, and workers ignore SIGTERM."""
        self.kill()


class _WorkerContext(SpawnContext):
    Process = _Worker


def _start_worker[T](initializer: Callable[[T], object], argument: T) -> None:
    for kind in STOP_SIGNALS:
        signal.signal(kind, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # so that the window keeps its frame rate
    initializer(argument)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
