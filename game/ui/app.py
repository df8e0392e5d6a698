"""The running game: one screen at a time, and what all screens share."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic, perf_counter
from typing import Concatenate, ParamSpec, TypeVar, cast

from game.errors import FileError
from game.files.library import LEVELS, RECORDINGS, REPLAYS
from game.files.preferences import Preferences, read_preferences, write_preferences
from game.files.replay import Replay
from game.model.level import Level
from game.model.team import Team
from game.play.campaign.attempt import MissionAttempt
from game.play.matches.army import Draft
from game.play.matches.battle import Battle
from game.play.training.workspace import Workspace
from game.ui import keys, widgets
from game.ui.campaign.enlistment import EnlistmentScreen
from game.ui.campaign.exam import ExamScreen, TerritoryExamScreen
from game.ui.campaign.guide import GuideScreen
from game.ui.campaign.mission import MissionScreen
from game.ui.campaign.missions import MissionsScreen
from game.ui.choosers.pickers import Entry
from game.ui.dialogs.background import cancellably
from game.ui.dialogs.dialog import Answer, Dialogs
from game.ui.dialogs.info import KeysDialog
from game.ui.dialogs.notices import Notices
from game.ui.keeper import Keeper
from game.ui.screens.army import ArmyScreen
from game.ui.screens.battle import BattleScreen
from game.ui.screens.demo import DemoScreen
from game.ui.screens.loading import LoadingScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import Origin, Screen
from game.ui.screens.setup import SetupScreen
from game.ui.screens.sparring import SparringScreen
from game.ui.screens.teams import TeamsScreen
from game.ui.screens.territory import TerritoryScreen
from game.ui.screens.tournament import TournamentScreen
from game.ui.screens.track_maker import TrackMakerScreen
from game.ui.screens.training import TrainingScreen
from game.ui.sound import Sound
from game.ui.system.macos import before_terminating
from game.ui.window import GameWindow

FRAME_SECONDS = 1 / 61  # a hair over 60 a second, as timers only ever run late
_IDLE_FRAME_SECONDS, _IDLE_AFTER_SECONDS = 0.25, 1.5

_Screen = TypeVar("_Screen", bound=Screen)
_Arguments = ParamSpec("_Arguments")


def _as_errand(
    method: Callable[Concatenate["App", _Arguments], None],
) -> Callable[Concatenate["App", _Arguments], None]:
    def ask(app: "App", /, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        app.dialogs.busy("One moment", lambda: method(app, *arguments, **keywords))

    return ask


class App:
    def __init__(self, window: GameWindow) -> None:
        self.window = window
        self.dialogs = Dialogs()
        self.preferences = Preferences()
        with self.dialogs.reporting_errors():
            self.preferences = read_preferences()
        self._saved_preferences = self.preferences.model_copy()
        keys.use(self.preferences)
        self.sound = Sound(self.preferences)
        self.notices = Notices(self.sound)
        self.keeper = Keeper(self.dialogs, self.notices)
        self.screen: Screen = LoadingScreen(self)
        self._kept: dict[type[Screen], Screen] = {}
        self._last_frame = perf_counter()
        self.left_all_saved = False
        self._dropped: list[Path] = []
        window.push_handlers(self.on_close, self.on_file_drop)

    @_as_errand
    def return_to(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        screen.enter()
        self.notices.withdraw_undo()
        self.keeper.autosave()

    @_as_errand
    def show(self, make: Callable[[], Screen], opened_from: Origin | None = None) -> None:
        screen = cancellably(make)
        screen.opened_from = opened_from
        self.return_to(screen)

    def show_menu(self) -> None:
        self.show(lambda: MenuScreen(self))

    def show_setup(
        self, level: Entry[Level] | None = None, team: Entry[Team] | None = None, opened_from: Origin | None = None
    ) -> None:
        self.show(lambda: SetupScreen(self, level, team), opened_from)

    @_as_errand
    def show_training(self) -> None:
        kept = self._kept.get(TrainingScreen)
        if not isinstance(kept, TrainingScreen) or kept.workspace is not self.keeper.workspace:
            kind = MissionScreen if isinstance(self.keeper.workspace, MissionAttempt) else TrainingScreen
            self._kept[TrainingScreen] = kind(self)
        self.return_to(self._kept[TrainingScreen])

    def show_missions(self) -> None:
        self.show(lambda: MissionsScreen(self))

    def show_exam(self, attempt: MissionAttempt) -> None:
        kind = TerritoryExamScreen if attempt.mission.terms.exam.territory else ExamScreen
        self.show(lambda: kind(self, attempt), ("Mission", self.screen))

    def show_enlistment(self, attempt: MissionAttempt) -> None:
        self.show(lambda: EnlistmentScreen(self, attempt), ("Mission", self.screen))

    def show_guide(self) -> None:
        self.show(lambda: GuideScreen(self), ("Back", self.screen))

    @_as_errand
    def show_battle(self, blue: Entry[Team] | None = None, opened_from: Origin | None = None) -> None:
        screen = self._show_as_it_was_left(BattleScreen, opened_from)
        if blue:
            screen.line_up.sides[0].choose(blue)

    def show_replay(self, replay: Replay | Battle, opened_from: Origin | None = None) -> None:
        self.show(lambda: ReplayScreen(self, replay), opened_from)

    @_as_errand
    def show_territory(self) -> None:
        self._show_as_it_was_left(TerritoryScreen)

    @_as_errand
    def show_tournament(self) -> None:
        self._show_as_it_was_left(TournamentScreen)

    @_as_errand
    def show_race(
        self, red: Entry[Team] | None = None, track: Level | None = None, opened_from: Origin | None = None
    ) -> None:
        screen = self._show_as_it_was_left(RaceScreen, opened_from)
        if red and track:
            screen.line_up.sides[1].choose(red)
            screen.line_up.levels.choose(Entry(track.name, "in training", lambda: track))

    def show_studio(self, workspace: Workspace) -> None:
        self.show(lambda: DemoScreen(self, workspace), ("Training", self.screen))

    def show_track_maker(self, workspace: Workspace) -> None:
        self.show(lambda: TrackMakerScreen(self, workspace), ("Training", self.screen))

    @_as_errand
    def show_sparring(self) -> None:
        self._show_as_it_was_left(SparringScreen)

    @_as_errand
    def show_army(self, recruits: Draft | None = None, opened_from: Origin | None = None) -> None:
        screen = self._show_as_it_was_left(ArmyScreen, opened_from)
        if recruits:
            screen.recruit(recruits)

    def show_teams(self) -> None:
        self.show(lambda: TeamsScreen(self))

    def _show_as_it_was_left(self, kind: type[_Screen], opened_from: Origin | None = None) -> _Screen:
        screen = self._kept[kind] = self._kept.get(kind) or cancellably(lambda: kind(self))
        screen.opened_from = opened_from
        self.return_to(screen)
        return cast(_Screen, screen)

    def run(self) -> None:
        try:
            with before_terminating(self._quit_before_returning):
                self.window.loop.run(self._on_timer, FRAME_SECONDS)
        finally:
            self.wind_up()

    def wind_up(self) -> None:
        """The training first: after a crash, a screen may fail again. There is nobody left to ask about a failure."""
        try:
            self.dialogs.errands.carry_on(None)
        finally:
            with suppress(FileError):
                self.keeper.flush()
                self.left_all_saved = True
            for screen in self._kept.values():
                with suppress(FileError):
                    screen.wind_up()
            self.sound.close()

    def stop(self) -> None:
        self.window.loop.stop()

    def _quit_before_returning(self) -> bool:
        """Quit as the close button does. Return False if the player has to be told something first."""
        with self.window.loop.deferring_errors():
            self.quit()
            self.dialogs.errands.carry_on(None)
            if self.window.loop.is_stopping:
                self.wind_up()
                return True
        return False

    def _on_timer(self) -> None:
        """Draw a frame, unless nothing has moved and nobody has touched anything for a while."""
        elapsed = perf_counter() - self._last_frame
        moving = (self.screen.is_moving and not self.dialogs.stack) or self.notices.current
        if (
            moving
            or self.dialogs.errands.are_under_way
            or elapsed > _IDLE_FRAME_SECONDS
            or monotonic() - self.window.last_input < _IDLE_AFTER_SECONDS
        ):
            self._last_frame += elapsed
            self.frame(min(elapsed, 0.1))
            self.window.flip()  # type: ignore[no-untyped-call]

    def frame(self, elapsed: float) -> None:
        errands = self.dialogs.errands
        if errands.are_under_way:
            with self.window.frame(elapsed, self.preferences.ui_scale):
                self.window.draw_still()
                errands.draw()
            errands.carry_on()
        else:
            self._play_frame(elapsed)
            if errands.are_waiting:
                self.window.keep_still()
            errands.carry_on()
        self.sound.keep_up()

    def _play_frame(self, elapsed: float) -> None:
        if not self.dialogs.stack:
            self.screen.advance(elapsed)
            if self._dropped and not isinstance(self.screen, LoadingScreen):
                self._open(self._dropped.pop(0))
        with self.window.frame(elapsed, self.preferences.ui_scale):
            if keys.HELP.pressed():
                self.dialogs.open(KeysDialog(self.preferences, self.dialogs))
            self.preferences.full_screen ^= keys.FULL_SCREEN.pressed()
            self.screen.draw()
            if not self.dialogs.stack:
                self.notices.draw(elapsed, self.dialogs)
            self.dialogs.draw()
            settled = not widgets.is_in_use()
        self.keeper.keep_up()
        if self.window.vsync == self.screen.is_flat_out:  # waiting for the display would be time taken from ticks
            self.window.set_vsync(not self.screen.is_flat_out)
        if settled:
            self._apply_preferences()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._dropped += map(Path, paths)

    def on_close(self) -> bool:
        self.quit()
        return True

    @_as_errand
    def quit(self) -> None:
        questions = len(self.dialogs.stack)
        self.screen.leave()
        if len(self.dialogs.stack) > questions:  # something could not be saved, and the player should see that
            return
        try:
            self.keeper.flush()
        except FileError as error:
            answer = Answer("Quit anyway", "Lose the training since the last save.", self.stop)
            assert self.keeper.workspace is not None
            self.keeper.offer_to_export(self.keeper.workspace.training.team(), error, answer)
        else:
            self.stop()

    @_as_errand
    def _open(self, path: Path) -> None:
        if path.suffix.lower() in LEVELS.suffixes:
            self.screen.open_level(path)
        elif path.suffix.lower() in REPLAYS.suffixes:
            self.screen.open_replay(path)
        elif path.suffix.lower() in RECORDINGS.suffixes:
            self.screen.open_recording(path)
        else:
            self.screen.open_team(path)

    def _apply_preferences(self) -> None:
        if self.window.fullscreen != self.preferences.full_screen:
            self.window.set_full_screen(self.preferences.full_screen)
        if self.preferences != self._saved_preferences:
            self._saved_preferences = self.preferences.model_copy()
            try:
                write_preferences(self.preferences)
            except FileError as error:
                self.notices.warn(str(error))
