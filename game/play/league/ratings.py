"""Bradley-Terry ratings on the Elo scale."""

import numpy as np

from game.sim.state import Floats

_AVERAGE_RATING, _RATING_SCALE = 1500, 400 / np.log(10)
_LONGEST_STEP = 16
"""The longest Newton step, in log-odds. A longer one could reach probabilities that round to 0 or 1."""
_TOLERANCE = 1e-9
"""The fit ends once a step would add less than about this to the log-likelihood."""


def fit_ratings(points: Floats) -> Floats:
    """Return the maximum-likelihood ratings, given the points that each row's team took from each column's.

    Every team is also credited with one draw against the same imaginary opponent, which keeps all ratings finite.
    The ratings are then shifted to an average of 1500. The log-likelihood is concave, so Newton's method with a line
    search finds its only maximum.
    """
    teams = len(points)
    points = np.pad(points.astype(float), (0, 1), constant_values=0.5)  # the imaginary opponent comes last
    games, scored, strengths = points + points.T, points.sum(axis=1), np.zeros(teams + 1)
    while True:
        odds = np.exp(strengths)
        chances = odds[:, None] / (odds[:, None] + odds)
        expected = games * chances
        gradient, variances = scored - expected.sum(axis=1), expected * chances.T
        information = np.diag(variances.sum(axis=1)) - variances
        step = np.append(np.linalg.solve(information[:teams, :teams], gradient[:teams]), 0)
        step /= max(1, np.abs(step).max() / _LONGEST_STEP)
        while (gain := gradient @ step) > _TOLERANCE:
            growth = chances * np.exp(step)[:, None]  # a cell and its mirror add up to the growth of the pair's odds
            if scored @ step - np.vdot(points, np.log(growth + growth.T)) >= gain / 4:
                break
            step /= 2
        strengths += step
        if gain <= _TOLERANCE:
            return _AVERAGE_RATING + _RATING_SCALE * (strengths[:teams] - strengths[:teams].mean())
