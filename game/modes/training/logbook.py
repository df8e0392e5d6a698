"""A team's training history, as stints under one level and one set of sliders."""

from collections.abc import Mapping, Sequence

from game.sim.level import Level
from game.sim.state import TICKS_PER_SECOND
from game.sim.team import Stint

_SHORTEST_STINT = 5.0
_MOST_STINTS = 200


class Logbook:
    def __init__(self, earlier: Sequence[Stint]) -> None:
        self._closed = tuple(earlier)
        self._first_tick = self._earlier_births = 0

    def history(self, level: Level, ticks: int, births: int) -> tuple[Stint, ...]:
        """The history up to now, where `level` has been in force since the last `close_stint`."""
        seconds = (ticks - self._first_tick) / TICKS_PER_SECOND
        if not seconds:
            return self._closed
        return extended(self._closed, Stint(level.name, level.all_sliders(), seconds, births - self._earlier_births))

    def close_stint(self, level: Level, ticks: int, births: int) -> None:
        """`level` is about to change. The moments of a slider being dragged count toward the stint that follows."""
        if ticks - self._first_tick >= _SHORTEST_STINT * TICKS_PER_SECOND:
            self._closed = self.history(level, ticks, births)
            self._first_tick, self._earlier_births = ticks, births

    def go_back(self, history: Sequence[Stint], ticks: int, births: int) -> None:
        self._closed = tuple(history)
        self._first_tick, self._earlier_births = ticks, births


def extended(history: Sequence[Stint], stint: Stint) -> tuple[Stint, ...]:
    """A stint like the last joins it. The oldest stints are joined too, when there are many."""
    stints = [*history, stint]
    if history and (history[-1].level, history[-1].sliders) == (stint.level, stint.sliders):
        stints[-2:] = [_joined(stint.level, stint.sliders, stints[-2:])]
    if len(stints) > _MOST_STINTS:
        surplus = len(stints) - _MOST_STINTS + 1
        stints[:surplus] = [_joined("Earlier training", {}, stints[:surplus])]
    return tuple(stints)


def _joined(level: str, sliders: Mapping[str, float], stints: Sequence[Stint]) -> Stint:
    return Stint(level, sliders, sum(stint.seconds for stint in stints), sum(stint.births for stint in stints))
