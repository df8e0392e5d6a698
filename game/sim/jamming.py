"""Senses that arrive late, blurred or not at all, and the predictor that a team can evolve to make up for it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.sim.definition import Definition, Point, setting
from game.sim.jit import kernel, stage
from game.sim.pieces import Piece
from game.sim.senses import SENSES, inputs_of, mirror_of
from game.sim.state import ACTIONS, TICK, Floats, Records, record
from neat import NetworkBank

LONGEST_DELAY = 15
LARGEST_FIX = 8.0
"""Far more than any reading, so that a predictor's neurons are nearly linear where it matters."""
EFFECT_OF_A_CONTROL = 0.15
"""About how much a tick of one changes a reading. It puts controls on the same scale as trends."""
BOOST = 4.0
"""Of the clues for a delay. Those for a blackout feed back on themselves, and bear only small mutations."""

_ZONE = record("x y radius start_chance longest noise", ints="delay")
_RECEIVER = record("dark_for", flags="dark jammed")


class Jamming(Definition):
    blackouts: float = setting(0.0, 0, 1, "The share of the time in which every sense reads 0.", "%")
    blackout_length: float = setting(1.0, 0.1, 5, "Seconds that a blackout lasts at most.", " s")
    delay: int = setting(0, 0, LONGEST_DELAY, "Ticks by which senses are late. A second has 30.", " ticks")
    noise: float = setting(0.0, 0, 1, "The standard deviation of a random error in every reading.")


class Jammer(Jamming, Piece):
    """A zone in which senses black out, lag or blur."""

    at: Point
    radius: float = setting(90.0, 10, 1000, "How far it reaches.")
    blackouts: float = setting(0.5, 0, 1, "The share of the time in which every sense reads 0.", "%")


def _prefixed(prefix: str, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for name in names)


