"""The one link between a screen and a session: commands go in, time is spent on ticks, and frames come out."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from game.errors import GameError
from game.play import commands
from game.play.session import Session
from game.ui import keys
from game.ui.dialogs.background import BackgroundTasks
from game.ui.dialogs.notices import Notices
from game.ui.pace import Pace


class SessionRunner[F]:
    def __init__(
        self, session: Session[Any, F], background: BackgroundTasks, notices: Notices, pace: Pace | None = None
    ) -> None:
        self.session: Final = session
        self.pace, self._frame = pace or Pace(), session.frame()
        self._background, self._notices = background, notices
        self._steering = commands.Steer(0, 0, 0)

    @property
    def frame(self) -> F:
        """The session's latest frame. Drawing reads nothing else."""
        return self._frame

    def refresh(self) -> None:
        self._frame = self.session.frame()

    def advance(self, elapsed: float) -> float:
        """Run the ticks that are due. Return the seconds by which effects should age, which is 0 while paused."""
        ticker = self._background.ticker
        if not (self.pace.is_uncapped and ticker.has_run):
            self.pace.run(self.session.advance, elapsed)
        if self.pace.is_uncapped or not self.pace.is_between_ticks:
            self.refresh()
        if self.pace.is_uncapped:
            ticker.start(self.session)
        return elapsed * (not self.pace.paused or self.pace.stepped)

    def submit(self, command: object, then: Callable[[], object] | None = None, slow: str = "") -> None:
        """Queue a command for when drawing is over. `then` is called if the session accepts it.

        A command that may take long has a `slow` title. It then runs on a thread, while nothing else uses the session.
        """

        def accepted(_: None = None) -> None:
            self.refresh()
            if then:
                then()

        def apply() -> None:
            self.session.submit(command)
            accepted()

        if slow:
            self._background.write(slow, partial(self.session.submit, command), accepted, self.refuse)
        else:
            self._background.later(apply, self.refuse)

    def steer(self, unit: int | None = None) -> None:
        """Submit the driving keys whenever they change."""
        self._submit_steering(commands.Steer(*keys.steering(), unit))

    def release(self) -> None:
        self._submit_steering(commands.Steer(0, 0, 0))

    def _submit_steering(self, steering: commands.Steer) -> None:
        if steering != self._steering:
            self._steering = steering
            self.submit(steering)

    def refuse(self, error: GameError) -> None:
        self._notices.warn(f"Not possible: {error}")
