"""The training screen during a mission."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from game.art import palette
from game.errors import FileError
from game.play import commands
from game.play.campaign.attempt import MissionFrame
from game.play.training.workspace import WorkspaceFrame
from game.ui import icons, widgets
from game.ui.dialogs.dialog import Answer
from game.ui.pace import SPEEDS
from game.ui.screens.campaign.missions import start_mission
from game.ui.screens.campaign.scores import draw_medal_terms, draw_scores
from game.ui.screens.campaign.tutorial import Tutorial
from game.ui.screens.screen import columns
from game.ui.screens.training import PANEL_WIDTHS, TrainingScreen
from game.ui.services import Services
from game.ui.theme import px

_SECONDS_PER_HINT, _REAL_SECONDS_PER_HINT = 120, 45
_READY_AFTER_SECONDS = 15


class MissionScreen(TrainingScreen[MissionFrame]):
    route, first_tab, leads_back_to = "mission", "Mission", "Missions"
    speeds = {name: speed for name, speed in SPEEDS.items() if name != "Max"}  # noqa: RUF012
    """Max is left out, because the time for a medal would pass before the player could react."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.tutorial = Tutorial(self.runner, self.editor)
        self._idle_for, self._was_told, self._ready_since = 0.0, False, self.frame.clock
        services.notices.current = None

    def go_back(self) -> None:
        self.services.go("missions")

    def open_level(self, path: Path) -> None:
        raise FileError(path, "cannot be loaded during a mission")

    def advance(self, elapsed: float) -> None:
        super().advance(elapsed)
        frame = self.frame
        self._idle_for += elapsed * (not frame.is_learning and not self.tutorial.prompt)
        earned = int(frame.clock // _SECONDS_PER_HINT + self._idle_for // _REAL_SECONDS_PER_HINT)
        if earned > frame.hints_given and not frame.looks_ready:
            self.runner.submit("next hint")

    def announce_progress(self, before: WorkspaceFrame) -> None:
        if not self.frame.looks_ready:
            self._ready_since = self.frame.clock
        elif not self._was_told and self.frame.clock - self._ready_since > _READY_AFTER_SECONDS:
            self._was_told = True
            self.services.sound.play("success")
            if SPEEDS[self.pace.speed] > 4:  # or the clock runs past a medal before the player can act
                self.pace.speed = "2x"
                self.services.notices.tell("They look ready for the exam, so time has slowed down.")

    def draw(self) -> None:
        if self.tutorial.prompt:  # it points at their controls
            self.folding.is_open = [True, True]
        super().draw()
        if not self.services.dialogs.stack:
            self.tutorial.draw(columns(*PANEL_WIDTHS).middle)

    def tabs(self) -> dict[str, str]:
        mission = {"Mission": "What the exam asks, how near you are, and hints."}
        own = {name: tip for name, tip in super().tabs().items() if name != "Teach" or self.frame.allows("teach")}
        return mission | own

    def draw_tab(self, name: str) -> None:
        if name == "Mission":
            self._draw_mission()
        else:
            super().draw_tab(name)

    def advice(self) -> list[tuple[str, str, palette.Colour]]:
        frame = self.frame
        if self.tutorial.prompt:
            is_halted = frame.clock > 0 and not frame.level.all_sliders()
            return super().advice()[:1] if is_halted else super().advice()[-1:] * self.pace.paused
        if frame.is_out_of_time and frame.mission.terms.time_limit:
            return [(icons.HINT, "Training time is up. Take the exam, or start again.", palette.ACCENT)]
        if self._is_stuck:
            text = "Stuck? A squad that has grown alike may never hit on a new skill. Try Fresh blood."
            return [(icons.HINT, text, palette.ACCENT), *super().advice()]
        return super().advice() if frame.mission.terms.sliders else []

    @property
    def _is_stuck(self) -> bool:
        frame = self.frame
        is_slow = frame.clock - frame.fresh_at > max(frame.mission.terms.medals.gold, _SECONDS_PER_HINT) * 1.5
        return is_slow and frame.allows("fresh_blood") and not self.frame.looks_ready

    def draw_bar_controls(self) -> None:
        frame = self.frame
        imgui.same_line(spacing=px(14))
        imgui.align_text_to_frame_padding()
        room = imgui.get_io().display_size.x - self.pace.controls_width() - px(640)
        widgets.text(widgets.shortened(frame.mission.level.name, max(room, px(60))), wrap=-1)
        imgui.same_line(spacing=px(14))
        tip = "Test the squad on the mission's own field, with learning off. You can do so as often as you like."
        if widgets.button("Take the exam", tip, icons.TEACH, accent=self.frame.looks_ready):
            self._take_exam()
        imgui.same_line()
        tip = "Go back to the squad that entered this mission, with the clock at 0."
        if widgets.button("Start again", tip, icons.UNDO):
            text = "The squad goes back to how it entered this mission, and this attempt is thrown away."
            restart = partial(start_mission, self.services, frame.mission, again=True)
            again = Answer("Yes, again", "Start the mission again.", restart)
            self.services.dialogs.ask("Start again?", text, again)
        imgui.same_line()
        if widgets.icon_button("Save team", "Keep a copy of the squad in your library.", icons.SAVE):
            self.services.save_dialogs.save_team()
        imgui.same_line()
        if widgets.icon_button("Field guide", "How it all works, shown on your own squad.", icons.GUIDE):
            self.services.open_guide()
        self.draw_clock(frame.clock)

    def _take_exam(self) -> None:
        mission, squad = self.frame.mission, self._team_option().load()
        route = "territory exam" if mission.terms.exam.territory else "exam"
        self.services.go(route, "Mission", mission=mission, squad=squad)

    def _draw_mission(self) -> None:
        frame, terms = self.frame, self.frame.mission.terms
        widgets.text(terms.briefing)
        widgets.heading("The exam")
        draw_scores(self.frame.scores, "As the latest lives in training go, or else as the last exam went.")
        if not frame.has_taken_exam and (terms.exam.opponent or terms.exam.also):
            widgets.note("Training cannot show all of this. Take the exam whenever you like: it costs no time.")
        if not frame.is_on_the_exams_field:
            widgets.note("You have changed the field. The exam uses the original one.", palette.ACCENT)
            if widgets.wide_button("Reset the field", "Put every piece back as the exam has it.", icons.UNDO):
                self.editor.selected = None
                self.runner.submit(commands.ResetField(frame.mission.level))
        tip = "Mix a squad from those that came out of your missions."
        if frame.allows("army") and widgets.wide_button("Build an army", tip, icons.ARMY, accent=True):
            self.services.go("enlistment", back="Mission", mission=self.runner, squad=self._team_option())
        if terms.time_limit:
            left = widgets.clock(max(terms.time_limit - frame.clock, 0))
            widgets.fact("Training time left", left, "After that, no more brains are born.", palette.ACCENT)
        draw_medal_terms(frame.mission, frame.clock)
        if terms.hints:
            widgets.heading("Hints")
        for number, hint in enumerate(terms.hints[: frame.hints_given], 1):
            widgets.text(hint, palette.ACCENT_BRIGHT)
            widgets.on_screen[f"Hint {number}"] = widgets.last_rect()
        if frame.hints_given < len(terms.hints) and widgets.button("Give me a hint", "It costs nothing.", icons.HINT):
            self.runner.submit("next hint")
