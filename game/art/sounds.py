"""The game's sounds, synthesised from sine waves and noise."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
type Samples = NDArray[np.float64]


def _decay(seconds: float) -> Samples:
    time = np.linspace(0, 1, int(seconds * RATE))
    return np.minimum(time * seconds / 0.003, 1) * (1 - time) ** 3


def _sweep(start_hz: float, end_hz: float, seconds: float) -> Samples:
    envelope = _decay(seconds)
    return np.sin(2 * np.pi * np.geomspace(start_hz, end_hz, len(envelope)).cumsum() / RATE) * envelope


def _rumble(seconds: float, smoothing: int) -> Samples:
    envelope = _decay(seconds)
    noise = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(envelope)), np.hanning(smoothing), "same")
    return np.asarray(noise / np.abs(noise).max() * envelope)


def _tune(*pitches_hz: float) -> Samples:
    lengths = [0.11] * (len(pitches_hz) - 1) + [0.5]
    return np.concatenate([_sweep(pitch, pitch, length) for pitch, length in zip(pitches_hz, lengths, strict=True)])


EFFECTS: dict[str, Callable[[], Samples]] = {
    "click": lambda: 0.25 * _sweep(900, 600, 0.04),
    "place": lambda: 0.5 * _sweep(260, 110, 0.12),
    "rifle": lambda: 0.08 * _sweep(1300, 300, 0.09) + 0.13 * _rumble(0.09, 5),
    "pellets": lambda: 0.13 * _rumble(0.06, 3),
    "cannon": lambda: 0.2 * _sweep(220, 70, 0.2) + 0.16 * _rumble(0.2, 14),
    "beam": lambda: 0.08 * _sweep(3200, 500, 0.3) + 0.05 * _sweep(1610, 260, 0.3),
    "launch": lambda: 0.25 * _sweep(110, 280, 0.14),
    "blast": lambda: 0.4 * _rumble(0.7, 70) + 0.3 * _sweep(90, 32, 0.7),
    "laser": lambda: 0.09 * _sweep(1900, 700, 0.1),
    "clang": lambda: 0.1 * _sweep(830, 820, 0.2) + 0.08 * _sweep(1270, 1260, 0.2) + 0.08 * _rumble(0.2, 4),
    "death": lambda: 0.4 * _rumble(0.4, 40) + 0.25 * _sweep(130, 45, 0.4),
    "birth": lambda: 0.03 * _sweep(520, 780, 0.12),
    "smite": lambda: 0.35 * _sweep(2400, 70, 0.3) + 0.3 * _rumble(0.3, 9),
    "refused": lambda: 0.35 * _tune(220, 165),
    "success": lambda: 0.35 * _tune(523, 659, 784, 1047),
    "trophy": lambda: (
        0.25 * _tune(392, 523, 659, 784, 659, 784, 1047) + 0.15 * _tune(196, 262, 330, 392, 330, 392, 523)
    ),
}

_LOOP_SECONDS = 8
_TURNS = np.linspace(0, 2 * np.pi, _LOOP_SECONDS * RATE, endpoint=False)
"""The time within a loop, as an angle. Whatever is made of whole multiples of it repeats without a click."""


def _noise(hz: float, octaves: float, gusts: int = 0) -> Samples:
    """Return a loop of noise in a band round one pitch, which swells so many times."""
    pitches = np.fft.rfftfreq(len(_TURNS), 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.default_rng(round(hz)).normal(size=len(_TURNS)))
    noise = np.fft.irfft(spectrum * np.exp(-((np.log2(pitches / hz) / octaves) ** 2)))
    return np.asarray(noise / noise.std() * (1 + 0.6 * np.sin(gusts * _TURNS)))


def _at(sound: Samples, *seconds: float) -> Samples:
    """Return a loop in which a sound starts at each of some times."""
    padded = np.pad(sound, (0, len(_TURNS) - len(sound)))
    return np.sum([np.roll(padded, round(start * RATE)) for start in seconds], axis=0)


AMBIENCE: dict[str, Callable[[], Samples]] = {
    "yard": lambda: 0.008 * _noise(3500, 1.2) + 0.02 * _at(_sweep(1400, 2100, 0.04), 0.4, 1.9, 2.7, 4.6, 5.1, 7.2),
    "desert": lambda: 0.014 * _noise(320, 1.1, gusts=1) + 0.004 * _noise(2800, 0.7, gusts=3),
    "snow": lambda: 0.012 * _noise(170, 1, gusts=1) + 0.008 * _noise(620, 0.08, gusts=2),
    "foundry": lambda: (
        0.02 * np.sin(55 * _LOOP_SECONDS * _TURNS)
        + 0.012 * _noise(110, 0.8, gusts=8)
        + 0.03 * _at(_sweep(310, 300, 0.7) + _sweep(742, 735, 0.7), 1, 3, 5.5)
    ),
    "forest": lambda: (
        0.005 * _noise(1900, 1.3, gusts=2)
        + 0.025 * _at(_sweep(2500, 3600, 0.1), 0.6, 0.76, 0.92, 4.3, 4.46)
        + 0.02 * _at(_sweep(1900, 1500, 0.25), 2.6, 6.4, 6.75)
    ),
}
"""A loop for each terrain: rain, dry wind, a cold howl, machines, and birds in the leaves."""
