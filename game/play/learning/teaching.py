"""Behavioural cloning: fitting brains to a recording."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.model.level import Task
from game.model.recording import Recording, racing_line_rules
from game.rules.imitation import ActionImitation, Imitation
from game.sim.senses import MIRROR, inputs_of
from game.sim.state import ACTIONS, FIRE
from neat import Genome
from neat.imitation import fitted, with_mirror_images
from neat.modes import with_mode_replaced

_MAX_FITS, _EXAMPLES_PER_FIT = 50, 1200
_TICKS_PER_PASSAGE = 30
_REACTION_TICKS = 2, 7
"""An imitator takes the action that the driver took a few ticks later, because a driver sees further than a robot."""
_L2_PENALTIES = 2e-4, 3e-3
_MIRRORED_SHARE = 0.9


class _FitSettings(NamedTuple):
    reaction_ticks: int
    l2_penalty: float
    is_mirrored: bool
    unevenness: float
    """With 0 all passages of the recording count the same, and with 1 each has a random weight."""


def imitators(recording: Recording, senses: Sequence[str], count: int, rng: np.random.Generator) -> list[Genome]:
    """Return varied brains that imitate a recording. They differ in example weights, reaction time and L2 penalty."""
    fits = []
    for _ in range(min(count, _MAX_FITS)):
        reaction, penalty = int(rng.integers(*_REACTION_TICKS)), float(np.exp(rng.uniform(*np.log(_L2_PENALTIES))))
        fits.append(_fit(recording, senses, rng, _FitSettings(reaction, penalty, rng.random() < _MIRRORED_SHARE, 1)))
    return [fits[index % len(fits)] for index in range(count)]


def shown_in(recording: Recording, senses: Sequence[str]) -> set[str]:
    """Return the inputs that read anything in a recording, and the trigger if it was pulled."""
    inputs, shown = inputs_of(senses), set[str]()
    for take in recording:
        shown.update(compress(inputs, take.readings_of(inputs, np.arange(len(take.actions))).any(axis=0)))
        shown.update(["fire"] * bool((take.actions[:, FIRE] > 0).any()))
    return shown


def with_imitator(brain: Genome, imitator: Genome, task: int) -> Genome:
    """Return the imitator. In a multitask brain, it replaces only the mode of the given task."""
    modes = brain.topology.modes
    if len(modes) == 1 or brain.topology.has_preferences:
        return imitator
    return with_mode_replaced(brain, modes[task % len(modes)], imitator)


@lru_cache(maxsize=2)
def model_of(recording: Recording, senses: tuple[str, ...]) -> Genome:
    """Return a single brain that models the driver."""
    return _fit(recording, senses, np.random.default_rng(0), _FitSettings(0, 1e-3, is_mirrored=True, unevenness=0))


def imitation_rules(recording: Recording, senses: tuple[str, ...], task: Task, robots: int) -> list[Imitation]:
    if not recording:
        return []
    return [racing_line_rules(recording, task) or ActionImitation(model_of(recording, senses), senses, robots)]


def _fit(recording: Recording, senses: Sequence[str], rng: np.random.Generator, settings: _FitSettings) -> Genome:
    reaction, l2_penalty, mirrored, unevenness = settings
    inputs = inputs_of(senses)
    stride = 1 + sum(len(take.actions) for take in recording) // _EXAMPLES_PER_FIT
    ticks = [np.arange(rng.integers(stride) % len(take.actions), len(take.actions), stride) for take in recording]
    readings = np.concatenate([take.readings_of(inputs, own) for take, own in zip(recording, ticks, strict=True)])
    takes = zip(recording, ticks, strict=True)
    actions = np.concatenate([take.actions.take(own + reaction, axis=0, mode="clip") for take, own in takes])
    passages = np.arange(len(actions)) * stride // _TICKS_PER_PASSAGE
    weights = (rng.exponential(size=passages[-1] + 1) ** unevenness)[passages]
    if mirrored:
        readings, actions = with_mirror_images(inputs, readings, MIRROR), with_mirror_images(ACTIONS, actions, MIRROR)
        weights = np.tile(weights, 2)
    return fitted(inputs, ACTIONS, readings, actions, weights, l2_penalty)