def predictor_ends(senses: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A predictor adds a `fix` to each jammed reading.

    In a blackout it goes by the `last` readings, fix included, and the last controls. Otherwise it goes by each
    `late` reading, by its `trend` since the one before, and by the sum of the controls whose effect is still `unseen`.
    """
    inputs = inputs_of(senses)
    return (
        *_prefixed("last", inputs),
        *_prefixed("trend", inputs),
        *_prefixed("late", inputs),
        *_prefixed("last", ACTIONS),
        *_prefixed("unseen", ACTIONS),
    ), _prefixed("fix", inputs)


PREDICTOR_INPUTS, PREDICTOR_OUTPUTS = predictor_ends(list(SENSES))
PREDICTOR_MIRROR = mirror_of([*PREDICTOR_INPUTS, *PREDICTOR_OUTPUTS])


def predictor_bank(senses: Sequence[str], size: int) -> NetworkBank:
    return NetworkBank(*predictor_ends(senses), size, table=PREDICTOR_INPUTS)


class Airwaves:
    """What lies between the senses and the brains on a field with jamming. Where zones overlap, the worst holds."""

    def __init__(self, rules: Jamming | None, jammers: Sequence[Jammer], units: int, senses: Sequence[str]) -> None:
        zones = [(rules or Jamming(), 0, 0, np.inf), *((jammer, *jammer.at, jammer.radius) for jammer in jammers)]
        self._zones = np.array([(*place, *_chances(zone), zone.noise, zone.delay) for zone, *place in zones], _ZONE)
        self.columns = _columns_of(senses)
        self._history = np.zeros((LONGEST_DELAY + 2, units, len(self.columns) + len(ACTIONS)))
        self._luck, self._static = np.zeros((units, 2)), np.zeros((units, len(self.columns)))
        self._clues = np.zeros((units, len(PREDICTOR_INPUTS)))
        self.receivers = np.zeros(units, _RECEIVER)
        self._predictors: list[tuple[NetworkBank, slice, NDArray[np.int64], Floats]] = []
        self._is_noisy, self._ticks = self._zones["noise"].any(), 0

    def add_predictors(self, bank: NetworkBank, rows: slice, senses: Sequence[str]) -> None:
        columns = _columns_of(senses)
        columns[~np.isin(columns, self.columns)] = -1  # with nothing to sense, there is nothing to correct
        self._predictors.append((bank, rows, columns, np.zeros((rows.stop - rows.start, len(columns)))))

    def continue_from(self, earlier: "Airwaves", old_rows: NDArray[np.int64], rows: NDArray[np.int64]) -> None:
        """Take over the readings that are still on their way to some units, and their blackouts."""
        _, columns, old_columns = np.intersect1d(self.columns, earlier.columns, return_indices=True)
        actions, ticks = np.arange(-len(ACTIONS), 0), np.arange(len(self._history))
        self._history[np.ix_(ticks, rows, np.append(columns, actions))] = earlier._history[
            np.ix_(ticks, old_rows, np.append(old_columns, actions))
        ]
        self.receivers[rows], self._ticks = earlier.receivers[old_rows], earlier._ticks

    def carry(
        self, bodies: Records, truth: Floats, controls: Floats, received: Floats, rng: np.random.Generator
    ) -> None:
        rng.random(out=self._luck)
        if self._is_noisy:
            rng.standard_normal(out=self._static)
        weather = self._zones, self._luck, self._static
        _jam(
            bodies,
            self.receivers,
            *weather,
            self.columns,
            self._history,
            self._ticks,
            truth,
            controls,
            self._clues,
            received,
        )
        self._ticks += 1
        for bank, rows, columns, corrections in self._predictors:
            bank.step(self._clues[rows], corrections)
            _correct(self.receivers[rows], columns, corrections, received[rows])


def _columns_of(senses: Sequence[str]) -> NDArray[np.int64]:
    return np.array(
        [SENSES[name].first_column + at for name in senses for at in range(len(SENSES[name].inputs))], np.int64
    )


def _chances(zone: Jamming) -> tuple[float, float]:
    """That a blackout starts in a tick, and the most ticks that one lasts."""
    longest = zone.blackout_length / TICK
    return min(zone.blackouts / max(zone.blackouts + (1 - zone.blackouts) * (longest + 1) / 2, 1e-9), 1.0), longest


@kernel
def _conditions(zones: Records, body: Any) -> tuple[float, float, float, int]:
    start, longest, noise, delay = 0.0, 0.0, 0.0, 0
    for zone in zones:
        if (body["x"] - zone["x"]) ** 2 + (body["y"] - zone["y"]) ** 2 < zone["radius"] ** 2:
            noise, delay = max(noise, zone["noise"]), max(delay, zone["delay"])
            if zone["start_chance"] > start:
                start, longest = zone["start_chance"], zone["longest"]
    return start, longest, noise, delay


@stage
def _jam(
    bodies: Records,
    receivers: Records,
    zones: Records,
    luck: Floats,
    static: Floats,
    columns: NDArray[np.int64],
    history: Floats,
    tick: int,
    truth: Floats,
    controls: Floats,
    clues: Floats,
    received: Floats,
) -> None:
    width = truth.shape[1]
    for unit, receiver in enumerate(receivers):
        body = bodies[unit]
        if not body["alive"]:
            receiver["jammed"] = False
            continue
        age, (start, longest, noise, delay) = min(body["age"], tick), _conditions(zones, body)
        receiver["dark_for"] = receiver["dark_for"] - 1 if age and start else 0.0
        if receiver["dark_for"] <= 0 and luck[unit, 0] < start:
            receiver["dark_for"] = (1 - luck[unit, 1]) * longest
        dark = receiver["dark"] = receiver["dark_for"] > 0
        receiver["jammed"] = dark or noise > 0 or delay > 0
        now, then = history[tick % len(history), unit], history[(tick - min(delay, age)) % len(history), unit]
        before = history[(tick - min(delay + 1, age)) % len(history), unit]
        for index, column in enumerate(columns):
            now[index] = truth[unit, column] + noise * static[unit, index]
            clues[unit, column] = received[unit, column] if dark and age else 0.0
            clues[unit, width + column] = 0.0 if dark else BOOST * (then[index] - before[index])
            received[unit, column] = 0.0 if dark else then[index]
            clues[unit, 2 * width + column] = BOOST * received[unit, column]
        for action in range(controls.shape[1]):
            last = now[len(columns) + action] = controls[unit, action] if age else 0.0
            unseen = 0.0
            for ago in range(0 if dark else min(delay, age)):
                unseen += history[(tick - ago) % len(history), unit, len(columns) + action]
            clues[unit, 3 * width + action] = EFFECT_OF_A_CONTROL * last * dark
            clues[unit, 3 * width + controls.shape[1] + action] = BOOST * EFFECT_OF_A_CONTROL * unseen


@stage
def _correct(receivers: Records, columns: NDArray[np.int64], corrections: Floats, received: Floats) -> None:
    for unit, receiver in enumerate(receivers):
        for index, column in enumerate(columns if receiver["jammed"] else columns[:0]):
            if column >= 0:
                received[unit, column] += LARGEST_FIX * corrections[unit, index]
