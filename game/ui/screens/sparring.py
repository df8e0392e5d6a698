"""Evolving a team through whole battles, while its champion fights one on show."""

from functools import partial
from pathlib import Path

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import liveries_of
from game.errors import FileError, WorkerError
from game.files.checkpoint import Checkpoint
from game.files.library import LEVELS, TEAMS
from game.model.level import Level
from game.model.team import Team
from game.play.league.fixtures import Fixture
from game.play.league.sparring import Sparring, blank_sparring_team
from game.play.matches.battle import Battle, read_arena
from game.ui import icons, widgets
from game.ui.choosers.class_choice import choose_learners
from game.ui.choosers.pickers import Option, Picker, level_options, team_options
from game.ui.choosers.seed_box import random_seed
from game.ui.field.view import FieldView
from game.ui.jobs import SparringJob
from game.ui.pace import Pace
from game.ui.panels import plot
from game.ui.runner import SessionRunner
from game.ui.screens.screen import MenuEntry, Screen, columns
from game.ui.services import Services
from game.ui.theme import px

_RANDOM_BRAINS = Option("Random brains", "new", partial(blank_sparring_team, "Sparrers"))
_INTRODUCTION = (
    "No sliders here: brains are judged by the battles that they win, and the best becomes champion.\n\n"
    "Pick several opponents with different styles. A team that learns to beat just one often loses to the next.\n\n"
    "With no opponents, it fights its own past champions."
)


