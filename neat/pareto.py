"""Judging by several objectives at once, as NSGA-II does. Points are rows, and higher is better in every column."""

import numpy as np
from numpy.typing import NDArray
lazy import moocore

from neat.compiling import cached_njit

type Points = NDArray[np.float64]

_MAX_OBJECTIVES_MEASURED_EXACTLY = 6
"""The time that an exact hypervolume takes grows tenfold with every objective or two."""


def fronts(points: Points) -> NDArray[np.int64]:
    """Return each point's non-dominated front: 0 if no other dominates it, 1 if only those do, and so on."""
    return moocore.pareto_rank(_without_nan(points), maximise=True).astype(np.int64)


def standing(points: Points) -> NDArray[np.float64]:
    """Return one number for each point that orders them by front, and within a front by crowding distance."""
    if not points.size:
        return np.zeros(len(points))
    points = _finite(points)
    front = fronts(points)
    return 1 - front - 1 / (1.001 + crowding(points, front))


def hypervolume(points: Points) -> float:
    """Return the share of the unit cube that the points dominate. With many objectives, it is an estimate."""
    if not points.size:
        return 0.0
    inside, origin = _without_nan(points).clip(0, 1), np.zeros(points.shape[1])
    if points.shape[1] <= _MAX_OBJECTIVES_MEASURED_EXACTLY:
        return float(moocore.hypervolume(inside, origin, maximise=True))
    return min(float(moocore.hv_approx(inside, origin, maximise=True, nsamples=8192)), 1.0)


def _without_nan(points: Points) -> Points:
    if np.isnan(points).any():
        raise ValueError(f"point {np.argwhere(np.isnan(points))[0, 0]} has a score that is NaN")
    return points


def _finite(points: Points) -> Points:
    """Return the points with each infinity just beyond all other scores, so that gaps can be measured."""
    if not np.isinf(points).any():
        return points
    bound = 2 * np.abs(points[np.isfinite(points)]).max(initial=1)
    return points.clip(-bound, bound)


def crowding(points: Points, front: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return each point's crowding distance within its front. It is infinite for the best in any objective."""
    distances = np.zeros(len(points))
    _add_gaps(points, front, np.argsort(points, axis=0, kind="stable"), distances, np.empty((3, front.max() + 1)))
    return distances


@cached_njit()
def _add_gaps(
    points: Points, front: NDArray[np.int64], orders: NDArray[np.intp], distances: Points, notes: Points
) -> None:
    lowest, highest, latest = notes[0], notes[1], notes[2]
    for objective in range(points.shape[1]):
        latest[:] = -1
        for point in orders[:, objective]:
            highest[front[point]] = points[point, objective]
        for point in orders[::-1, objective]:
            lowest[front[point]] = points[point, objective]
        for point in orders[:, objective]:
            own = front[point]
            if highest[own] > lowest[own]:
                before = int(latest[own])
                if before >= 0:
                    gap = (points[point, objective] - points[before, objective]) / (highest[own] - lowest[own])
                    distances[point] += gap
                    distances[before] += gap
                latest[own] = point
        for best in latest:
            if best >= 0:
                distances[int(best)] = np.inf
