"""Lap and split times in training, and the ghosts of the cars that set records."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from game.files.charts import SECTORS, Lap
from game.modes.training.drill import Drill
from game.modes.training.rota import Life
from game.sim.jit import stage
from game.sim.state import TICK, Records, Scene, to_ticks

_MOST_GHOSTS, _LONGEST_LIFE = 6, to_ticks(120)
_WORTH_A_GHOST = 0.97
"""A record that is not this much of the one before takes its place, so that the ghosts are spread out."""


class Timekeeper:
    """For one track. It times the first lap of each life, which is from a standing start."""

    def __init__(self, drill: Drill, records: Iterable[Lap] = ()) -> None:
        assert drill.level.track is not None
        self.drill, self.track = drill, drill.level.track
        self.records = deque(records, _MOST_GHOSTS)
        self.latest: Lap | None = None
        self._paths = np.zeros((len(drill.scorecard.lives), _LONGEST_LIFE + 1, 4), np.float32)
        self._watched = drill.scorecard.lives["ticks"] == 0

    def watch(self, ended: Sequence[Life]) -> None:
        """Call after each tick, with the lives that ended in it."""
        for life in ended:
            if life.distance >= self.track.road.length and self._watched[life.slot]:
                self._time(life)
        _note_poses(self.drill.world.scene, self.drill.scorecard.lives, self._paths, self._watched)

    def _time(self, life: Life) -> None:
        path = self._paths[life.slot, : life.ticks].astype(float)
        marks = np.linspace(0, self.track.road.length, SECTORS + 1)[1:]
        ticks = np.interp(marks, np.append(path[:, 3], life.distance), np.arange(life.ticks + 1))
        splits = tuple((np.diff(ticks, prepend=0) * TICK).tolist())
        self.latest = lap = Lap.model_construct(splits=splits, poses=path[: int(ticks[-1]) + 1, :3])
        if not self.records or lap.seconds < self.records[-1].seconds:
            if len(self.records) > 1 and self.records[-1].seconds > _WORTH_A_GHOST * self.records[-2].seconds:
                self.records.pop()
            self.records.append(lap)


@stage
def _note_poses(scene: Scene, lives: Records, paths: NDArray[np.float32], watched: NDArray[np.bool_]) -> None:
    for slot, life in enumerate(lives):
        watched[slot] |= life["ticks"] == 0
        if life["running"]:
            body, row = scene.bodies[slot], paths[slot, life["ticks"]]
            row[0], row[1], row[2], row[3] = body["x"], body["y"], body["heading"], life["furthest"]
