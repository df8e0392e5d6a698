"""The list of missions, with the chosen one's field and briefing."""

from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.errors import FileError
from game.files.mission import read_mission
from game.model.insignia import Insignia
from game.model.mission import Mission
from game.play import commands
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.exam_run import blank_scores
from game.play.campaign.progress import SQUAD_NAME, CampaignProgress, latest_squad, own_missions
from game.play.saving import Work
from game.play.training.exam import preview
from game.ui import icons, widgets
from game.ui.choosers.seed_box import random_seed
from game.ui.dialogs.insignia import InsigniaDialog
from game.ui.field.view import FieldView
from game.ui.screens.campaign.scores import draw_medal_terms
from game.ui.screens.screen import Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets.insignia import random_insignia


def start_mission(services: Services, mission: Mission, again: bool = False) -> None:
    """Start an attempt. With `again`, the present attempt is discarded, except for the player's recording."""
    work, seed = services.saves.work, random_seed()
    recording = work.workspace.training.recording if again and work else ()

    def make() -> Work:
        attempt = MissionAttempt.start(mission, CampaignProgress().squad_for(mission, seed), seed)
        attempt.submit(commands.SetRecording(recording))
        return Work(attempt.workspace, attempt)

    services.save_dialogs.start("Starting the mission", make, services.continue_training, asking=not again)


class MissionsScreen(Screen):
    route = "missions"

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        return {"progress": CampaignProgress(), "own": own_missions()}

    def __init__(self, services: Services, progress: CampaignProgress, own: list[Mission | FileError]) -> None:
        super().__init__(services)
        self._progress, self._own, self._frames = progress, own, 0
        attempt = services.saves.work.attempt if services.saves.work else None
        self._under_way = attempt.mission if attempt and not attempt.is_passed else None
        self._choose(self._under_way or progress.next_mission() or progress.missions[-1])

    def open_level(self, path: Path) -> None:
        self.background.read("Opening the mission", partial(read_mission, path), self._choose)

    def draw(self) -> None:
        left, middle, right = columns(290, 320)
        with self.top_bar("Campaign"):
            self.move_to_bar_end(px(130))
            if widgets.button("Field guide", "How it all works, shown on your own squad.", icons.GUIDE, width=px(130)):
                self.services.open_guide()
        self._view.show(middle, goal=self.chosen.level.first_task.goal)
        with widgets.panel("Missions", left, scrolls=False), widgets.scrolling("List"):
            self._draw_list()
        with widgets.panel("Briefing", right, scrolls=False):
            self._draw_briefing()
        self._frames += 1

    def _choose(self, mission: Mission) -> None:
        self.chosen, self._view = mission, FieldView(self.services.window, preview(mission.level.first_task, 50))

    def _draw_list(self) -> None:
        progress, chapter = self._progress, None
        for number, mission in enumerate((*progress.missions, *self._own), 1):
            if (own := mission.terms.chapter if isinstance(mission, Mission) else "Your missions") != chapter:
                widgets.heading(widgets.shortened(chapter := own, px(200)))
            if isinstance(mission, FileError):
                if widgets.row(f"Unreadable {number}", "Click to see why.", False, "", icons.WARNING, "Unreadable"):
                    self.services.dialogs.inform("That mission cannot be read", str(mission))
                continue
            medal, is_open = progress.medal_of(mission), progress.is_open(mission)
            tip = "Not passed yet." if is_open else "Pass the one before it first."
            icon, colour = icons.PLAY if is_open else icons.LOCK, palette.MUTED
            if medal:
                tip, icon, colour = f"Passed with {medal}.", icons.MEDAL, palette.MEDALS[medal]
            detail = medal or "skipped" * progress.is_done(mission)
            with widgets.numbered(number):
                clicked = widgets.row(mission.level.name, tip, mission == self.chosen, detail, icon, icon_colour=colour)
            if mission == self.chosen and self._frames < 2:
                imgui.set_scroll_here_y()
            if clicked:
                self.background.later(partial(self._choose, mission))

    def _draw_briefing(self) -> None:
        mission, progress = self.chosen, self._progress
        is_under_way = self._under_way is not None and self._under_way.key == mission.key
        with widgets.scrolling("Words", -px(54)):
            widgets.title(mission.level.name)
            widgets.text(mission.terms.briefing)
            widgets.heading("The exam")
            for score in blank_scores(mission):
                widgets.muted(f"{score.title}: {score.requirement}")
            if limit := mission.terms.time_limit:
                widgets.muted(f"Training stops after {widgets.clock(limit)}.")
            widgets.heading("Medals")
            draw_medal_terms(mission)
            if progress.medal_of(mission):
                widgets.note("You play it again with the squad that first entered it. Your best medal stays.")
        is_open = progress.is_open(mission)
        name = "Carry on" if is_under_way else "Play again" if progress.medal_of(mission) else "Start mission"
        tip = "Take your squad to this mission." if is_open else "Pass the mission before it first."
        if widgets.main_button(name, tip, icons.PLAY if is_open else icons.LOCK, accent=is_open, enabled=is_open):
            if is_under_way:
                self.services.continue_training()
            elif latest_squad():
                start_mission(self.services, mission)
            else:
                found = partial(self._found_squad, mission)
                self.services.dialogs.open(
                    InsigniaDialog("Name your squad", "Move out", random_insignia(), found, SQUAD_NAME)
                )

    def _found_squad(self, mission: Mission, insignia: Insignia, name: str) -> None:
        found = partial(self._progress.found_squad, name, insignia, random_seed())
        self.background.write("Founding the squad", found, lambda _: start_mission(self.services, mission))
