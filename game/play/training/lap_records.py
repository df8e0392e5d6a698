"""The best laps of a training on a track, with the paths that their ghosts drive."""

import sys
from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.charts import Lap
from game.play.training.session import TrainingSession
from game.rules.track.piece import Track
from game.rules.track.rules import TrackRules
from game.sim.field_environment import FieldEnvironment
from game.sim.jit import stage
from game.sim.state import TICK, Mask, Records, to_ticks

_MAX_GHOSTS, _LONGEST_LIFE = 6, to_ticks(120)
_NEW_GHOST_RATIO = 0.97
"""A new record above this ratio of the one before replaces it, so that the ghost cars are spread out."""


class LapsFrame(NamedTuple):
    records: tuple[Lap, ...] = ()
    latest: Lap | None = None


class LapRecords:
    """Observes a session for record laps. Only the first lap of a life counts, so all are from a standing start."""

    def __init__(self, session: TrainingSession) -> None:
        self._session = session
        self._tracks: dict[int, _TrackRecords] = {}
        self.observe()

    @property
    def interval(self) -> int:
        """The ticks between observations. A path needs every tick."""
        return 1 if any(task.track for task in self._session.level.tasks) else sys.maxsize

    def observe(self) -> None:
        for task, environment in enumerate(self._session.scheduler.environments):
            if rules := environment.world.rules_of(TrackRules) if environment.world.rules else None:
                if task not in self._tracks or self._tracks[task].track != rules.track:
                    self._tracks[task] = _TrackRecords(rules.track)
                self._tracks[task].observe(environment, rules)

    def saved(self) -> dict[int, tuple[Lap, ...]]:
        tracks = [task.track for task in self._session.level.tasks]
        current = {task: own for task, own in self._tracks.items() if [own.track] == tracks[task : task + 1]}
        return {task: tuple(own.records) for task, own in current.items()}

    def restore(self, saved: Mapping[int, Sequence[Lap]]) -> None:
        for task, own in self._tracks.items():
            own.records.extend(saved.get(task, ()))

    def frame(self) -> LapsFrame:
        own = self._tracks.get(self._session.focus)
        is_current = own and own.track == self._session.task.track
        return LapsFrame(tuple(own.records), own.latest) if own and is_current else LapsFrame()


class _TrackRecords:
    def __init__(self, track: Track) -> None:
        self.track, self.records = track, deque[Lap](maxlen=_MAX_GHOSTS)
        self.latest: Lap | None = None
        self._environment: FieldEnvironment | None = None
        self._bodies: Records | None = None

    def observe(self, environment: FieldEnvironment, rules: TrackRules) -> None:
        if environment is not self._environment:
            self._environment = environment
            # Ticks come first, so that memory is touched only as far as lives last.
            self._paths = np.zeros((_LONGEST_LIFE + 1, len(environment.lives), 3), np.float32)
            self._seen_from_start = np.zeros(len(environment.lives), bool)
        for slot, number, sector_ends in rules.finished_laps:
            if number == 1 and self._seen_from_start[slot : slot + 1].any():
                poses = self._paths[: int(sector_ends[-1] / TICK) + 1, slot].astype(float)
                self._add(Lap.model_construct(splits=tuple(np.diff(sector_ends, prepend=0).tolist()), poses=poses))
        if (bodies := environment.world.scene.bodies) is not self._bodies:
            self._bodies = bodies
            self._record_poses = _record_poses.bind(bodies, environment.lives, self._paths, self._seen_from_start)
        self._record_poses()

    def _add(self, lap: Lap) -> None:
        self.latest, records = lap, self.records
        if not records or lap.seconds < records[-1].seconds:
            if len(records) > 1 and records[-1].seconds > _NEW_GHOST_RATIO * records[-2].seconds:
                records.pop()
            records.append(lap)


@stage
def _record_poses(bodies: Records, lives: Records, paths: NDArray[np.float32], seen: Mask) -> None:
    for slot, life in enumerate(lives):
        seen[slot] |= life["ticks"] == 0
        if life["running"]:
            body, row = bodies[slot], paths[life["ticks"], slot]
            row[0], row[1], row[2] = body["x"], body["y"], body["heading"]
