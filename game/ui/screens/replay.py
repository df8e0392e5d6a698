"""Watching a saved battle, or a match of a tournament."""

from typing import TYPE_CHECKING

from game.files.replay import Replay
from game.play.matches.battle import Battle
from game.text import printable
from game.ui.screens.screen import Screen, columns
from game.ui.screens.theatre import Theatre

if TYPE_CHECKING:
    from game.ui.app import App


class ReplayScreen(Screen):
    def __init__(self, app: "App", show: Replay | Battle) -> None:
        super().__init__(app)
        self.theatre = Theatre(app, show)
        blue, red = show.names if isinstance(show, Replay) else (team.name for team in show.teams)
        self._title = f"{printable(blue)[:20]} v {printable(red)[:20]}"

    def advance(self, elapsed: float) -> None:
        self.theatre.advance(elapsed)
        self.is_moving = self.theatre.is_moving

    def draw(self) -> None:
        with self.top_bar(self._title):
            self.move_to_bar_end(self.theatre.pace.controls_width())
            self.theatre.pace.draw_controls()
        _, middle, right = columns(0, 300)
        self.theatre.draw(middle, right)
