"""`neurosquad spar`."""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from game.cli.common import (
    TeamChoice,
    check_team_destination,
    load_entrants,
    progress_bar,
    remark,
    report,
    rescuing,
    stop_requests,
)
from game.errors import FileError
from game.files.checkpoint import Checkpoint
from game.files.library import LEVELS
from game.play.league.fixtures import usable_cores
from game.play.league.sparring import Sparring, blank_sparring_team
from game.play.matches.battle import DEFAULT_ARENA, read_arena
from game.play.warm_up import warm_up_battles
from game.text import printable


def run(
    opponent_names: Sequence[str],
    choice: TeamChoice,
    arena_names: Sequence[str],
    minutes: float,
    battles: int | None,
    jobs: int | None,
    seed: int,
    out: Path,
    as_json: bool,
) -> None:
    arena, *more_arenas = (read_arena(LEVELS.locate(name)) for name in arena_names or [DEFAULT_ARENA])
    opponents = [entrant.team for entrant in load_entrants(opponent_names)[0]]
    if opponent_names and not opponents:
        raise FileError(opponent_names[0], "holds no team to spar against")
    name = printable(out.stem)[:60]
    team = replace(choice.load(partial(blank_sparring_team, name)), name=name)
    check_team_destination(out)
    sparring, checkpoint = Sparring(arena, team, opponents, seed, more_arenas), Checkpoint(out)

    with progress_bar("Sparring") as show, stop_requests() as stop, rescuing(sparring.team, out):
        warm_up_battles()  # or the first run would spend its minutes on compiling
        started = perf_counter()
        with closing(sparring.run_and_save(checkpoint, jobs or usable_cores())) as fought:
            for _ in fought:
                share_of_time = (perf_counter() - started) / max(60 * minutes, 1e-9)
                share = max(share_of_time, sparring.battles / (battles or math.inf))
                show(share, f"{sparring.battles} battles, the champion wins {sparring.champion.win_rate:.0%}")
                if share >= 1 or stop.is_set():
                    break
        wall_seconds = perf_counter() - started

    win_rate, field = sparring.champion.win_rate, "its opponents" if opponents else "earlier champions"
    facts: dict[str, object] = {"battles": sparring.battles, "wall_seconds": wall_seconds, "win_rate": win_rate}
    remark(*checkpoint.remarks)
    facts |= {"interrupted": stop.is_set() or checkpoint.was_deleted, "saved_to": str(checkpoint.path)}
    line = (
        f"Fought {sparring.battles} battles in {wall_seconds:.0f} s. The champion won {win_rate:.0%} against {field}."
    )
    report(as_json, facts, line, f"Saved to {checkpoint.path}")
