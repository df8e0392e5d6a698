"""Playing sounds, which are synthesised when first needed. With no audio device, pyglet's silent driver takes them.

A device can be unplugged at any time, and then each of pyglet's drivers raises errors of its own kinds. None of them
is worth stopping the game for, and every effect tries the device anew.
"""

import io
import wave
from contextlib import suppress
from functools import cache
from time import monotonic

from pyglet import media

from game.art.sounds import AMBIENCE, EFFECTS, RATE
from game.files.preferences import Preferences

_MIN_GAP = 0.09
_SECONDS_OF_LINGERING = 0.6
"""A terrain's sound goes on for this long after it was last asked for."""


@cache
def _source(effect: str) -> media.StaticSource:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(((EFFECTS | AMBIENCE)[effect]() * 32767).astype("<i2").tobytes())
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
        self._ambience, self._wanted_ambience = "", ("", 0.0)

    def play(self, effect: str) -> None:
        """Queue an effect, from any thread. It starts when the frame ends."""
        self._asked_for.add(effect)

    def play_ambience(self, terrain: str) -> None:
        """Keep a terrain's sound going for a moment longer."""
        self._wanted_ambience = terrain, monotonic()

    def update(self) -> None:
        terrain, asked_at = self._wanted_ambience
        is_wanted = monotonic() - asked_at < _SECONDS_OF_LINGERING and self._preferences.volume
        if (wanted := terrain if is_wanted else "") != self._ambience:
            self._silence(self._ambience)
            self._ambience = wanted
            if wanted:
                self._free_at.pop(wanted, None)
                self._start(wanted)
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
        player.loop = effect in AMBIENCE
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
