"""Rating a team on the scale of the ladder, by battles against its rungs."""

import math
from functools import cache

import numpy as np

from game.files.ladder import ladder
from game.files.library import LEVELS, TEAMS
from game.model.level import Level
from game.model.outcome import SIDES
from game.model.team import Team
from game.play.matches.battle import Battle

ARENAS = "open-field", "pillars", "trenches", "long-range", "crate-yard", "five-points", "hilltop", "marsh", "flag-run"
BATTLES = 36
_RATINGS = np.arange(-300, 1301, 5.0)
"""The ratings that a team can be given."""
_PRIOR_MEAN, _PRIOR_SPREAD = 400.0, 500.0
_NEAREST_RUNGS = 5


def rate(team: Team, seed: int = 0) -> float:
    """Return the mean of the posterior under the Bradley-Terry model, with the rungs' ratings taken as known.

    Each battle is against one of the rungs that are nearest to the estimate so far, where a result says most.
    """
    log_posterior, rungs = -(((_RATINGS - _PRIOR_MEAN) / _PRIOR_SPREAD) ** 2) / 2, ladder()
    for number in range(BATTLES):
        estimate, (round_, place) = _mean_of(log_posterior), divmod(number, len(ARENAS))
        name = sorted(rungs, key=lambda name: abs(rungs[name].rating - estimate))[number % _NEAREST_RUNGS]
        side, teams = round_ % 2, [team, _stock_team(name)]
        winner = Battle(_arena(ARENAS[place]), teams[side], teams[1 - side], seed * BATTLES + number).finish().winner
        score, odds = (
            0.5 if winner == "draw" else float(winner == SIDES[side]),
            (_RATINGS - rungs[name].rating) * math.log(10) / 400,
        )
        log_posterior += score * odds - np.logaddexp(0, odds)
    return _mean_of(log_posterior)


def _mean_of(log_posterior: np.ndarray) -> float:
    return float(np.average(_RATINGS, weights=np.exp(log_posterior - log_posterior.max())))


@cache
def _stock_team(name: str) -> Team:
    return TEAMS.stock(name)


@cache
def _arena(name: str) -> Level:
    return LEVELS.stock(name)
