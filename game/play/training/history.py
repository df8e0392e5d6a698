"""A team's training history, as entries under one level and one set of sliders."""

from collections.abc import Mapping, Sequence

from game.model.level import Level
from game.model.team import HistoryEntry
from game.sim.state import TICKS_PER_SECOND

_SHORTEST_ENTRY = 5.0
_MAX_ENTRIES = 200


class TrainingHistory:
    def __init__(self, earlier: Sequence[HistoryEntry]) -> None:
        self._closed = tuple(earlier)
        self._first_tick = self._earlier_births = 0

    def up_to(self, level: Level, ticks: int, births: int) -> tuple[HistoryEntry, ...]:
        """Return the history up to now. `level` is the one that has been in force since the last `close_entry`."""
        seconds = (ticks - self._first_tick) / TICKS_PER_SECOND
        if not seconds:
            return self._closed
        latest = HistoryEntry(level.name, level.all_sliders(), seconds, births - self._earlier_births)
        return extended(self._closed, latest)

    def close_entry(self, level: Level, ticks: int, births: int) -> None:
        """End an entry before the level changes. A short one, as from a slider drag, counts toward the next."""
        if ticks - self._first_tick >= _SHORTEST_ENTRY * TICKS_PER_SECOND:
            self._closed = self.up_to(level, ticks, births)
            self._first_tick, self._earlier_births = ticks, births

    def go_back(self, history: Sequence[HistoryEntry], ticks: int, births: int) -> None:
        self._closed = tuple(history)
        self._first_tick, self._earlier_births = ticks, births


def extended(history: Sequence[HistoryEntry], entry: HistoryEntry) -> tuple[HistoryEntry, ...]:
    """Return the history with a new entry. Equal neighbours are merged, and so are the oldest of many."""
    entries = [*history, entry]
    if history and (history[-1].level, history[-1].sliders) == (entry.level, entry.sliders):
        entries[-2:] = [_joined(entry.level, entry.sliders, entries[-2:])]
    if len(entries) > _MAX_ENTRIES:
        surplus = len(entries) - _MAX_ENTRIES + 1
        entries[:surplus] = [_joined("Earlier training", {}, entries[:surplus])]
    return tuple(entries)


def _joined(level: str, sliders: Mapping[str, float], entries: Sequence[HistoryEntry]) -> HistoryEntry:
    return HistoryEntry(level, sliders, sum(entry.seconds for entry in entries), sum(entry.births for entry in entries))
