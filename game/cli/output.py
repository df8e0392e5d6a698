"""What commands print. Results go to standard output, and all else to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from game.files.disk import printable
from game.modes.warm_up import WARM_UP_STEPS


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function to call with the share that is done, and a few words on how it goes."""
    console = Console(stderr=True)
    status = TextColumn("{task.fields[status]}", markup=False)
    columns = TextColumn(title), BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), status
    with Progress(*columns, console=console, transient=console.is_terminal, refresh_per_second=5) as bar:
        task = bar.add_task("", total=1, status="compiling, on the first run only")
        for step in WARM_UP_STEPS:
            step()
        yield lambda share, words: bar.update(task, completed=share, status=words)


def remark(text: str) -> None:
    print(printable(text), file=sys.stderr)


def report(as_json: bool, facts: dict[str, object], *lines: str) -> None:
    text = json.dumps(facts) if as_json else "\n".join(map(printable, lines))
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding))  # a name may hold letters that the terminal lacks
