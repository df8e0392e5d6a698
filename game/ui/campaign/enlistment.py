"""The army builder during a mission: its sources are the player's own earlier squads, and the mix becomes the squad."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.library import TEAMS
from game.model.team import Team
from game.play.campaign.attempt import MissionAttempt
from game.play.campaign.progress import CampaignProgress
from game.play.matches.army import mix
from game.ui import icons, widgets
from game.ui.choosers.pickers import Entry
from game.ui.screens.army import ArmyScreen
from game.ui.theme import px

if TYPE_CHECKING:
    from game.ui.app import App


class EnlistmentScreen(ArmyScreen):
    def __init__(self, app: "App", attempt: MissionAttempt) -> None:
        self._attempt = attempt
        super().__init__(app)
        self.take_level(attempt.mission.level)

    def sources(self) -> list[Entry[Team]]:
        veterans = [
            Entry(name, "your squad", partial(_named, path, name))
            for name, path in CampaignProgress().squads_by_mission().items()
        ]
        return [*veterans, Entry("The squad as it is", "your squad", self._attempt.training.team)]

    def first_source(self) -> Entry[Team]:
        return self.sources()[0]

    def draw_uses(self, enabled: bool) -> None:
        tip = "Make this mix your squad, and go back to the mission."
        if widgets.button("Enlist", tip, icons.CHECK, lit=True, enabled=enabled, width=widgets.FILL, height=px(72)):
            self.app.dialogs.busy("Enlisting", self._enlist)

    def _enlist(self) -> None:
        self._attempt.enlist(mix(self._attempt.training.name, self.drafts))
        self.go_back()
        self.app.notices.tell("The army is your squad now. Take the exam when you like.")


def _named(path: Path, name: str) -> Team:
    return replace(TEAMS.read(path), name=name)
