"""Imitation on the track that a recording was made on."""

from collections.abc import Iterator

import numpy as np

from game.rules.imitation import Imitation
from game.rules.track.piece import Track
from game.rules.track.rules import TrackRules
from game.sim.jit import stage
from game.sim.pipeline import Step
from game.sim.state import TICK, Floats, Records
from game.sim.world import World

_SPEED_ERROR_SCALE = 60.0


class RacingLineImitation(Imitation):
    """Compares each car's speed and sideways offset with the driver's at the same place."""

    def __init__(self, paths: list[Floats], track: Track) -> None:
        self._line, self._half_width = racing_line(paths, track), track.width / 2

    def after_tick(self, world: World) -> Iterator[Step]:
        if track := world.rules_of(TrackRules):
            yield _compare.bind(world.scene.bodies, track.state, self._line, self._half_width, self.state)


def racing_line(paths: list[Floats], track: Track) -> Floats:
    """Return the mean speed and offset at each station. Those that no path passed are interpolated."""
    road = track.road
    places = [path[:, 0] + 1j * path[:, 1] for path in paths]
    speeds = np.concatenate([np.abs(np.diff(each)) / TICK for each in places])
    visits = np.concatenate([each[1:] for each in places])
    parts = np.array_split(visits, 20)  # to bound the memory that the distances take
    stations = np.concatenate([np.abs(part[:, None] - road.centre).argmin(axis=1) for part in parts])
    offsets = ((visits - road.centre[stations]) / road.ahead[stations]).imag
    seen, which, counts = np.unique(stations, return_inverse=True, return_counts=True)
    everywhere = np.arange(len(road.centre))
    means = (np.bincount(which, values) / counts for values in (speeds, offsets))
    return np.stack([np.interp(everywhere, seen, mean, period=len(everywhere)) for mean in means], axis=1)


@stage
def _compare(bodies: Records, cars: Records, line: Floats, half_width: float, likeness: Floats) -> None:
    for unit, car in enumerate(cars):
        speed, offset = line[car["station"] % len(line)]
        speed_error = (car["gain"] / TICK - speed) / _SPEED_ERROR_SCALE
        unlike = speed_error**2 + ((car["offset"] - offset) / half_width) ** 2
        likeness[unit] = (car["gain"] > 0) / (1 + 4 * unlike) if bodies[unit]["alive"] else 0.0
