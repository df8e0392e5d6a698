import numpy as np
import pytest

from game.sim.chassis import act
from game.sim.events import EventLog
from game.sim.jit import stage
from game.sim.pipeline import Pipeline, When, stop_when
from game.sim.state import record
from tests.helpers import brains_of, training, world_with


@stage
def add_up(values, weight, total):
    for index in range(len(values)):
        total[0] += values[index] * weight


def weighted_sum(values, weight):
    add_up(values, weight, total := np.zeros(1))
    return total[0]


@stage
def count_to(counter, limit):
    counter[0] += 1
    return counter[0] % limit == 0


@stage
def set_first_x(log, x):
    log.ring[0]["x"] = x
    log.total[0] += 1


def test_integer_controls_give_the_same_speed_as_floats():
    world = world_with([(100, 100, 0)])
    world.tick()
    bodies = world.scene.bodies
    act(bodies, np.array([[1, 0, 0]], np.int64))
    assert bodies["want_vx"][0] == bodies["speed"][0] > 1


@pytest.mark.parametrize(
    ("values", "weight", "expected"),
    [
        (np.arange(4), 1, 6),
        (np.arange(4, dtype=np.float32), 1, 6),
        (np.arange(8.0)[::2], 1, 12),
        (np.arange(4.0)[::-1], 1, 6),
        (np.arange(4.0), 0.5, 3),
        ((1.0, 2.0), 1, 3),
    ],
    ids=["integers", "single precision", "strided", "reversed", "float for int", "tuple"],
)
def test_other_types_give_the_right_result(values, weight, expected):
    assert weighted_sum(np.ones(3), 2) == 6
    assert weighted_sum(values, weight) == expected


def test_a_tuple_of_another_length_gives_the_right_result():
    assert [weighted_sum(values, 1) for values in ((1.0, 2.0), (1.0, 2.0, 3.0), (1.0, 2.0))] == [3, 6, 3]


@pytest.mark.parametrize(
    "values",
    [np.ones((2, 2)), np.ones(2, np.dtype(float).newbyteorder()), None],
    ids=["two dimensions", "byte order", "none"],
)
def test_unusable_types_raise_and_leave_the_stage_working(values):
    assert weighted_sum(np.ones(3), 2) == 6
    with pytest.raises(TypeError, match="add_up cannot take"):
        weighted_sum(values, 2)
    assert weighted_sum(np.ones(3), 2) == 6


def test_arrays_inside_a_named_tuple_are_checked():
    usual, swapped = (EventLog(np.zeros(1, record(fields)), np.zeros(1, np.int64)) for fields in ("x y", "y x"))
    for log in (usual, swapped, usual):
        set_first_x(log, 5.0)
        assert (log.ring["x"][0], log.ring["y"][0]) == (5, 0)
    usual.total.flags.writeable = False
    with pytest.raises(TypeError, match="set_first_x cannot take"):
        set_first_x(usual, 6.0)


def test_a_call_sees_later_changes_and_takes_new_numbers():
    counter = np.zeros(1, np.int64)
    call = count_to.bind(counter, 2)
    assert [call(), call(), call(3), call()] == [False, True, True, False]
    call.rebind(other := np.array([9]), 5)
    assert call()
    assert (counter[0], other[0]) == (4, 10)
    with pytest.raises(TypeError):
        call.rebind(np.zeros(1), 5)


def test_python_runs_only_in_the_ticks_that_ask_for_it():
    counter, seen = np.zeros(1, np.int64), []
    pipeline = Pipeline([When(count_to.bind(counter, 4), lambda: seen.append(counter[0]))])
    assert pipeline.run(10) == 10
    assert seen == [4, 8]


def test_a_run_that_is_stopped_finishes_its_tick():
    first, last = np.zeros((2, 1), np.int64)
    pipeline = Pipeline([stop_when(count_to.bind(first, 3)), count_to.bind(last, 1)])
    assert [pipeline.run(10), pipeline.run(2), pipeline.run(2)] == [3, 2, 1]
    assert first[0] == last[0] == 6


@pytest.mark.parametrize("name", ["around-the-wall", "turret-run", "target-practice", "predator-prey", "course"])
def test_training_does_not_depend_on_how_its_ticks_are_grouped(name):
    one_by_one, at_once, ticks = training(name), training(name), 3000 if name == "predator-prey" else 1200
    for _ in range(ticks):
        one_by_one.advance()
    at_once.advance(ticks)
    assert one_by_one.births == at_once.births > 0
    assert brains_of(one_by_one.team()) == brains_of(at_once.team())
