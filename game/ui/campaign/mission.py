"""The workbench during a mission."""

from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.errors import FileError
from game.play import commands
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.exam_run import ExamScore
from game.ui import icons, palette, widgets
from game.ui.campaign.missions import start_mission
from game.ui.campaign.scores import draw_medal_terms, draw_scores
from game.ui.campaign.tutorial import Tutorial
from game.ui.dialogs.dialog import Answer, Question
from game.ui.pace import SPEEDS
from game.ui.screens.screen import columns
from game.ui.screens.training import PANEL_WIDTHS, TrainingScreen
from game.ui.theme import px

if TYPE_CHECKING:
    from game.ui.app import App

_SECONDS_A_HINT, _REAL_SECONDS_A_HINT = 120, 45
_SECONDS_TO_BE_SURE = 15


class MissionScreen(TrainingScreen):
    workspace: MissionAttempt
    first_tab, leads_back_to = "Mission", "Missions"
    speeds = {name: speed for name, speed in SPEEDS.items() if name != "Max"}  # noqa: RUF012
    """Flat out, a medal's time is gone in a blink."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.tutorial = Tutorial(self.workspace, self.editor, self.pace)
        self._scores: list[ExamScore] = self.workspace.live_scores()
        self._idle_for = self._since_marking = 0.0
        self._was_told, self._green_since = False, self.workspace.seconds
        app.notices.current = None

    def go_back(self) -> None:
        self.app.show_missions()

    def open_level(self, path: Path) -> None:
        raise FileError(path, "cannot be loaded during a mission")

    def advance(self, elapsed: float) -> None:
        super().advance(elapsed)
        attempt, was_ready = self.workspace, self._is_ready
        self._since_marking += elapsed
        if self._since_marking > 0.15:
            self._scores, self._since_marking = attempt.live_scores(), 0
        if not self._is_ready:
            self._green_since = attempt.seconds
        elif not self._was_told and attempt.seconds - self._green_since > _SECONDS_TO_BE_SURE:
            self._was_told = True
            self.app.sound.play("success")
            if SPEEDS[self.pace.speed] > 4:  # or the clock runs past a medal before the player can act
                self.pace.speed = "2x"
                self.app.notices.tell("They look ready for the exam, so time has slowed down.")
        self._idle_for += elapsed * (not attempt.training.evolving and not self.tutorial.prompt)
        earned = int(attempt.seconds // _SECONDS_A_HINT + self._idle_for // _REAL_SECONDS_A_HINT)
        attempt.hints_given = max(attempt.hints_given, earned * (not was_ready))

    def draw(self) -> None:
        super().draw()
        if not self.app.dialogs.stack:
            self.tutorial.draw(columns(*PANEL_WIDTHS).middle)

    def announce_goal(self) -> None:
        """The mission's own bars do that."""

    def tabs(self) -> dict[str, str]:
        mission = {"Mission": "What the exam asks, how near you are, and hints."}
        own = {name: tip for name, tip in super().tabs().items() if name != "Teach" or self.workspace.allows("teach")}
        return mission | own

    def draw_tab(self, name: str) -> None:
        if name == "Mission":
            self._draw_mission()
        else:
            super().draw_tab(name)

    def advice(self) -> list[tuple[str, str, palette.Colour]]:
        attempt = self.workspace
        if self.tutorial.prompt:
            is_halted = attempt.seconds > 0 and not attempt.level.all_sliders()
            return super().advice()[:1] if is_halted else super().advice()[-1:] * self.pace.paused
        if attempt.is_out_of_time and attempt.mission.terms.time_limit:
            return [(icons.HINT, "Training time is up. Take the exam, or start again.", palette.ACCENT)]
        if self._is_stuck:
            words = "Stuck? A squad that has grown alike may never hit on a new skill. Try Fresh blood."
            return [(icons.HINT, words, palette.ACCENT), *super().advice()]
        return super().advice() if attempt.mission.terms.sliders else []

    @property
    def _is_ready(self) -> bool:
        return self.workspace.looks_ready(self._scores)

    @property
    def _is_stuck(self) -> bool:
        attempt = self.workspace
        is_slow = attempt.seconds - attempt.fresh_at > max(attempt.mission.terms.medals.gold, _SECONDS_A_HINT) * 1.5
        return is_slow and attempt.allows("fresh_blood") and not self._is_ready

    def draw_top_bar(self) -> None:
        attempt = self.workspace
        imgui.same_line(spacing=px(14))
        imgui.align_text_to_frame_padding()
        room = imgui.get_io().display_size.x - self.pace.controls_width() - px(640)
        widgets.text(widgets.shortened(attempt.mission.level.name, max(room, px(60))), wrap=-1)
        imgui.same_line(spacing=px(14))
        tip = "Test the squad on the mission's own field, with learning off. You can do so as often as you like."
        if widgets.button("Take the exam", tip, icons.TEACH, lit=self._is_ready):
            self.app.show_exam(attempt)
        imgui.same_line()
        if widgets.button(
            "Start again", "Go back to the squad that entered this mission, with the clock at 0.", icons.UNDO
        ):
            words = "The squad goes back to how it entered this mission, and this attempt is thrown away."
            again = Answer(
                "Yes, again", "Start the mission again.", lambda: start_mission(self.app, attempt.mission, attempt)
            )
            self.app.dialogs.open(Question("Start again?", words, again))
        imgui.same_line()
        if widgets.icon_button("Save team", "Keep a copy of the squad in your library.", icons.SAVE):
            self.app.keeper.save_team(attempt)
        imgui.same_line()
        if widgets.icon_button("Field guide", "How it all works, shown on your own squad.", icons.GUIDE):
            self.app.show_guide()
        self.draw_clock(attempt.seconds)

    def _draw_mission(self) -> None:
        attempt, terms = self.workspace, self.workspace.mission.terms
        widgets.text(terms.briefing)
        widgets.heading("The exam")
        draw_scores(self._scores, "As the latest lives in training go, or else as the last exam went.")
        if not attempt.last_exam and (terms.exam.opponent or terms.exam.also):
            widgets.note("Training cannot show all of this. Take the exam whenever you like: it costs no time.")
        if not attempt.is_on_the_exams_field:
            widgets.note("You have changed the field. The exam uses the original one.", palette.ACCENT)
            if widgets.button(
                "Reset the field", "Put every piece back as the exam has it.", icons.UNDO, width=widgets.FILL
            ):
                self.editor.selected = None
                self.editor.edit(commands.ResetField(attempt.mission.level))
        tip = "Mix a squad from those that came out of your missions."
        if attempt.allows("army") and widgets.button("Build an army", tip, icons.ARMY, lit=True, width=widgets.FILL):
            self.app.show_enlistment(attempt)
        if terms.time_limit:
            left = widgets.clock(max(terms.time_limit - attempt.seconds, 0))
            widgets.fact("Training time left", left, "After that, no more brains are born.", palette.ACCENT)
        draw_medal_terms(attempt.mission, attempt.seconds)
        if terms.hints:
            widgets.heading("Hints")
        for number, hint in enumerate(terms.hints[: attempt.hints_given], 1):
            widgets.text(hint, palette.ACCENT_BRIGHT)
            widgets.on_screen[f"Hint {number}"] = widgets.last_rect()
        if attempt.hints_given < len(terms.hints) and widgets.button("Give me a hint", "It costs nothing.", icons.HINT):
            attempt.hints_given += 1