class SparringScreen(Screen):
    route, is_kept = "sparring", True
    menu_entry = MenuEntry(
        6, "Spar", icons.SPAR, "Evolve by fighting", "Let a team evolve through whole battles.", "Your squads"
    )
    _on_show: str

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.job: SparringJob | None = None
        self.opponents: list[Team] = []
        self._running, self._battles_shown, self._pace = False, 0, Pace()
        self._pace.speed = "2x"
        self._team, self._arena = _RANDOM_BRAINS.load(), LEVELS.stock("open-field")
        self._teams = Picker(services.dialogs, TEAMS, [], self._set_team)
        self._rivals = Picker(services.dialogs, TEAMS, [], self._add_opponent)
        self._arenas = Picker(services.dialogs, LEVELS, [], self._set_arena, read_arena)
        self._teams.chosen = _RANDOM_BRAINS
        self._line_up()

    def enter(self) -> None:
        self._teams.relist([_RANDOM_BRAINS, *team_options(self.services.saves.work)])

    def open_team(self, path: Path) -> None:
        if not self._running:
            self._rivals.choose_file(path)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    shut_down = stop

    def advance(self, elapsed: float) -> None:
        if self.job and self._running and self.job.future.done():
            self._finish(self.job)
        self.is_moving = self._running and not self._pace.paused
        if self._running:
            self.battle.advance(elapsed)
            self._view.update(self.battle.frame.field, elapsed)
            if self.battle.frame.outcome or self.battle.frame.field.rules[Battle.name] < np.inf:
                self._show_next_battle()

    def draw(self) -> None:
        left, middle, right = columns(280, 300)
        self.draw_top_bar("Sparring", self._pace if self._running else None)
        with widgets.panel("Choices", left, scrolls=False):
            self._draw_choices()
        with widgets.panel("Record", right):
            if self.job:
                self._draw_record(self.job)
            else:
                widgets.heading("How it works")
                widgets.muted(_INTRODUCTION)
        self._view.interact(middle)
        self._view.show(middle, self._pace.blend)
        if self._running:
            with widgets.card("Caption", middle.centre_x, middle.y + px(20), (0.5, 0), clickable=False, within=middle):
                rival = self.battle.frame.names[1] if self.opponents else "an earlier champion"
                widgets.text(f"{self._on_show} against {rival}, in red", wrap=middle.width - px(60))

    def _finish(self, job: SparringJob) -> None:
        self._running, self._team = False, job.sparring.team()
        try:
            job.future.result()
        except WorkerError as error:
            self.services.notices.warn(str(error))
        except FileError as error:
            self.services.save_dialogs.offer_to_export(self._team, error)
        else:
            if job.checkpoint.was_deleted:
                self.job = None
                self.services.notices.warn(job.checkpoint.remarks[-1])
            else:
                self.services.notices.tell(f"The champion is saved as “{job.saved_name}”.")

    def _draw_choices(self) -> None:
        imgui.begin_disabled(self._running)
        widgets.heading("Team", palette.BLUE)
        self._teams.draw("Team", "The brains to start from. The result is saved as a new team.")
        if (team := choose_learners(self._team)) is not self._team:
            self.background.later(partial(self._set_team, team))
        widgets.heading("Opponents", palette.RED)
        with widgets.scrolling("Opponents", -px(166), inset=True):
            if not self.opponents:
                widgets.note("None yet, so it fights its own past champions.")
            for number, opponent in enumerate(list(self.opponents), 1):
                if widgets.row(f"Opponent {number}", "Click to take it out.", False, icons.CLOSE, label=opponent.name):
                    del self.opponents[number - 1]
                    self.background.later(self._line_up)
        self._rivals.draw_menu("Add an opponent", "A team to fight.", "Add an opponent", partial(team_options, None))
        widgets.heading("Arena")
        self._arenas.draw_menu("Arena", "Where they fight.", self._arena.name, partial(level_options, arenas=True))
        imgui.end_disabled()
        imgui.dummy((0, px(2)))
        if self._running:
            if widgets.main_button("Stop", "The best team so far is kept.", icons.STOP, accent=False):
                self.stop()
        elif widgets.main_button("Resume" if self.job else "Start", "Spar until you stop it.", icons.PLAY):
            self.background.later(self._start)

    def _draw_record(self, job: SparringJob) -> None:
        sparring, (seconds, rates) = job.sparring, np.array(job.win_rates).T
        widgets.heading("Champion")
        tip = "In its trial against all the opponents." if self.opponents else "Against the champions before it."
        widgets.fact("Battles won", f"{sparring.champion.win_rate:.0%}", tip, palette.GOOD)
        plot.draw("Win rate", seconds, [plot.Line(100 * rates, palette.GOOD)], (0, 100), px(170))
        widgets.fact("Champions so far", str(sparring.champions), "Each did better than the one before.")
        widgets.fact("Battles fought", f"{sparring.battles:,}", "Out of sight, on all cores.")
        widgets.note(f"Kept in your library as “{job.saved_name}”. Sparring goes on while you are on other screens.")

    def _start(self) -> None:
        sparring = Sparring(self._arena, self._team, self.opponents, random_seed())
        self.job, self._running = SparringJob(sparring, self.job.checkpoint if self.job else Checkpoint()), True
        self._show_next_battle()

    def _show_next_battle(self) -> None:
        assert self.job is not None
        sparring, self._battles_shown = self.job.sparring, self._battles_shown + 1
        field = sparring.opponents()
        rival = field[self._battles_shown % len(field)]
        crowd = sparring.crowd if sparring.champions < 2 else None
        self._on_show = "A crowd of new brains" if crowd else "The champion"
        self._show(sparring.contest.battle(Fixture(crowd or sparring.champion.team, rival, self._battles_shown)))

    def _line_up(self) -> None:
        self._show(Battle(self._arena, self._team, next(iter(self.opponents), self._team), seed=0))

    def _show(self, battle: Battle) -> None:
        self.battle = SessionRunner(battle, self.background, self.services.notices, self._pace)
        liveries = liveries_of(self._team.identity, battle.teams[1].identity)
        self._view = FieldView(
            self.services.window, self.battle.frame.field, liveries, wrecks_stay=True, is_directed=True
        )

    def _set_team(self, team: Team) -> None:
        self._team, self.job = team, None
        self._line_up()

    def _add_opponent(self, team: Team) -> None:
        self.opponents.append(team)
        self._line_up()

    def _set_arena(self, arena: Level) -> None:
        self._arena = arena
        self._line_up()
