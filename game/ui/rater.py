"""Rating the squad in training now and then, in a process of its own, so that the window keeps its frame rate."""

from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from game.play import commands
from game.play.league.ladder_rating import rate
from game.play.league.process_pool import process_pool
from game.play.training.workspace import Workspace
from game.ui.dialogs.notices import Notices

_GAME_SECONDS_APART = 60.0
_REST_SHARE = 0.5
"""After each rating the worker rests, for this share of the time that it took."""


class _Pending(NamedTuple):
    workspace: Workspace
    seconds: float
    started_at: float
    rating: Future[float]


class SquadRater:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._pool: ProcessPoolExecutor | None = None
        self._pending: _Pending | None = None
        self._rests_until = 0.0

    def update(self, workspace: Workspace) -> None:
        """Enter a rating that has come in, or ask for one if it is time to. Call this between ticks."""
        if (pending := self._pending) and pending.rating.done():
            self._pending, self._rests_until = None, monotonic() + _REST_SHARE * (monotonic() - pending.started_at)
            if error := pending.rating.exception():
                self._rests_until = float("inf")
                self._notices.warn(f"Squads are not rated until the game is started again: {error}")
            else:
                training = pending.workspace.training
                training.submit(
                    commands.SetCareer(training.career.after_rating(pending.seconds, round(pending.rating.result())))
                )
        elif not pending and monotonic() >= self._rests_until and _is_due(workspace):
            self._pool = self._pool or process_pool(1, bool, None)  # the worker needs nothing set up
            team = replace(workspace.training.team(), milestones=())
            self._pending = _Pending(workspace, workspace.charts.seconds, monotonic(), self._pool.submit(rate, team))

    def close(self) -> None:
        if self._pool:
            self._pool.kill_workers()
        self._pool = self._pending = None


def _is_due(workspace: Workspace) -> bool:
    """A squad is first rated once it has been taught to fight. From then on, any drill may help or harm it."""
    training = workspace.training
    if ratings := training.career.ratings:
        return abs(workspace.charts.seconds - ratings[-1][0]) >= _GAME_SECONDS_APART
    drills = [training.level.all_sliders(), *(entry.sliders for entry in training.start.team.history)]
    return training.ticks > 0 and (bool(training.career.battles) or any(own.get("hit_target", 0) > 0 for own in drills))
