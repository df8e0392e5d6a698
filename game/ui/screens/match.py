"""The screen for every kind of match. A subclass adds only its side panels, its markings and its controls."""

from pathlib import Path
from typing import Any, ClassVar, final

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.model.outcome import SIDES, Outcome
from game.play.matches.match import MatchFrame
from game.play.session import Session
from game.ui.choosers.match_chooser import MatchChooser
from game.ui.field.view import FieldView, Pointer
from game.ui.pace import Pace
from game.ui.runner import SessionRunner
from game.ui.screens.screen import Screen, columns
from game.ui.widgets import Rect


class MatchScreen[S](Screen):
    title: str
    speeds: ClassVar[dict[str, float]] = {"1x": 1, "2x": 2, "4x": 4}
    panel_widths = 270, 290
    shows_flags = wrecks_stay = True
    chooser: MatchChooser | None = None
    """The choice of teams and field, if the player has one."""

    def begin(
        self, session: Session[Any, MatchFrame[S]], liveries: tuple[Livery, Livery], is_running: bool = False
    ) -> None:
        self.runner = SessionRunner(session, self.background, self.services.notices, Pace(self.speeds))
        self.is_running, self.has_ended = is_running, False
        self.view = FieldView(self.services.window, self.frame.field, liveries, self.wrecks_stay, self.is_cinematic)

    @property
    def frame(self) -> MatchFrame[S]:
        return self.runner.frame

    @property
    def is_cinematic(self) -> bool:
        """Whether the field fills the window, under an overlay, and the director works the camera."""
        return self.is_running

    def enter(self) -> None:
        if self.chooser:
            self.chooser.relist()

    def open_level(self, path: Path) -> None:
        (self.chooser.levels.choose_file if self.chooser else super().open_level)(path)

    def open_team(self, path: Path) -> None:
        (self.chooser.sides[self.dropped_side].choose_file if self.chooser else super().open_team)(path)

    dropped_side = 1
    """The side that a dropped team file joins."""

    @final
    def advance(self, elapsed: float) -> None:
        pace = self.runner.pace
        self.is_moving = self.is_running and not pace.paused and (not self.frame.outcome or self.view.effects.is_active)
        if not self.is_running or self.is_waiting(elapsed):
            return
        before, seconds = self.frame, self.runner.advance(elapsed)
        self.view.update(self.frame.field, seconds * min(self.speeds[pace.speed], 1), self.services.sound)
        self.notice_changes(before)
        if self.frame.outcome and not self.has_ended:
            self.has_ended = True
            self.on_end(self.frame.outcome)

    @final
    def draw(self) -> None:
        pace, room = self.runner.pace, imgui.get_io().display_size
        if self.is_cinematic:
            with self.top_bar(is_over_field=True):
                pass
            field = self.draw_overlay(Rect(0, 0, room.x, room.y))
        else:
            self.draw_top_bar(self.title, pace if self.is_running else None)
            field = self.draw_panels(*columns(*self.panel_widths))
        self.view.update(self.frame.field)
        self.take_input(self.view.interact(field))
        blend = pace.blend if self.is_running and not self.frame.outcome else 1
        self.draw_floor_markings()
        with self.view.drawing(field, blend, trails=self.services.preferences.trails, flags=self.shows_flags):
            self.draw_markings()
        self.draw_banner(field)

    def is_waiting(self, elapsed: float) -> bool:
        """Return whether the start is still being waited for."""
        return False

    def notice_changes(self, before: MatchFrame[S]) -> None: ...

    def on_end(self, outcome: Outcome) -> None:
        self.services.sound.play("success")

    def draw_overlay(self, window: Rect) -> Rect:
        """Return the part of the window that is left for the field."""
        raise NotImplementedError

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        """Return the part of the middle that is left for the field."""
        raise NotImplementedError

    def take_input(self, pointer: Pointer) -> None: ...

    def draw_floor_markings(self) -> None: ...

    def draw_markings(self) -> None: ...

    def draw_banner(self, field: Rect) -> None: ...


def colour_of(outcome: Outcome) -> palette.Colour:
    return palette.TEXT if outcome.winner == "draw" else palette.SIDES[SIDES.index(outcome.winner)]


def points_headline(outcome: Outcome, unit: str = "") -> str:
    high, low = sorted(map(int, outcome.points), reverse=True)
    return "A draw" if outcome.winner == "draw" else f"{outcome.winner.title()} wins, {high}{unit} to {low}"
