"""Senses that arrive late, blurred or not at all, and the predictor that a team can evolve to make up for it."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field

from game.sim.controllers import Brains
from game.sim.definition import Definition, Point, setting
from game.sim.enemies import Rows
from game.sim.jit import kernel, stage
from game.sim.pieces import Piece
from game.sim.pipeline import Step
from game.sim.placement import random_fill
from game.sim.rule_set import RuleSet
from game.sim.senses import INPUTS, SENSES, inputs_of, mirror_of
from game.sim.state import ACTIONS, TICK, Floats, Ints, Mask, Records, record
from game.sim.task import BaseTask
from game.sim.world import World
from neat import Genome, NetworkBank

MAX_DELAY = 15
MAX_CORRECTION = 8.0
"""This is far larger than any reading, so that a predictor's output neurons stay in their linear range."""
ACTION_SCALE = 0.15
"""About how much one tick of a control changes a reading. It puts controls on the same scale as trends."""
DELAY_INPUT_GAIN = 4.0
"""The gain of a predictor's inputs for delays. Its inputs for blackouts feed back, so they have no gain."""

_ZONE = record("x y radius start_chance longest noise", ints="delay")
_RECEIVER = record("blackout_ticks", flags="blacked_out jammed")


class Jamming(Definition):
    blackouts: float = setting(0.0, 0, 1, "The share of the time in which every sense reads 0.", "%")
    blackout_length: float = setting(1.0, 0.1, 5, "Seconds that a blackout lasts at most.", " s")
    delay: int = setting(0, 0, MAX_DELAY, "Ticks by which senses are late. A second has 30.", " ticks")
    noise: float = setting(0.0, 0, 1, "The standard deviation of a random error in every reading.")


class Jammer(Jamming, Piece):
    """A zone in which senses black out, lag or blur."""

    is_area: ClassVar[bool] = True

    at: Point
    radius: float = setting(90.0, 10, 1000, "How far it reaches.")
    blackouts: float = setting(0.5, 0, 1, "The share of the time in which every sense reads 0.", "%")


