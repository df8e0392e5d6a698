"""What every screen is given. A screen knows neither the app nor any other screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from game.files.preferences import Preferences
from game.play.saving import SaveManager
from game.ui.dialogs.background import BackgroundTasks
from game.ui.dialogs.dialog import Dialogs
from game.ui.dialogs.info import SettingsDialog
from game.ui.dialogs.notices import Notices
from game.ui.save_dialogs import SaveDialogs
from game.ui.sound import Sound
from game.ui.warm_up import WarmUp
from game.ui.window import GameWindow


class Go(Protocol):
    def __call__(self, route: str, back: str = "", **arguments: Any) -> None:
        """Open a screen. With `back`, it has a button of that name that leads to the present one."""


@dataclass(frozen=True)
class Services:
    window: GameWindow
    preferences: Preferences
    sound: Sound
    dialogs: Dialogs
    background: BackgroundTasks
    notices: Notices
    saves: SaveManager
    save_dialogs: SaveDialogs
    warm_up: WarmUp
    go: Go
    go_back: Callable[[], None]
    quit: Callable[[], None]

    def open_guide(self) -> None:
        """Open the field guide. Its pictures show a copy of the team in training, if there is one."""
        training = self.saves.work and self.saves.work.workspace.training
        self.go("guide", "Back", team=training and training.team(), task=training and training.task)

    def open_settings(self) -> None:
        self.dialogs.open(SettingsDialog(self.preferences, self.sound, self.dialogs))

    def continue_training(self) -> None:
        assert self.saves.work is not None
        self.go("mission" if self.saves.work.attempt else "training")
