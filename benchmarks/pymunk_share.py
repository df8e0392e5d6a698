"""Timing pymunk's own step, which a kernel calls by its address."""

import ctypes
from collections.abc import Callable
from time import perf_counter
from unittest.mock import patch

from game.sim import physics

_Step = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_double)


def seconds_in_pymunk(run: Callable[[], object]) -> float:
    """Return the time that `run` spends in pymunk's step. This slows the rest, so time the whole in another run."""
    inside, real_step, make = 0.0, _Step(), physics._Engine._make

    @_Step
    def timed_step(space: int, seconds: float) -> None:
        nonlocal inside
        entered = perf_counter()
        real_step(space, seconds)
        inside += perf_counter() - entered

    def timed_engine(fields: tuple[int, ...]) -> physics._Engine:
        nonlocal real_step
        space, step, *others = fields
        real_step = _Step(step)
        return make((space, ctypes.cast(timed_step, ctypes.c_void_p).value, *others))

    with patch.object(physics._Engine, "_make", timed_engine):
        run()
    return inside
