"""Snapshots of a team in training, to go back to."""

from collections.abc import Sequence
from itertools import pairwise

from game.files.autosave import Snapshot
from game.play.training.session import TrainingSession
from game.sim.state import to_ticks

MAX_SNAPSHOTS = 24
_TICKS_PER_SNAPSHOT, _TICKS_BETWEEN_EDIT_SNAPSHOTS = to_ticks(30), to_ticks(10)


class Timeline:
    interval = _TICKS_PER_SNAPSHOT

    def __init__(self, session: TrainingSession, earlier: Sequence[Snapshot]) -> None:
        self._session, self._last_edit_snapshot = session, 0
        self.snapshots = list(earlier) or [self.take("Start")]

    def observe(self) -> None:
        if self._session.ticks % _TICKS_PER_SNAPSHOT == 0:
            self.keep(self.take(self._session.level.name))

    def record_edit(self, label: str) -> None:
        """Take a snapshot for an edit. No tick has run since the edit, so the brains are still as they were before."""
        if self._session.ticks - self._last_edit_snapshot >= _TICKS_BETWEEN_EDIT_SNAPSHOTS:
            self._last_edit_snapshot = self._session.ticks
            self.keep(self.take(f"Before: {label.lower()}"))

    def take(self, label: str) -> Snapshot:
        team, goals = self._session.team(), self._session.goals
        share = goals.share if goals.exists and self._session.ticks else None
        return Snapshot(label, team.seconds_trained, share, team)

    def keep(self, snapshot: Snapshot) -> None:
        self.snapshots.append(snapshot)
        if len(self.snapshots) > MAX_SNAPSHOTS:
            del self.snapshots[self._least_useful()]

    def _least_useful(self) -> int:
        """Return the snapshot that leaves the smallest gap for its age. One from before a change is the last to go."""
        times = [0.0]
        for earlier, later in pairwise(self.snapshots):
            times.append(times[-1] + abs(later.seconds_trained - earlier.seconds_trained))

        def loss(index: int) -> float:
            weight = 20 if self.snapshots[index].label.startswith("Before") else 1
            return weight * (times[index + 1] - times[index - 1] + 1) / (times[-1] - times[index] + 30)

        return min(range(1, len(self.snapshots) - 3), key=loss)
