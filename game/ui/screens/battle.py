"""Choosing two teams and an arena, and watching them fight."""

from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.library import REPLAYS
from game.files.replay import Replay
from game.play.matches.battle import read_arena
from game.play.matches.series import Series
from game.ui import icons, palette, widgets
from game.ui.choosers.line_up import LineUp
from game.ui.choosers.pickers import Picker, file_entry, level_entries, team_entries
from game.ui.choosers.seed_box import SeedBox
from game.ui.screens.screen import Screen, columns
from game.ui.screens.theatre import Theatre
from game.ui.theme import px

if TYPE_CHECKING:
    from game.ui.app import App

_LENGTHS = {str(count): f"The best of {count}. The teams swap sides after each battle." for count in (1, 3, 5, 9)}


class BattleScreen(Screen):
    series: Series
    theatre: Theatre

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._seed, self._best_of = SeedBox(), 1
        teams, arenas = team_entries(app.keeper.workspace), level_entries(arenas=True)
        self.line_up = LineUp(app.dialogs, teams, ("Regulars", "Rookies"), arenas, read_arena, self._reset)
        self._replays = Picker(app.dialogs, REPLAYS, [], self._watch)
        self._reset()
        if teams[0].origin != "stock":
            self.line_up.sides[0].choose(teams[0])

    def enter(self) -> None:
        self.line_up.relist(team_entries(self.app.keeper.workspace), level_entries(arenas=True))

    def open_level(self, path: Path) -> None:
        self.line_up.levels.choose_file(path)

    def open_team(self, path: Path) -> None:
        self.line_up.sides[1].choose_file(path)

    def advance(self, elapsed: float) -> None:
        was_watched = self.theatre.was_watched
        self.theatre.advance(elapsed)
        if self.theatre.playback and self.theatre.was_watched and not was_watched:
            self.series.outcomes.append(self.theatre.playback.replay.outcome)
        self.is_moving = self.theatre.is_moving

    def draw(self) -> None:
        left, middle, right = columns(280, 300)
        with self.top_bar("Battle"):
            if self.theatre.started:
                self.move_to_bar_end(self.theatre.pace.controls_width())
                self.theatre.pace.draw_controls()
        with widgets.panel("Line-up", left):
            self._draw_choices()
        self.theatre.draw(middle, right, self.series.describe() if self._best_of > 1 else "")

    def fight(self) -> None:
        if self._series_goes_on:
            speed, self.theatre = self.theatre.pace.speed, Theatre(self.app, self.series.next_battle())
            self.theatre.pace.speed = speed
        elif self.theatre.started:
            self._seed.roll()
            self._reset()
        self.theatre.started = True
        self.app.sound.play("place")

    @property
    def _series_goes_on(self) -> bool:
        return self.theatre.was_watched and not self.series.is_decided

    def _draw_choices(self) -> None:
        bout = len(self.series.outcomes) - self.theatre.was_watched
        self.line_up.draw("Arena", "Where they fight. Any level with a red spawn is an arena.", swapped=bout % 2 == 1)
        widgets.note(self.line_up.level.description[:300])
        widgets.heading("Best of")
        before = self._best_of, self._seed.value
        self._best_of = int(widgets.segments(_LENGTHS, str(self._best_of), prefix="Best of "))
        self._seed.draw("The same teams, arena and seed give exactly the same battle.")
        if (self._best_of, self._seed.value) != before:
            self._reset()
        imgui.dummy((0, px(4)))
        if self._series_goes_on:
            label, tip = "Next battle", "Go on with the series, with the sides swapped."
        else:
            label, tip = (
                ("Fight again", "Start over, with a new seed.") if self.theatre.started else ("Fight", "Begin.")
            )
        if widgets.button("Fight", tip, icons.BATTLE, label=label, lit=True, width=widgets.FILL, height=px(46)):
            self.app.dialogs.busy("The robots take their places", self.fight)
        if self._best_of > 1 and self.series.outcomes:
            widgets.note(
                f"Battle {bout + 1}, with seed {self.series.seed + bout}. {self.series.describe()}", palette.TEXT
            )
        widgets.heading("Replays")
        self._replays.draw_menu(
            "Replays",
            "Watch a saved battle.",
            "Watch a replay",
            lambda: [file_entry(path, REPLAYS.read, "yours") for path in REPLAYS.saved()],
        )

    def _watch(self, replay: Replay) -> None:
        self.app.show_replay(replay, opened_from=("Battle", self))

    def _reset(self) -> None:
        blue, red = self.line_up.teams
        self.series = Series(self.line_up.level, blue, red, self._best_of, self._seed.value)
        self.theatre = Theatre(self.app, self.series.next_battle(), started=False)
