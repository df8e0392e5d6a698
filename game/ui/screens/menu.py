"""The main menu, beside a team that really is learning from scratch."""

import secrets
from time import monotonic
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.library import LEVELS
from game.model.team import Team
from game.play.campaign.attempt import MissionAttempt
from game.play.training.workspace import Workspace
from game.ui import icons, palette, theme, widgets
from game.ui.dialogs.info import SettingsDialog
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.screens.loading import draw_logo
from game.ui.screens.screen import Screen
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_SHOWCASE_RESTS_AFTER_SECONDS = 20


class MenuScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        seed = secrets.randbelow(10_000)
        level = LEVELS.stock("around-the-wall")
        self._showcase = Workspace(level, Team.raw("Showcase", seed), seed)
        self._view, self._pace = FieldView(app.window, self._showcase.training.world), Pace()
        self._pace.speed = "4x"
        workspace = app.keeper.workspace
        self._waiting = (
            workspace
            and f"{workspace.training.name}, {widgets.clock(workspace.training.team().seconds_trained)} trained"
        )
        if isinstance(workspace, MissionAttempt):
            self._waiting = None if workspace.is_passed else f"Mission: {workspace.mission.level.name}"

    def advance(self, elapsed: float) -> None:
        self.is_moving = monotonic() - self.app.window.last_input < _SHOWCASE_RESTS_AFTER_SECONDS
        if self.is_moving:
            self._pace.run(self._showcase.tick, elapsed)
            self._view.effects.update(elapsed, None)

    def draw(self) -> None:
        room = imgui.get_io().display_size
        side = max(px(510), room.x - room.y * 1.1)
        field = Rect(side, 0, max(room.x - side, 1), room.y)
        tints = overlays.tints(self._showcase, "species", self._showcase.training.drill)
        self._view.show(field, self._pace.blend, self._showcase.level.goal, tints)
        with widgets.card("Caption", field.x + field.width / 2, field.bottom - px(28), (0.5, 1), clickable=False):
            training = self._showcase.training
            words = f"Learning live: {training.goal_share:.0%} reach the flag after {widgets.clock(training.seconds)}"
            widgets.text(words, palette.MUTED, wrap=-1)
        height = px(572 if self._waiting else 508)
        with widgets.panel(
            "Menu", Rect((side - px(440)) // 2, (room.y - height) // 2, px(440), height + px(30)), scrolls=False
        ):
            draw_logo()
            widgets.text("Reward what you like. Evolution does the rest.", palette.MUTED)
            imgui.dummy((0, px(14)))
            self._draw_entries()

    def _draw_entries(self) -> None:
        app = self.app
        if self._waiting and self._entry(
            "Continue", icons.PLAY, self._waiting, "Pick up the training that you left.", lit=True
        ):
            app.show_training()
        tip = "Learn the game mission by mission, with one squad."
        if self._entry(
            "Campaign", icons.MEDAL, "Missions that teach the game. Start here.", tip, lit=not self._waiting
        ):
            app.show_missions()
        half = widgets.share_of_row(2)
        modes = (
            ("Train", icons.TRAIN, "Teach a squad a skill", "Choose a level and a team to train.", app.show_setup),
            ("Spar", icons.SPAR, "Evolve by fighting", "Let a team evolve through whole battles.", app.show_sparring),
            (
                "Battle",
                icons.BATTLE,
                "Fifty against fifty",
                "Let two teams fight it out, or watch a replay.",
                app.show_battle,
            ),
            (
                "Territory",
                icons.TERRITORY,
                "Command platoons",
                "Take and hold zones with trained robots.",
                app.show_territory,
            ),
            ("Army", icons.ARMY, "Mix your teams", "Build a team from the brains of several.", app.show_army),
            ("Tournament", icons.TOURNAMENT, "All against all", "Rank a folder of teams.", app.show_tournament),
            ("Race", icons.RACE, "Drive, or watch", "Race a team yourself, or let two teams race.", app.show_race),
            ("Teams", icons.SQUAD, "Your library", "Look through, rename, copy and share your teams.", app.show_teams),
        )
        for index, (name, icon, detail, tip, show) in enumerate(modes):
            if index % 2:
                imgui.same_line()
            if self._entry(name, icon, detail, tip, width=half):
                show()
        imgui.dummy((0, px(6)))
        width = widgets.share_of_row(3)
        if widgets.button(
            "Field guide", "How it all works, shown on your own team.", icons.GUIDE, width=width, height=px(38)
        ):
            app.show_guide()
        imgui.same_line()
        if widgets.button(
            "Settings", "Volume, UI scale, full screen and keys.", icons.SETTINGS, width=width, height=px(38)
        ):
            app.dialogs.open(SettingsDialog(app.preferences, app.sound, app.dialogs))
        imgui.same_line()
        if widgets.button(
            "Quit", "Close the game. Training in progress is kept.", icons.QUIT, width=width, height=px(38)
        ):
            app.quit()

    def _entry(self, name: str, icon: str, detail: str, tip: str, lit: bool = False, width: float = 0) -> bool:
        clicked = widgets.button(
            name, tip, label="", lit=lit, width=width or imgui.get_content_region_avail().x, height=px(58)
        )
        rect, ink = widgets.last_rect(), palette.ON_ACCENT if lit else palette.TEXT
        with theme.font(22, display=True):
            widgets.write(
                rect.x + px(30), rect.y + px(18), icon, palette.ON_ACCENT if lit else palette.ACCENT, align=0.5
            )
            widgets.write(rect.x + px(58), rect.y + px(8), name, ink)
        with theme.font(theme.SMALL):
            detail = widgets.shortened(detail, rect.width - px(64))
            widgets.write(rect.x + px(58), rect.y + px(34), detail, ink if lit else palette.MUTED)
        return clicked
