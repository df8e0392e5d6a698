import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from game.play.league.ratings import fit_ratings


def scipy_ratings(points):
    def loss(strengths):
        gaps = strengths[:, None] - strengths
        surprises = points * expit(-gaps)
        likelihood = (points * log_expit(gaps)).sum() + (log_expit(strengths) + log_expit(-strengths)).sum() / 2
        return -likelihood, surprises.sum(axis=0) - surprises.sum(axis=1) + expit(strengths) - 0.5

    options = {"ftol": 0, "gtol": 1e-9, "maxcor": 50}
    strengths = minimize(loss, np.zeros(len(points)), jac=True, method="L-BFGS-B", options=options).x
    return 1500 + 400 / np.log(10) * (strengths - strengths.mean())


def ladder(teams, games):
    return np.triu(np.full((teams, teams), float(games)), 1)


def challenge():
    points = np.zeros((40, 40))
    points[0, 1:], points[1, 0] = 20, 1
    return points


FIELDS = {
    "every team beats all below it": ladder(60, 2),
    "the same for many rounds": ladder(12, 2000),
    "two teams and a million matches": ladder(2, 1e6),
    "a challenger": challenge(),
    "half played": np.random.default_rng(0).integers(0, 5, (30, 30)) / 2 * (ladder(30, 1) * (np.arange(30) % 3 > 0)),
    "nothing played": np.zeros((3, 3)),
}


@pytest.mark.parametrize("field", FIELDS)
def test_ratings_are_the_optimum_that_scipy_finds(field):
    assert fit_ratings(FIELDS[field]) == pytest.approx(scipy_ratings(FIELDS[field]), abs=0.02)


def test_ratings_recover_known_strengths():
    true = np.array([1300, 1500, 1700])
    points = 1000 / (1 + 10 ** ((true - true[:, None]) / 400)) * (1 - np.eye(3))
    assert fit_ratings(points) == pytest.approx(true, abs=2)
