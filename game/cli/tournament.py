"""`neurosquad tournament`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Event
from time import perf_counter

import typer

from game.cli.common import load_entrants, mention_replaced, progress_bar, remark, report, stop_requests
from game.errors import FileError, UsageError
from game.files.disk import check_writable
from game.files.library import LEVELS
from game.files.results import REPORT_TRASH, Results, fresh_report_path, write_csv, write_html
from game.play.league.cluster import play_on_cluster
from game.play.league.fixtures import play_here, play_in_processes, usable_cores
from game.play.league.tournament import Runner, Tournament, check_size
from game.play.matches.battle import DEFAULT_ARENA, read_arena
from game.play.warm_up import warm_up_battles
from game.sim.classes import CLASSES
from game.sim.definition import UnknownNameError


def run(
    names: Sequence[str],
    arena_name: str | None,
    rounds: int,
    challenger: str | None,
    classes: Sequence[str],
    jobs: int | None,
    seed: int,
    scheduler: str | None,
    csv: Path | None,
    html: Path | None,
    as_json: bool,
) -> None:
    if unknown := [name for name in classes if name not in CLASSES]:
        raise UsageError(str(UnknownNameError("class", unknown[0], CLASSES)))
    arena, stem = read_arena(LEVELS.locate(arena_name or DEFAULT_ARENA)), fresh_report_path()
    csv, html = csv or stem.with_suffix(".csv"), html or stem.with_suffix(".html")
    if csv.resolve() == html.resolve():
        raise FileError(csv, "cannot be both the spreadsheet and the web page")
    for path, suffixes in ((csv, (".csv",)), (html, (".html", ".htm"))):
        if path.exists() and path.suffix.lower() not in suffixes:
            raise FileError(path, f"would be overwritten, and is not a {suffixes[0]} file")
        check_writable(path)
    entrants, left_out = load_entrants(names, challenger, classes)
    if challenger and classes and not (entrants and entrants[0].given == challenger):
        raise FileError(challenger, "has a class that is not allowed here, so it cannot be the challenger")
    check_size(names[0], len(entrants), rounds)
    tournament = Tournament(arena, entrants, rounds, seed, has_challenger=bool(challenger))
    total, resumed = len(tournament.fixtures), len(tournament.outcomes)
    if resumed:
        remark(f"Resuming: {resumed} of {total} matches were already played.")

    with progress_bar("Playing") as show, stop_requests() as stop:
        warm_up_battles()  # or each worker would compile the same kernels
        started = perf_counter()
        for _ in tournament.play(_runner(jobs or usable_cores(), scheduler, stop)):
            show(len(tournament.outcomes) / total, f"{len(tournament.outcomes)} of {total}")
            if stop.is_set():
                break
        wall_seconds = perf_counter() - started
    if len(tournament.outcomes) < total:
        remark(f"Stopped after {len(tournament.outcomes)} of {total} matches. The same command goes on from there.")
        raise typer.Exit(130)

    results = tournament.results(left_out)
    for path, write in ((csv, write_csv), (html, write_html)):
        mention_replaced(path, REPORT_TRASH.replace(path, partial(write, results=results)))
    tournament.journal.discard()
    standings = [
        {"team": own.given, "name": own.name, "file": own.file, **own.record._asdict(), "rating": own.rating}
        for own in results.standings
    ]
    facts = {"standings": standings, "left_out": left_out, "battles": total, "resumed": resumed}
    facts |= {"wall_seconds": wall_seconds}
    report(as_json, facts | {"csv": str(csv), "html": str(html)}, *_table(results), f"Reports: {html} and {csv}")


def _runner(jobs: int, scheduler: str | None, stop: Event) -> Runner:
    if scheduler:
        return partial(play_on_cluster, scheduler=scheduler, stop=stop)
    return play_here if jobs == 1 else partial(play_in_processes, jobs=jobs)


def _table(results: Results) -> list[str]:
    rows = [
        "{:4} {:6} {:5} {:5} {:5}  {}".format(own.rank, own.rating, *own.record, own.name) for own in results.standings
    ]
    return ["rank rating   won  lost drawn  team", *rows]
