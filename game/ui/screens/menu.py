"""The main menu, beside a team that really is learning from scratch."""

import secrets
from time import monotonic
from typing import Any

from imgui_bundle import imgui

from game.files.library import LEVELS
from game.model.team import Team
from game.play.training.workspace import Workspace
from game.ui import widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.runner import SessionRunner
from game.ui.screens.menu_panel import MenuPanel, menu_width
from game.ui.screens.screen import Screen
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_SHOWCASE_RESTS_AFTER_SECONDS = 20


class MenuScreen(Screen):
    route = "menu"

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        seed = secrets.randbelow(10_000)
        return {"showcase": Workspace(LEVELS.stock("around-the-wall"), Team.random("Showcase", seed), seed)}

    def __init__(self, services: Services, showcase: Workspace) -> None:
        super().__init__(services)
        self._showcase = SessionRunner(showcase, self.background, services.notices)
        self._view, self._showcase.pace.speed = (
            FieldView(services.window, self._showcase.frame.field, is_directed=True),
            "4x",
        )
        self._panel = MenuPanel(services)

    def advance(self, elapsed: float) -> None:
        self.is_moving = monotonic() - self.services.window.last_input < _SHOWCASE_RESTS_AFTER_SECONDS
        if self.is_moving:
            self._showcase.advance(elapsed)
            self._view.update(self._showcase.frame.field, elapsed)

    def draw(self) -> None:
        room, frame = imgui.get_io().display_size, self._showcase.frame
        side = menu_width()
        field = Rect(side, 0, max(room.x - side, 1), room.y)
        tints = overlays.tints(frame, "species", frame.field)
        self._view.show(field, self._showcase.pace.blend, frame.task.goal, tints)
        with widgets.card("Caption", field.centre_x, field.bottom - px(28), (0.5, 1), clickable=False, within=field):
            text = f"Learning live: {frame.goal_shares[0]:.0%} reach the flag after {widgets.clock(frame.seconds)}"
            widgets.muted(text, wrap=-1)
        self._panel.draw(side)
