"""Watching a mission's exam, and what comes of it."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.campaign import Medal
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.exam_run import ExamScore
from game.play.campaign.progress import CampaignProgress
from game.ui import icons, palette, theme, widgets
from game.ui.campaign.missions import start_mission
from game.ui.campaign.scores import draw_scores
from game.ui.dialogs.background import past_cancelling
from game.ui.dialogs.dialog import Answer, Dialog
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.screens.screen import Screen, columns
from game.ui.screens.territory import TerritoryScreen
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_FAILURES_BEFORE_A_SKIP, _CLOSE = 3, 0.85


class ExamScreen(Screen):
    def __init__(self, app: "App", attempt: MissionAttempt) -> None:
        super().__init__(app)
        self._attempt, self._pace = attempt, Pace()
        self.sitting = start_exam(attempt.mission, attempt.training.team(), secrets.randbelow(100_000))
        self._view, self._pace.speed = FieldView(app.window, self.sitting.world), "4x"
        self._is_over = False

    def advance(self, elapsed: float) -> None:
        if self._is_over:
            self.go_back()
            return
        self.is_moving = not self._pace.paused
        self._pace.run(self.sitting.tick, elapsed)
        if self._view.world is not self.sitting.world:
            self._view = FieldView(self.app.window, self.sitting.world)
        self._view.effects.update(elapsed, self.app.sound)
        if self.sitting.progress >= 1:
            self._is_over = True
            conclude(self.app, self._attempt, self.sitting.scores())

    def draw(self) -> None:
        _, field, right = columns(0, 310)
        with self.top_bar(f"Exam: {widgets.shortened(self._attempt.mission.level.name, px(200))}"):
            self.move_to_bar_end(self._pace.controls_width())
            self._pace.draw_controls()
        with widgets.panel("Marks", right):
            widgets.heading("Exam")
            widgets.fact("Done", f"{self.sitting.progress:.0%}", "Learning is off, and starts are drawn anew.")
            widgets.meter(self.sitting.progress, palette.BLUE)
            widgets.heading("So far")
            draw_scores(self.sitting.scores(), "In this exam, so far.")
        self._view.interact(field)
        self._view.show(field, self._pace.blend, getattr(self._view.world.layout, "goal", None))


class TerritoryExamScreen(TerritoryScreen):
    """Here the player gives the orders."""

    def __init__(self, app: "App", attempt: MissionAttempt) -> None:
        super().__init__(app)
        mission, self._attempt, self._is_over = attempt.mission, attempt, False
        opponent = mission.opponent()
        self._sitting = TerritoryExamRun(mission, attempt.training.team(), opponent, secrets.randbelow(100_000), ())
        self.begin(self._sitting.game)

    def open_level(self, path: object) -> None:
        """The exam's field and teams are fixed."""

    open_team = open_level

    def advance(self, elapsed: float) -> None:
        super().advance(elapsed)
        if self._is_over:
            self.go_back()
        elif self.game.winner:
            self._is_over = True
            conclude(self.app, self._attempt, self._sitting.scores())

    def give_up(self) -> None:
        self.go_back()

    def draw_result(self, rect: Rect) -> None:
        """The verdict says it."""


def conclude(app: "App", attempt: MissionAttempt, scores: list[ExamScore]) -> None:
    medal, mission = attempt.medal_for(scores), attempt.mission
    attempt.last_exam = scores
    attempt.hints_given, attempt.exams_failed = attempt.hints_given + (not medal), attempt.exams_failed + (not medal)
    app.sound.play("success" if medal else "refused")

    def record() -> None:
        progress = CampaignProgress()
        if medal:
            progress.record_pass(mission, medal, attempt.training.team())
            attempt.note_pass()
        app.dialogs.open(Verdict(app, attempt, scores, medal, progress))

    app.dialogs.busy("Marking the exam", record)


class Verdict(Dialog):
    def __init__(
        self,
        app: "App",
        attempt: MissionAttempt,
        scores: list[ExamScore],
        medal: Medal | None,
        progress: CampaignProgress,
    ) -> None:
        self._app, self._attempt, self._scores, self._medal = app, attempt, scores, medal
        missions, mission = progress.missions, attempt.mission
        self._next = missions[missions.index(mission) + 1] if mission in missions[:-1] else None
        self.title = "Not yet" if not medal else "Campaign complete" if mission == missions[-1] else "Mission passed"
        self.dismissal = "Stay here" if medal else "Close"

    def draw(self) -> None:
        attempt, terms = self._attempt, self._attempt.mission.terms
        if self._medal:
            with theme.font(30, display=True):
                widgets.text(f"{icons.MEDAL}  {self._medal.title()}", palette.MEDALS[self._medal])
            if terms.medals.by == "time":
                widgets.text(f"After {widgets.clock(attempt.seconds)} of training.", palette.MUTED)
        draw_scores(self._scores, "In the exam.")
        imgui.dummy((0, px(2)))
        if not self._medal and all(score.nearness > _CLOSE for score in self._scores):
            widgets.text("That was close. A little more training may be all that it takes.", palette.ACCENT)
        for words in [terms.debriefing] if self._medal else terms.hints[: attempt.hints_given]:
            widgets.text(words if self._medal else f"{icons.HINT}  {words}")

    def answers(self) -> Sequence[Answer]:
        if not self._medal:
            again = Answer(
                "Start again",
                "Go back to the squad that entered.",
                lambda: start_mission(self._app, self._attempt.mission, self._attempt),
            )
            skip = Answer("Skip mission", "Go on with this squad, and no medal. You can come back.", self._skip)
            is_spent = self._attempt.is_out_of_time and bool(self._attempt.mission.terms.time_limit)
            can_skip = self._next is not None and (is_spent or self._attempt.exams_failed >= _FAILURES_BEFORE_A_SKIP)
            return [
                again if is_spent else Answer("Train on", "Go back to the mission.", lambda: None),
                *[skip] * can_skip,
            ]
        missions = Answer("All missions", "Go to the list of missions.", self._app.show_missions)
        if not (mission := self._next):
            return [missions]
        return [
            Answer("Next mission", f"On to {mission.level.name}.", lambda: start_mission(self._app, mission)),
            missions,
        ]

    def _skip(self) -> None:
        assert self._next is not None
        past_cancelling()
        CampaignProgress().record_pass(self._attempt.mission, None, self._attempt.training.team())
        self._attempt.note_pass()
        start_mission(self._app, self._next)
