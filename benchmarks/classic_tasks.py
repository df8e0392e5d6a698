"""XOR and double pole balancing, as in Stanley and Miikkulainen (2002), for any implementation of NEAT.

A task scores a network, which is a function from an array of inputs to one output from -1 to 1.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

STEPS = 100_000
_GRAVITY, _CART_MASS, _HINGE_FRICTION, _MAX_FORCE, _TIME_STEP = -9.8, 1.0, 2e-6, 10.0, 0.01
_POLES = (0.5, 0.1), (0.05, 0.01)
"""Each pole's half length and mass."""
_TRACK_END, _FALLEN, _FIRST_LEAN = 2.4, math.radians(36), math.radians(4)
_SCALES = 4.8, 2.0, 0.52, 2.0, 0.52, 2.0


@register_jitable
def _xor(network: Any, reset: Any, state: Any, power: int) -> tuple[float, bool]:
    """Each case starts with an empty memory. XOR is solved when all four answers are on the right side."""
    inputs, total, worst = np.zeros(2), 0.0, 0.0
    for case in range(4):
        reset(state)
        inputs[0], inputs[1] = case // 2, case % 2
        error = abs((network(state, inputs) + 1) / 2 - (inputs[0] != inputs[1]))
        total, worst = total + error**power, max(worst, error)
    return 4 - total, worst < 0.5


@register_jitable
def _pole_terms(angle: float, spin: float, half_length: float, mass: float) -> tuple[float, float, float, float]:
    sin, cos = math.sin(angle), math.cos(angle)
    pull = _HINGE_FRICTION * spin / (mass * half_length) + _GRAVITY * sin
    return cos, pull, mass * (half_length * spin**2 * sin + 0.75 * cos * pull), mass * (1 - 0.75 * cos**2)


@register_jitable
def _rates(cart: Any, force: float, rates: Any) -> None:
    """Wieland's equations. The state is the place and speed of the cart, and the angle and spin of each pole."""
    long, short = _pole_terms(cart[2], cart[3], *_POLES[0]), _pole_terms(cart[4], cart[5], *_POLES[1])
    rates[0], rates[2], rates[4] = cart[1], cart[3], cart[5]
    rates[1] = (force + long[2] + short[2]) / (_CART_MASS + long[3] + short[3])
    rates[3] = -0.75 * (rates[1] * long[0] + long[1]) / _POLES[0][0]
    rates[5] = -0.75 * (rates[1] * short[0] + short[1]) / _POLES[1][0]


@register_jitable
def _runge_kutta(cart: Any, force: float, slopes: Any, trial: Any) -> None:
    _rates(cart, force, slopes[0])
    for stage in range(1, 4):
        for index in range(6):
            trial[index] = cart[index] + slopes[stage - 1, index] * _TIME_STEP * (1.0 if stage == 3 else 0.5)
        _rates(trial, force, slopes[stage])
    for index in range(6):
        mean = (slopes[0, index] + 2 * (slopes[1, index] + slopes[2, index]) + slopes[3, index]) / 6
        cart[index] += mean * _TIME_STEP


@njit
def _push(cart: Any, force: float, slopes: Any, inputs: Any) -> bool:
    """Move on by one step of control, and read the inputs. Three inputs leave out the velocities."""
    for _ in range(2):
        _runge_kutta(cart, force, slopes, slopes[4])
    for sense in range(len(inputs)):
        inputs[sense] = cart[sense * 6 // len(inputs)] / _SCALES[sense * 6 // len(inputs)]
    return abs(cart[0]) <= _TRACK_END and abs(cart[2]) <= _FALLEN and abs(cart[4]) <= _FALLEN


@register_jitable
def _poles(network: Any, reset: Any, state: Any, senses: int) -> tuple[float, bool]:
    """Fitness is the number of steps balanced."""
    cart, slopes, inputs = np.zeros(6), np.zeros((5, 6)), np.zeros(senses)
    cart[2], inputs[senses // 3] = _FIRST_LEAN, _FIRST_LEAN / _SCALES[2]
    reset(state)
    for step in range(STEPS):
        if not _push(cart, _MAX_FORCE * network(state, inputs), slopes, inputs):
            return float(step), False
    return float(STEPS), True


class ClassicTask(NamedTuple):
    inputs: int
    score: Callable[[Any, Any, Any, int], tuple[float, bool]]
    """Takes `network(state, inputs)`, `reset(state)`, a state and `variant`. Returns fitness, and success."""
    variant: int
    most_evaluations: int


TASKS = {
    "XOR, absolute error": ClassicTask(2, _xor, 1, 30_000),
    "XOR, squared error": ClassicTask(2, _xor, 2, 30_000),
    "double pole": ClassicTask(6, _poles, 6, 30_000),
    "double pole, no velocities": ClassicTask(3, _poles, 3, 50_000),
}
