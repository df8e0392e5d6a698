"""Handling stop signals and unexpected errors."""

import platform
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from threading import Lock

from game.errors import FileError
from game.files import folders
from game.files.disk import write_atomically
from game.text import printable

STOP_SIGNALS = {kind for kind in signal.Signals if kind.name in ("SIGINT", "SIGTERM", "SIGHUP")}


@contextmanager
def on_stop_signals(stop: Callable[[], object]) -> Iterator[None]:
    """Call `stop` on Ctrl-C, on SIGTERM, and when the terminal closes, unless the game runs under nohup."""
    stopping = Lock()

    def handle(*_: object) -> None:
        # A second signal can interrupt this handler, and `timeout` sends two. Event.set would then deadlock.
        if stopping.acquire(blocking=False):
            try:
                stop()
            finally:
                stopping.release()

    heeded = [kind for kind in STOP_SIGNALS if kind.name != "SIGHUP" or signal.getsignal(kind) != signal.SIG_IGN]
    earlier = {kind: signal.signal(kind, handle) for kind in heeded}
    try:
        yield
    finally:
        for kind, handler in earlier.items():
            signal.signal(kind, handler)


def log_error(error: BaseException) -> str:
    """Write an error to the log. Return a sentence that says where it is, or the details if that failed."""
    path = folders.home() / "last-error.txt"
    heading = f"{datetime.now():%Y-%m-%d %H:%M}, Python {platform.python_version()} on {platform.platform()}\n\n"
    details = printable("".join(traceback.format_exception(error)), keep="\n")
    try:
        write_atomically(path, (heading + details).encode())
    except FileError as failure:
        return f"The details could not be written down. {failure}\n\n{details[-800:]}"
    return f"The details are in {path}"
