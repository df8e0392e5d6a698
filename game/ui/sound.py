"""Sound effects, synthesised when first played. With no audio device, pyglet's silent driver takes them.

A device can be unplugged at any time, and then each of pyglet's drivers raises errors of its own kinds. None of them
is worth stopping the game for, and every effect tries the device anew.
"""

import io
import wave
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from time import monotonic

import numpy as np
from numpy.typing import NDArray
from pyglet import media

from game.files.preferences import Preferences

_RATE = 22_050
type _Samples = NDArray[np.float64]


def _decay(seconds: float) -> _Samples:
    time = np.linspace(0, 1, int(seconds * _RATE))
    return np.minimum(time * seconds / 0.003, 1) * (1 - time) ** 3


def _sweep(start_hz: float, end_hz: float, seconds: float) -> _Samples:
    envelope = _decay(seconds)
    return np.sin(2 * np.pi * np.geomspace(start_hz, end_hz, len(envelope)).cumsum() / _RATE) * envelope


def _rumble(seconds: float, smoothing: int) -> _Samples:
    envelope = _decay(seconds)
    noise = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(envelope)), np.hanning(smoothing), "same")
    return np.asarray(noise / np.abs(noise).max() * envelope)


def _tune(*pitches_hz: float) -> _Samples:
    lengths = [0.11] * (len(pitches_hz) - 1) + [0.5]
    return np.concatenate([_sweep(pitch, pitch, length) for pitch, length in zip(pitches_hz, lengths, strict=True)])


EFFECTS: dict[str, Callable[[], _Samples]] = {
    "click": lambda: 0.25 * _sweep(900, 600, 0.04),
    "place": lambda: 0.5 * _sweep(260, 110, 0.12),
    "shot": lambda: 0.1 * _sweep(1500, 350, 0.09),
    "hit": lambda: 0.14 * _sweep(1300, 300, 0.09) + 0.14 * _rumble(0.09, 5),
    "death": lambda: 0.4 * _rumble(0.4, 40) + 0.25 * _sweep(130, 45, 0.4),
    "birth": lambda: 0.03 * _sweep(520, 780, 0.12),
    "smite": lambda: 0.35 * _sweep(2400, 70, 0.3) + 0.3 * _rumble(0.3, 9),
    "refused": lambda: 0.35 * _tune(220, 165),
    "success": lambda: 0.35 * _tune(523, 659, 784, 1047),
}
_MIN_GAP = 0.09


@cache
def _source(effect: str) -> media.StaticSource:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes((EFFECTS[effect]() * 32767).astype("<i2").tobytes())
    file.seek(0)
    return media.StaticSource(media.load(f"{effect}.wav", file))


class _Player(media.Player):
    def dispatch_event(self, event: str, *arguments: object) -> None:
        # An error here would cancel the timer that restarts XAudio2 when a device is plugged in.
        with suppress(Exception):
            super().dispatch_event(event, *arguments)

    def delete(self) -> None:
        with suppress(Exception):
            super().delete()
        self._audio_player = None  # or pyglet would try again when this player is collected


class Sound:
    """One player for each effect, so that fifty guns at once are no louder than one."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.players: dict[str, media.Player] = {}
        self._free_at: dict[str, float] = {}
        self._asked_for: set[str] = set()

    def play(self, effect: str) -> None:
        """Queue an effect, from any thread. It starts when the frame ends."""
        self._asked_for.add(effect)

    def update(self) -> None:
        while self._asked_for:
            self._start(self._asked_for.pop())

    def _start(self, effect: str) -> None:
        if not self._preferences.volume or monotonic() < self._free_at.get(effect, 0):
            return
        source = _source(effect)
        self._free_at[effect] = monotonic() + max(source.duration * 0.6, _MIN_GAP)
        self._silence(effect)
        player = self.players[effect] = _Player()
        player.volume = self._preferences.volume**2  # loudness is heard on a curve
        player.queue(source)
        with suppress(Exception):
            player.play()

    def close(self) -> None:
        for effect in list(self.players):
            self._silence(effect)

    def _silence(self, effect: str) -> None:
        """Delete an effect's player. The garbage collector might do so on pyglet's audio thread, and deadlock it."""
        if player := self.players.pop(effect, None):
            with suppress(Exception):
                player.pause()
            player.delete()
