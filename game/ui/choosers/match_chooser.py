"""Choosing a blue team, a red team and a field for them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery, liveries_of
from game.files.library import LEVELS, TEAMS
from game.model.level import Level
from game.model.outcome import SIDES
from game.model.team import Team
from game.sim.classes import RIFLEMAN
from game.ui import widgets
from game.ui.choosers.pickers import Option, Picker, team_options
from game.ui.services import Services
from game.ui.widgets.insignia import badge
from game.ui.widgets.team_facts import composition_of, summary_of


class MatchChooser:
    """Starts with the given stock teams and the first field, and calls `on_change` for every later choice."""

    teams: list[Team]
    level: Level

    def __init__(
        self,
        services: Services,
        stock_names: tuple[str, str],
        list_levels: Callable[[], Sequence[Option[Level]]],
        read_level: Callable[[Path], Level],
        on_change: Callable[[], None],
        purpose: Literal["battle", "race"] = "battle",
    ) -> None:
        self._list_teams: Callable[[], list[Option[Team]]] = lambda: team_options(services.saves.work, purpose)
        dialogs, teams = services.dialogs, self._list_teams()
        self._list_levels, levels = list_levels, list_levels()
        stock = [next(option for option in teams if option.name == f"{name} (stock)") for name in stock_names]
        usual = next(option for option in levels if option.origin == "stock")
        self.teams, self.level, self._on_change = [option.load() for option in stock], usual.load(), on_change
        self.sides = [Picker(dialogs, TEAMS, teams, partial(self._set_team, side)) for side in range(2)]
        self.levels = Picker(dialogs, LEVELS, levels, self._set_level, read_level)
        self.sides[0].chosen, self.sides[1].chosen, self.levels.chosen = stock[0], stock[1], usual

    @property
    def liveries(self) -> tuple[Livery, Livery]:
        return liveries_of(self.teams[0].identity, self.teams[1].identity)

    def relist(self) -> None:
        for picker in self.sides:
            picker.relist(self._list_teams())
        self.levels.relist(self._list_levels())

    def draw(self, level_noun: str, level_tip: str, sides: Sequence[int] = (0, 1)) -> None:
        for side in sides:
            picker, team = self.sides[side], self.teams[side]
            widgets.heading(("Your side", "Opponent")[side], self.liveries[side].hull)
            badge(self.liveries[side], 29)
            imgui.same_line()
            picker.draw(f"{SIDES[side].title()} team", "Its best brains take the field.")
            style = picker.chosen and picker.chosen.tip
            widgets.note(style or summary_of(team)[:120])
            if team.career.battles:
                widgets.note(f"Its record: {team.career.tally}.")
            if team.classes != [RIFLEMAN]:
                widgets.note(composition_of(team), palette.TEXT)
        widgets.heading(level_noun)
        self.levels.draw(level_noun, level_tip)

    def _set_team(self, side: int, team: Team) -> None:
        self.teams[side] = team
        self._on_change()

    def _set_level(self, level: Level) -> None:
        self.level = level
        self._on_change()
