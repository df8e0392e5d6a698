"""The army builder during a mission: its sources are the player's own earlier squads, and the mix becomes the squad."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from game.files.library import TEAMS
from game.model.team import Team
from game.play.campaign.attempt import Enlist, MissionFrame
from game.play.campaign.progress import CampaignProgress
from game.play.matches.army import mix
from game.ui import icons, widgets
from game.ui.choosers.pickers import Option
from game.ui.runner import SessionRunner
from game.ui.screens.army import ArmyScreen
from game.ui.services import Services


class EnlistmentScreen(ArmyScreen):
    route, is_kept = "enlistment", False

    def __init__(self, services: Services, mission: SessionRunner[MissionFrame], squad: Option[Team]) -> None:
        self._mission, self._squad = mission, squad
        super().__init__(services, mission.frame.mission.level)

    def sources(self) -> list[Option[Team]]:
        squads = CampaignProgress().squads_by_mission()
        veterans = [Option(name, "your squad", partial(_named, path, name)) for name, path in squads.items()]
        return [*veterans, replace(self._squad, label="The squad as it is", origin="your squad")]

    def first_source(self) -> Option[Team]:
        return self.sources()[0]

    def draw_uses(self, enabled: bool) -> None:
        tip = "Make this mix your squad, and go back to the mission."
        if widgets.main_button("Enlist", tip, icons.CHECK, enabled=enabled, height=72):
            self._mission.submit(Enlist(mix(self._squad.label, self.drafts)), self._enlisted, slow="Enlisting")

    def _enlisted(self) -> None:
        self.go_back()
        self.services.notices.tell("The army is your squad now. Take the exam when you like.")


def _named(path: Path, name: str) -> Team:
    return replace(TEAMS.read(path), name=name)
