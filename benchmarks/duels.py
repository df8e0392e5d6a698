"""Many battles between two teams, on all cores."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cache, partial
from itertools import product

import numpy as np

from game.files.library import LEVELS, TEAMS
from game.model.outcome import SIDES
from game.model.team import Team
from game.play.matches.battle import Battle
from game.sim.state import TICKS_PER_SECOND, Floats

NEW_ARENAS = "hilltop", "marsh", "flag-run", "quarry", "no-mans-land", "ruins"
ARENAS = (
    "open-field",
    "pillars",
    "trenches",
    "long-range",
    "crate-yard",
    "the-wall",
    "three-gates",
    "five-points",
    *NEW_ARENAS,
)
SPARRING_ARENAS = "open-field", "pillars", "trenches", "hilltop", "flag-run"
"""The stock armies have sparred in these, and have never seen the others."""

arena_named, stock_team = cache(LEVELS.stock), cache(TEAMS.stock)


def _duel(team: Team | str, rival: Team | str, setting: tuple[str, int]) -> tuple[float, float]:
    (arena, seed), teams = setting, [stock_team(own) if isinstance(own, str) else own for own in (team, rival)]
    outcome = Battle(arena_named(arena), teams[seed % 2], teams[1 - seed % 2], seed).finish()
    return 0.5 if outcome.winner == "draw" else outcome.winner == SIDES[seed % 2], outcome.ticks / TICKS_PER_SECOND


def duels(
    pool: Executor, team: Team | str, rival: Team | str, arenas: Sequence[str], seeds: int
) -> tuple[Floats, Floats]:
    """Return the first team's result and the seconds of each battle, by arena and seed. It takes the sides in turn."""
    battles = pool.map(partial(_duel, team, rival), product(arenas, range(seeds)), chunksize=seeds)
    wins, seconds = np.array([*battles]).T.reshape(2, len(arenas), seeds)
    return wins, seconds


def win_rate(pool: Executor, team: Team | str, rival: Team | str, arenas: Sequence[str], seeds: int) -> float:
    return float(duels(pool, team, rival, arenas, seeds)[0].mean())