def predictor_ends(senses: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of a predictor's inputs and outputs. Each output is a `fix` to add to a jammed reading.

    In a blackout it goes by the `last` readings, fix included, and the last controls. Otherwise it goes by each
    `late` reading, by its `trend` since the one before, and by the sum of the controls whose effect is still `unseen`.
    """
    inputs = inputs_of(senses)
    groups = ("last", inputs), ("trend", inputs), ("late", inputs), ("last", ACTIONS), ("unseen", ACTIONS)
    sources = tuple(f"{prefix}_{name}" for prefix, names in groups for name in names)
    return sources, tuple(f"fix_{name}" for name in inputs)


PREDICTOR_INPUTS, PREDICTOR_OUTPUTS = predictor_ends(list(SENSES))
PREDICTOR_MIRROR = mirror_of([*PREDICTOR_INPUTS, *PREDICTOR_OUTPUTS])


class BrainsWithPredictors(Brains):
    """Brains that each have a predictor in front of them. `SensorJamming` runs the predictors."""

    def __init__(self, genomes: Sequence[Genome], senses: Sequence[str], robots_per_brain: int, predictor: Genome):
        super().__init__(genomes, senses, robots_per_brain)
        self.predictors = NetworkBank(*predictor_ends(senses), self.size, table=PREDICTOR_INPUTS)
        for slot in range(len(genomes)):
            self.load(slot, predictor, networks=self.predictors)

    def reset(self, row: int) -> None:
        super().reset(row)
        self.predictors.reset(row)

    def suspend(self, row: int) -> None:
        super().suspend(row)
        self.predictors.sleep(row)


class JammingKeys(BaseTask):
    jammers: tuple[Jammer, ...] = Field((), max_length=50)
    jamming: Jamming | None = None

    @classmethod
    def piece_lists(cls) -> dict[str, type[Piece]]:
        return super().piece_lists() | {"jammers": Jammer}

    def rule_sets(self) -> list[RuleSet[Any]]:
        is_jammed = self.jamming or self.jammers
        return [*super().rule_sets(), *([SensorJamming(self.jamming, self.jammers)] if is_jammed else [])]


class SensorJamming(RuleSet[World]):
    """Degrades readings before the controllers get them. Where zones overlap, the worst jamming applies."""

    name = "jamming"

    def __init__(self, everywhere: Jamming | None, jammers: Sequence[Jammer]) -> None:
        zones = [(everywhere or Jamming(), 0, 0, np.inf), *((each, *each.at, each.radius) for each in jammers)]
        self._zones = np.array([(*place, *_chances(zone), zone.noise, zone.delay) for zone, *place in zones], _ZONE)
        self._jammers, self._is_noisy, self._clock = jammers, self._zones["noise"].any(), np.zeros(1, np.int64)

    def attach(self, world: World, earlier: Self | None) -> None:
        units, self._columns = len(world.controls), _columns_of([*filter(world.groups_sensing, SENSES)])
        self._history = np.zeros((MAX_DELAY + 2, units, len(self._columns) + len(ACTIONS)))
        self._uniforms, self._noise = np.zeros((units, 2)), np.zeros((units, len(self._columns)))
        self._predictor_inputs = np.zeros((units, len(PREDICTOR_INPUTS)))
        self.state = np.zeros(units, _RECEIVER)
        self._received = world.readings = world.sensed.copy()
        self._predictors = []
        for group in world.roster.groups:
            if isinstance(group.controller, BrainsWithPredictors):
                columns = _columns_of(group.controller.senses)
                columns[~np.isin(columns, self._columns)] = -1  # with nothing to sense, there is nothing to correct
                corrections = np.zeros((group.size, len(columns)))
                self._predictors.append((group.controller, group.rows, columns, corrections))
        if earlier:
            self._continue_from(earlier, *world.roster.kept_rows())

    def after_sensing(self, world: World) -> Iterator[Step]:
        def draw_noise() -> None:
            world.rng.standard_normal(out=self._noise)

        yield random_fill(world.rng, self._uniforms)
        if self._is_noisy:
            yield draw_noise
        conditions, past = (self._zones, self._uniforms, self._noise), (self._columns, self._history, self._clock)
        signals = world.sensed, world.controls, self._predictor_inputs, self._received
        yield _jam.bind(world.scene.bodies, self.state, *conditions, *past, *signals)
        for brains, rows, columns, corrections in self._predictors:
            yield brains.bind(brains.predictors, self._predictor_inputs[rows], corrections)
            yield _correct.bind(self.state[rows], columns, corrections, self._received[rows])

    def snapshot(self) -> tuple[Sequence[Jammer], Mask]:
        """Return the jammers, and whether each unit is blacked out."""
        return self._jammers, self.state["blacked_out"].copy()

    def _continue_from(self, earlier: Self, old_rows: Rows, rows: Rows) -> None:
        """Take over the blackouts, and the readings that are still on their way."""
        _, columns, old_columns = np.intersect1d(self._columns, earlier._columns, return_indices=True)
        actions, ticks = np.arange(-len(ACTIONS), 0), np.arange(len(self._history))
        kept = earlier._history[np.ix_(ticks, old_rows, np.append(old_columns, actions))]
        self._history[np.ix_(ticks, rows, np.append(columns, actions))] = kept
        self._received[np.ix_(rows, self._columns)] = earlier._received[np.ix_(old_rows, self._columns)]
        self.state[rows], self._clock = earlier.state[old_rows], earlier._clock


def _columns_of(senses: Sequence[str]) -> Ints:
    return np.array([INPUTS.index(name) for name in inputs_of(senses)], np.int64)


def _chances(zone: Jamming) -> tuple[float, float]:
    """Return the chance that a blackout starts in a tick, and the most ticks that one lasts."""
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
    uniforms: Floats,
    noises: Floats,
    columns: Ints,
    history: Floats,
    clock: Ints,
    sensed: Floats,
    controls: Floats,
    features: Floats,
    received: Floats,
) -> None:
    width, tick = sensed.shape[1], clock[0]
    clock[0] += 1
    for unit, receiver in enumerate(receivers):
        body = bodies[unit]
        if not body["alive"]:
            receiver["jammed"] = False
            continue
        age, (start, longest, noise, delay) = min(body["age"], tick), _conditions(zones, body)
        receiver["blackout_ticks"] = receiver["blackout_ticks"] - 1 if age and start else 0.0
        if receiver["blackout_ticks"] <= 0 and uniforms[unit, 0] < start:
            receiver["blackout_ticks"] = (1 - uniforms[unit, 1]) * longest
        is_out = receiver["blacked_out"] = receiver["blackout_ticks"] > 0
        receiver["jammed"] = is_out or noise > 0 or delay > 0
        now, then = history[tick % len(history), unit], history[(tick - min(delay, age)) % len(history), unit]
        before = history[(tick - min(delay + 1, age)) % len(history), unit]
        for index, column in enumerate(columns):
            now[index] = sensed[unit, column] + noise * noises[unit, index]
            features[unit, column] = received[unit, column] if is_out and age else 0.0
            features[unit, width + column] = 0.0 if is_out else DELAY_INPUT_GAIN * (then[index] - before[index])
            received[unit, column] = 0.0 if is_out else then[index]
            features[unit, 2 * width + column] = DELAY_INPUT_GAIN * received[unit, column]
        for action in range(controls.shape[1]):
            last = now[len(columns) + action] = controls[unit, action] if age else 0.0
            unseen = 0.0
            for ago in range(0 if is_out else min(delay, age)):
                unseen += history[(tick - ago) % len(history), unit, len(columns) + action]
            features[unit, 3 * width + action] = ACTION_SCALE * last * is_out
            features[unit, 3 * width + controls.shape[1] + action] = DELAY_INPUT_GAIN * ACTION_SCALE * unseen


@stage
def _correct(receivers: Records, columns: Ints, corrections: Floats, received: Floats) -> None:
    for unit, receiver in enumerate(receivers):
        for index, column in enumerate(columns if receiver["jammed"] else columns[:0]):
            if column >= 0:
                received[unit, column] += MAX_CORRECTION * corrections[unit, index]
