import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sim.geometry import UNRANKED, cost_of, direction_of, rank, unit_of
from game.sim.state import NOBODY


@given(st.floats(-20, 20))
def test_a_direction_is_the_cosine_and_the_sine(angle):
    assert direction_of(angle) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-13)


@given(st.lists(st.floats(0, 1e8) | st.just(math.inf), min_size=1, max_size=20))
def test_the_least_rank_belongs_to_the_least_cost(costs):
    least = min(UNRANKED, *(rank(cost, index) for index, cost in enumerate(costs)))
    assert cost_of(least) == pytest.approx(min(costs), rel=1e-10)
    if min(costs) == math.inf:
        assert unit_of(least, 100) == NOBODY
    else:
        assert costs[unit_of(least, 100) - 100] == pytest.approx(min(costs), rel=1e-10)
