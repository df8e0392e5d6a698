"""Watching a mission's exam, and what comes of it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import liveries_of
from game.files.campaign import Medal
from game.model.outcome import Outcome
from game.play.campaign.attempt import MissionAttempt, RecordExam
from game.play.campaign.exam_run import ExamRun, ExamScore, territory_exam, territory_scores
from game.play.campaign.progress import CampaignProgress, shipped_missions
from game.ui import icons, theme, widgets
from game.ui.choosers.seed_box import random_seed
from game.ui.dialogs.background import ignore
from game.ui.dialogs.dialog import Answer, Dialog
from game.ui.field.view import FieldView
from game.ui.runner import SessionRunner
from game.ui.screens.campaign.missions import start_mission
from game.ui.screens.campaign.scores import draw_scores
from game.ui.screens.screen import Screen, columns
from game.ui.screens.territory import TerritoryScreen
from game.ui.services import Services
from game.ui.theme import px

_FAILURES_BEFORE_A_SKIP, _CLOSE = 3, 0.85


class ExamScreen(Screen):
    route = "exam"

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        return {"exam": ExamRun(arguments["mission"], arguments["squad"], random_seed())}

    def __init__(self, services: Services, exam: ExamRun) -> None:
        super().__init__(services)
        self._name, self.runner = (
            _attempt(services).mission.level.name,
            SessionRunner(exam, self.background, services.notices),
        )
        liveries, self.runner.pace.speed = liveries_of(_attempt(services).training.insignia), "4x"
        self._view = FieldView(services.window, self.runner.frame.field, liveries, is_directed=True)

    def advance(self, elapsed: float) -> None:
        if self.runner.frame.progress >= 1:
            self.go_back()
            return
        self.is_moving, seconds = not self.runner.pace.paused, self.runner.advance(elapsed)
        self._view.update(self.runner.frame.field, seconds, self.services.sound)
        if self.runner.frame.progress >= 1:
            _conclude(self.services, self.runner.frame.scores)

    def draw(self) -> None:
        (_, field, right), frame = columns(0, 310), self.runner.frame
        self.draw_top_bar(f"Exam: {widgets.shortened(self._name, px(200))}", self.runner.pace)
        with widgets.panel("Scores", right):
            widgets.heading("Exam")
            widgets.fact("Done", f"{frame.progress:.0%}", "Learning is off, and starts are drawn anew.")
            widgets.meter(frame.progress, palette.BLUE)
            widgets.heading("So far")
            draw_scores(frame.scores, "In this exam, so far.")
            if any(score.value is None for score in frame.scores):
                widgets.note("A robot is counted when its life ends.")
        self._view.interact(field)
        self._view.show(field, self.runner.pace.blend, getattr(frame.field.layout, "goal", None))


class TerritoryExamScreen(TerritoryScreen):
    """The screen of a territory exam, in which the player gives the orders."""

    route, is_kept = "territory exam", False

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        return {"game": territory_exam(arguments["mission"], arguments["squad"], random_seed())}

    def open_level(self, path: Path) -> None:
        """Ignore the file, because the exam's field and teams are fixed."""

    open_team = open_level

    def is_waiting(self, elapsed: float) -> bool:
        if self.has_ended:
            self.go_back()
        return self.has_ended

    def on_end(self, outcome: Outcome) -> None:
        _conclude(self.services, territory_scores(_attempt(self.services).mission, outcome))

    def give_up(self) -> None:
        self.go_back()


def _attempt(services: Services) -> MissionAttempt:
    assert services.saves.work is not None and services.saves.work.attempt is not None
    return services.saves.work.attempt


def _conclude(services: Services, scores: list[ExamScore]) -> None:
    attempt = _attempt(services)
    attempt.submit(RecordExam(scores))
    medal = attempt.medal_for(scores)
    services.sound.play("success" if medal else "refused")
    show = partial(services.dialogs.open, ExamResultDialog(services, scores, medal))
    if medal:
        _record_pass(services, attempt, medal, show)
    else:
        show()


def _record_pass(services: Services, attempt: MissionAttempt, medal: Medal | None, then: Callable[[], object]) -> None:
    mission, squad = attempt.mission, attempt.training.team()

    def recorded(_: None) -> None:
        attempt.submit("mark passed")
        then()

    services.background.write(
        "Marking the exam", lambda: CampaignProgress().record_pass(mission, medal, squad), recorded
    )


class ExamResultDialog(Dialog):
    def __init__(self, services: Services, scores: list[ExamScore], medal: Medal | None) -> None:
        attempt = _attempt(services)
        self._services, self._attempt, self._scores, self._medal = services, attempt, scores, medal
        missions, mission = shipped_missions(), attempt.mission
        self._next = missions[missions.index(mission) + 1] if mission in missions[:-1] else None
        self.title = "Not yet" if not medal else "Campaign complete" if mission == missions[-1] else "Mission passed"
        self.close_label = "Stay here" if medal else "Close"

    def draw(self) -> None:
        attempt, terms = self._attempt, self._attempt.mission.terms
        if self._medal:
            with theme.font(30, display=True):
                widgets.text(f"{icons.MEDAL}  {self._medal.title()}", palette.MEDALS[self._medal])
            if terms.medals.by == "time":
                widgets.muted(f"After {widgets.clock(attempt.seconds)} of training.")
        draw_scores(self._scores, "In the exam.")
        imgui.dummy((0, px(2)))
        if not self._medal and all(score.nearness > _CLOSE for score in self._scores):
            widgets.text("That was close. A little more training may be all that it takes.", palette.ACCENT)
        for text in [terms.debriefing] if self._medal else terms.hints[: attempt.hints_given]:
            widgets.text(text if self._medal else f"{icons.HINT}  {text}")

    def answers(self) -> Sequence[Answer]:
        if not self._medal:
            restart = partial(start_mission, self._services, self._attempt.mission, again=True)
            again = Answer("Start again", "Go back to the squad that entered.", restart)
            skip = Answer("Skip mission", "Go on with this squad, and no medal. You can come back.", self._skip)
            is_spent = self._attempt.is_out_of_time and bool(self._attempt.mission.terms.time_limit)
            can_skip = self._next is not None and (is_spent or self._attempt.exams_failed >= _FAILURES_BEFORE_A_SKIP)
            return [again if is_spent else Answer("Train on", "Go back to the mission.", ignore), *[skip] * can_skip]
        missions = Answer("All missions", "Go to the list of missions.", partial(self._services.go, "missions"))
        if not (mission := self._next):
            return [missions]
        start = partial(start_mission, self._services, mission)
        return [Answer("Next mission", f"On to {mission.level.name}.", start), missions]

    def _skip(self) -> None:
        assert self._next is not None
        _record_pass(self._services, self._attempt, None, partial(start_mission, self._services, self._next))
