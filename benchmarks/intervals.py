"""Medians with their confidence intervals. Times to learn are skewed, and a run that gives up has no finite time."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.stats import binom


def median_interval(values: Sequence[float]) -> tuple[float, float, float]:
    """Return the median, and two of the values between which the true median lies with at least 95% confidence.

    This is the sign test's interval, which assumes nothing about the distribution. It needs six values or more.
    """
    ordered = np.sort(values)
    outside = int(binom.ppf(0.025, len(ordered), 0.5))
    low, high = (ordered[outside - 1], ordered[-outside]) if outside else (-math.inf, math.inf)
    return float(np.median(ordered)), float(low), float(high)
