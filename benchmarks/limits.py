"""Files that are past a stated limit, or made to waste time and memory within one."""

import gzip
import json
import multiprocessing
import resource
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter

from game.errors import FileError
from game.files import folders, level, opennero, replay, team
from game.files.library import LEVELS, RECORDINGS, REPLAYS, TEAMS
from game.model.team import Team

_SPAWN = "spawn: {at: [100, 100]}\n"
_READERS: dict[str, Callable[[Path], object]] = {
    each.suffixes[0]: each.read for each in (LEVELS, TEAMS, REPLAYS, RECORDINGS)
}


def _filled(head: str, item: str, tail: str, size: int) -> str:
    return head + item * ((size - len(head) - len(tail)) // len(item)) + tail


def _json_head(noun: str) -> str:
    return f'{{"format": "neurosquad-{noun}", "version": 1, '


def _team_with(brains: int, links: int) -> str:
    data = team.team_to_data(Team.random("Large", 0, 1))
    wiring = [["bias", f"#{node}", 0.5, False, True] for node in range(links)]
    return json.dumps(data | {"brains": [{"id": id_, "species": 1, "links": wiring} for id_ in range(brains)]})


def hostile_files() -> Iterator[tuple[str, str | bytes]]:
    """Each name ends in the suffix of the kind of file that it poses as."""
    small, large, foreign = level.FORMAT.size_limit, team.FORMAT.size_limit, opennero.SIZE_LIMIT
    packed = replay.FORMAT.size_limit
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    yield "1,001 walls.yaml", _SPAWN + "walls:\n" + "- {from: [300, 400], to: [500, 400]}\n" * 1001
    yield "a full file of walls.yaml", _filled(_SPAWN + "walls:\n", "- {from: [1, 4], to: [5, 4]}\n", "", small)
    yield "a full file of numbers.yaml", _filled(_SPAWN + "walls: [", "1,", "]", small)
    yield "a full file of brackets.yaml", "[" * small
    yield "aliases of aliases.yaml", "a0: &a0 [1]\n" + aliases
    yield "a gigabyte, gzipped.yaml", gzip.compress(b" " * 2**24) * 64
    yield "a gigabyte, gzipped.json", gzip.compress(b" " * 2**24) * 64
    yield "501 brains.json", _team_with(501, 90)
    yield "501 brains of 2,000 links.json", _team_with(501, 2000)
    yield "a brain of 2,001 links.json", _team_with(1, 2001)
    yield "a brain of a million links.json", _team_with(1, 10**6)
    yield "a full file of lists.json", _filled(_json_head("team") + '"brains": [', "[],", "[]]}", large)
    yield "a full file of objects.json", _filled(_json_head("team") + '"brains": [', "{},", "{}]}", large)
    yield "a full file of brackets.json", _filled(_json_head("team") + '"brains": ', "[", "", large)
    yield "a full file of OpenNERO genomes.json", _filled("", "genomestart 1\ngenomeend 1\n", "", foreign)
    yield "a full file of OpenNERO nodes.json", _filled("genomestart 1\n", "node 1 0 0 0\n", "", foreign)
    yield "a full file of blank lines.json", _filled("genomestart 1\n", "\n", "", foreign)
    yield "a full file of numbers.replay", _filled(_json_head("replay") + '"tracks": {"x": [', "0,", "0]}}", packed)
    takes = _json_head("recording") + '"takes": [{"actions": ['
    yield "a full file of wrong numbers.recording", _filled(takes, "2,", "2]}]}", packed)
    yield "a million wrong numbers.recording", _filled(takes, "2,", "2]}]}", 2 * 10**6)


def _refuse(path: Path, megabytes: int) -> tuple[float, str]:
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + megabytes * 2**20, resource.RLIM_INFINITY))
    started = perf_counter()
    try:
        _READERS[path.suffix](path)
    except FileError as error:
        return perf_counter() - started, error.cause
    except MemoryError:
        return perf_counter() - started, "OUT OF MEMORY"
    return perf_counter() - started, "NOT REFUSED"


def limits(megabytes: int = 500) -> None:
    """How long each takes to refuse, in a process that may take so much more memory than it starts with. Linux only."""
    for name, content in hostile_files():
        path = folders.home() / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            refusal = process.submit(_refuse, path, megabytes)
            seconds, cause = (0.0, "CRASHED") if refusal.exception() else refusal.result()
        print(f"{name:42}{seconds:6.2f} s  {cause[:90]}", flush=True)
        path.unlink()
