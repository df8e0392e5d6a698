import numpy as np
import pytest

from game.sim import argument_checks
from game.sim.chassis import act
from game.sim.events import EventLog
from game.sim.jit import stage
from game.sim.state import record
from tests.helpers import world_with


@stage
def weighted_sum(values, weight):
    total = 0.0
    for index in range(len(values)):
        total += values[index] * weight
    return total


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
    with pytest.raises(TypeError, match="weighted_sum cannot take"):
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


def test_ticks_never_call_python_to_check_types(monkeypatch):
    worlds = [world_with([(100, 100, 0)] * robots) for robots in (1, 3)]
    for world in worlds:
        world.tick()
    checked, typeof = [], argument_checks.typeof
    monkeypatch.setattr(argument_checks, "typeof", lambda value: checked.append(value) or typeof(value))
    for world in worlds * 3:
        world.tick()
    assert not checked
    weighted_sum(np.ones(3), 2)
    weighted_sum(np.arange(3), 2)
    assert checked
