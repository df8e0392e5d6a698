from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from neat import pareto

# Few distinct values, so that ties and twins are common.
clouds = arrays(
    float, st.tuples(st.integers(1, 25), st.integers(1, 4)), elements=st.sampled_from([0, 0.25, 0.5, 0.75, 1])
)


def fronts_by_brute_force(points):
    ranks, left = {}, set(range(len(points)))
    while left:
        beaten = {i for i in left for j in left if (points[j] >= points[i]).all() and (points[j] > points[i]).any()}
        ranks |= dict.fromkeys(left - beaten, len(set(ranks.values())))
        left = beaten
    return [ranks[index] for index in range(len(points))]


@given(clouds)
def test_fronts_agree_with_brute_force(points):
    assert pareto.fronts(points).tolist() == fronts_by_brute_force(points)


@given(clouds)
def test_an_earlier_front_always_stands_higher(points):
    front, standing = pareto.fronts(points), pareto.standing(points)
    assert np.isfinite(standing).all()
    assert (standing[:, None] > standing)[front[:, None] < front].all()


@given(clouds)
def test_hypervolume_is_the_share_of_cells_behind_some_point(points):
    corners = np.array(list(product([0.25, 0.5, 0.75, 1], repeat=points.shape[1])))
    assert pareto.hypervolume(points) == pytest.approx((corners[:, None] <= points).all(axis=2).any(axis=1).mean())


def test_the_most_crowded_point_of_a_front_stands_lowest_and_its_ends_highest():
    across = np.array([0, 0.1, 0.12, 0.15, 0.6, 1])
    standing = pareto.standing(np.stack([across, 1 - across], axis=1))
    assert standing.argsort().tolist()[0] == 2
    assert standing[0] == standing[-1] == standing.max()


def test_many_objectives_are_estimated():
    assert pareto.hypervolume(np.full((1, 12), 0.9)) == pytest.approx(0.9**12, rel=0.05)
