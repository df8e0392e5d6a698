"""Choosing what to train, and on which level."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from game.art.emblems import liveries_of
from game.files.library import LEVELS, TEAMS
from game.files.team import LONGEST_NAME
from game.model.level import Level
from game.model.team import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Team
from game.play.saving import Work
from game.play.training.counter_drill import counter_drill, name_in_library, needs_an_opponent, opponent_in
from game.play.training.exam import preview
from game.play.training.workspace import Workspace
from game.sim.classes import RIFLEMAN
from game.sim.senses import CLASSIC_SENSES, DEFAULT_SENSES, SENSES
from game.text import printable
from game.ui import icons, widgets
from game.ui.choosers.class_choice import choose_class, choose_learners
from game.ui.choosers.pickers import Option, Picker, level_options, team_options
from game.ui.choosers.seed_box import SeedBox
from game.ui.field.view import FieldView
from game.ui.panels import modes
from game.ui.screens.screen import MenuEntry, Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets.insignia import choose_insignia, random_insignia
from game.ui.widgets.team_facts import draw_team_facts

_SOURCES = {"New team": "Start from random brains.", "Saved team": "Train on with a team that you already have."}
_SEED_TIP = "The same seed, level and actions train exactly the same team."


class SetupScreen(Screen):
    route = "setup"
    menu_entry = MenuEntry(
        1, "Train", icons.TRAIN, "Teach a squad any skill, on any field.", "Choose a level and a team to train.", "main"
    )

    def __init__(
        self, services: Services, level: Option[Level] | None = None, team: Option[Team] | None = None
    ) -> None:
        super().__init__(services)
        self._source = "New team"
        self._name, self._size, self._senses = TEAMS.free_name("My squad"), DEFAULT_SIZE, set(DEFAULT_SENSES)
        self._level_senses, self._brain_kind = DEFAULT_SENSES, "single"
        self._seed, self._new_class, self._insignia = SeedBox(), RIFLEMAN, random_insignia()
        self._shows_advanced = False
        self._opponents = Picker(services.dialogs, TEAMS, team_options(None), self._take_opponent)
        self._saved_team: Team | None = None
        self._levels = Picker(services.dialogs, LEVELS, level_options(), self._take_level)
        self._teams = Picker(services.dialogs, TEAMS, team_options(services.saves.work, "any"), self._take_team)
        self._choose_first_level()
        if level:
            self._levels.choose(level)
        if team:
            self._teams.choose(team)

    def open_level(self, path: Path) -> None:
        self._levels.choose_file(path)

    def open_team(self, path: Path) -> None:
        self._teams.choose_file(path)

    def draw(self) -> None:
        self.draw_top_bar("New training")
        left, middle, right = columns(290, 310)
        if self._robots != self._previewed_robots and not widgets.is_in_use():
            self.background.later(partial(self._preview, self._level))
        saved = self._saved_team if self._source == "Saved team" else None
        self._view.liveries = liveries_of(saved.identity if saved else self._insignia)
        self._view.show(middle, goal=self._level.first_task.goal)
        with widgets.panel("Levels", left):
            widgets.heading("Level")
            with widgets.scrolling("List", -px(150), inset=True):
                self._levels.draw_rows(by_folder=True)
            with widgets.scrolling("About"):
                widgets.text(self._level.name)
                self._draw_opponent()
                widgets.muted(self._level.description)
                chosen = self._levels.chosen
                own_file = chosen.path if chosen and chosen.origin == "yours" else None
                if own_file and widgets.button("Delete level", "Move this level to the trash.", icons.DELETE):
                    self.background.write("Deleting the level", partial(LEVELS.delete, own_file), self._on_deleted)
        with widgets.panel("Team", right, scrolls=False):
            with widgets.scrolling("Choices", -px(54)):
                self._draw_team_choices()
            ready = self._saved_team is not None if self._source == "Saved team" else bool(self._senses)
            tip = "Put the team on the field." if ready else "Choose a team, or at least one sense for a new one."
            if widgets.main_button("Start training", tip, icons.PLAY, enabled=ready):
                self._start()

    def _draw_team_choices(self) -> None:
        widgets.heading("Team")
        self._source = widgets.segments(_SOURCES, self._source)
        if self._source == "Saved team":
            tip = "The team that goes on the field. Its file stays as it is until you save."
            self._teams.draw("Team to train", tip)
            if self._saved_team:
                if (team := choose_learners(self._saved_team)) is not self._saved_team:
                    self._take_team(team)
                draw_team_facts(team)
        else:
            self._name = widgets.text_box("Team name", "What the team is called.", self._name, LONGEST_NAME)
            self._insignia = choose_insignia(self._insignia)
            widgets.heading("Class")
            self._new_class = choose_class(self._new_class, self._insignia)
        imgui.dummy((0, px(4)))
        icon = icons.DROP_DOWN if self._shows_advanced else icons.FORWARD
        tip = "The size of the team, its kind of brain, its senses and the seed."
        self._shows_advanced ^= widgets.wide_button("Advanced", tip, icon, ticked=self._shows_advanced)
        if self._shows_advanced:
            self._draw_advanced()

    def _draw_advanced(self) -> None:
        self._seed.draw(_SEED_TIP)
        self._brain_kind = modes.choose_kind(self._brain_kind)
        if self._source == "Saved team":
            return
        tip = "More robots try more ideas at once, and take longer to simulate. A battle fields the best."
        self._size = int(widgets.slider("Robots", tip, self._size, MIN_SIZE, MAX_SIZE, 5, curve=2))
        widgets.heading("Senses")
        widgets.note("Fewer senses learn faster, but limit the team. It gains any that a class or a field needs.")
        for name in dict.fromkeys((*self._level_senses, *(each for each in SENSES if each not in CLASSIC_SENSES))):
            if not (sense := SENSES[name]).read:  # a team gains these by itself, where it needs them
                continue
            if widgets.checkbox(sense.title, sense.description, name in self._senses) != (name in self._senses):
                self._senses ^= {name}

    def _draw_opponent(self) -> None:
        opponent = opponent_in(self._level.first_task)
        if needs_an_opponent(self._level) or (opponent and len(self._level.first_task.enemies) == 1):
            shown = f"Against: {opponent or 'nobody'}"
            self._opponents.draw_menu("Opponent", "The army to train against.", shown, partial(team_options, None))

    def _take_opponent(self, opponent: Team) -> None:
        def show(name: str) -> None:
            self._preview(counter_drill(self._level, name, opponent))

        def find() -> None:
            path = self._opponents.chosen.path if self._opponents.chosen else None
            self.background.write("Setting up the drill", partial(name_in_library, opponent, path), show)

        self.background.later(find)

    @property
    def _robots(self) -> tuple[int, str]:
        """The number and the class of the robots that would train."""
        saved = self._saved_team if self._source == "Saved team" else None
        return (len(saved.brains), saved.robot_class) if saved else (self._size, self._new_class)

    def _choose_first_level(self) -> None:
        self._levels.chosen = first = next(option for option in self._levels.options if option.origin == "stock")
        self._preview(first.load())

    def _on_deleted(self, trashed: Path) -> None:
        def relist(_: object = None) -> None:
            self._levels.options = level_options()

        relist()
        self._choose_first_level()
        undo = partial(self.background.write, "Restoring the level", partial(LEVELS.restore, trashed), relist)
        self.services.notices.tell(f"Moved “{printable(trashed.stem)}” to the trash.", undo)

    def _take_level(self, level: Level) -> None:
        self.services.save_dialogs.with_playable(level, lambda level, _: self._preview(level))

    def _take_team(self, team: Team) -> None:
        self._source, self._saved_team, self._brain_kind = "Saved team", team, team.brain_kind

    def _preview(self, level: Level) -> None:
        if level.senses != self._level_senses:
            self._level_senses, self._senses = level.senses, set(level.senses)
        self._level, self._previewed_robots = level, self._robots
        self._view = FieldView(self.services.window, preview(level.first_task, *self._robots))

    def _start(self) -> None:
        saved, seed, size = self._saved_team if self._source == "Saved team" else None, self._seed.value, self._size
        senses = [name for name in dict.fromkeys((*self._level_senses, *SENSES)) if name in self._senses]
        name, level, kind = printable(self._name).strip() or "My squad", self._level, self._brain_kind
        robot_class, insignia = self._new_class, self._insignia

        def make() -> Work:
            team = saved or replace(Team.random(name, seed, size, senses, robot_class=robot_class), insignia=insignia)
            return Work(Workspace(level, replace(team, brain_kind=kind), seed))

        self.services.save_dialogs.start("Putting the team on the field", make, self.services.continue_training)
