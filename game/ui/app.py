"""The running game: the frame loop, and one screen at a time."""

import pkgutil
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from time import monotonic, perf_counter
from typing import Any

from game.art.drawing import prepare_art
from game.errors import FileError, GameError
from game.files.library import LEVELS, RECORDINGS, REPLAYS
from game.files.preferences import Preferences, read_preferences, write_preferences
from game.play.saving import SaveManager
from game.ui import keys, screens, widgets
from game.ui.choosers.pickers import level_options
from game.ui.dialogs.dialog import Answer, Dialogs
from game.ui.dialogs.info import KeysDialog
from game.ui.dialogs.notices import Notices
from game.ui.rater import SquadRater
from game.ui.save_dialogs import SaveDialogs
from game.ui.screens.screen import ROUTES, Screen
from game.ui.services import Services
from game.ui.sound import Sound
from game.ui.system.macos import before_terminating
from game.ui.warm_up import WarmUp
from game.ui.window import GameWindow

FRAME_SECONDS = 1 / 61  # slightly over 60 a second, as timers only ever run late
_IDLE_FRAME_SECONDS, _IDLE_AFTER_SECONDS = 0.25, 1.5

for _module in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
    import_module(_module.name)  # each screen registers its own route


class App:
    def __init__(self, window: GameWindow) -> None:
        self.window, self.dialogs, self.preferences = window, Dialogs(), Preferences()
        with self.dialogs.reporting_errors():
            self.preferences = read_preferences()
        self._saved_preferences = self.preferences.model_copy()
        keys.use(self.preferences)
        window.preferences = self.preferences
        self.background, self.sound, self.saves = self.dialogs.background, Sound(self.preferences), SaveManager()
        self.notices = Notices(self.sound)
        self._rater = SquadRater(self.notices)
        saving = self.saves, SaveDialogs(self.saves, self.dialogs, self.notices)
        shared = window, self.preferences, self.sound, self.dialogs, self.background, self.notices, *saving
        # Listing the levels and making the grounds now spares the first screens that need them.
        warm_up = WarmUp(level_options, prepare_art)
        self.services = Services(*shared, warm_up, self.go, self.go_back, self.quit)
        self.screen = ROUTES["loading"](self.services)
        self._kept: dict[str, Screen] = {}
        self._last_frame, self.left_all_saved, self._dropped = perf_counter(), False, list[Path]()
        window.push_handlers(self.on_close, self.on_file_drop)

    def go(self, route: str, back: str = "", **arguments: Any) -> None:
        kind, warm_up = ROUTES[route], self.services.warm_up

        def load() -> dict[str, Any]:
            warm_up.wait_until_playable()
            return kind.load(**arguments)

        def show(loaded: dict[str, Any]) -> None:
            if not kind.is_kept:
                screen = kind(self.services, **loaded)
            else:
                if route not in self._kept or self._kept[route].is_outdated:
                    self._kept[route] = kind(self.services)
                (screen := self._kept[route]).visit(**loaded)
            screen.opened_from = (back, self.screen) if back else None
            self._switch_to(screen)

        self.background.read("One moment" if warm_up.is_playable else "Getting the robots ready", load, show)

    def go_back(self) -> None:
        if origin := self.screen.opened_from:
            self.background.later(partial(self._switch_to, origin[1]))
        else:
            self.go("menu")

    def _switch_to(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self.background.later(screen.enter)  # after anything that leaving has asked for
        self.background.later(self.saves.autosave)
        self.notices.withdraw_undo()

    def run(self) -> None:
        try:
            with before_terminating(self._quit_before_returning):
                self.window.loop.run(self._on_timer, FRAME_SECONDS)
        finally:
            self.shut_down()

    def shut_down(self) -> None:
        """Save everything as the game ends. The training comes first, because after a crash a screen may fail again."""
        try:
            self.background.ticker.stop()
            self.background.run_pending(None)
        finally:
            self.services.warm_up.cancel()
            self._rater.close()
            with suppress(FileError):
                self.saves.flush()
                self.left_all_saved = True
            for screen in self._kept.values():
                with suppress(FileError):
                    screen.shut_down()
            self.sound.close()

    def stop(self) -> None:
        self.window.loop.stop()

    def _quit_before_returning(self) -> bool:
        """Quit as the close button does. Return False if the player has to be told something first."""
        with self.window.loop.deferring_errors():
            self.quit()
            self.background.run_pending(None)
            if self.window.loop.is_stopping:
                self.shut_down()
                return True
        return False

    def _on_timer(self) -> None:
        """Draw a frame, unless nothing has moved and nobody has touched anything for a while."""
        elapsed = perf_counter() - self._last_frame
        moving = (self.screen.is_moving and not self.dialogs.stack) or self.notices.current
        has_input = monotonic() - self.window.last_input < _IDLE_AFTER_SECONDS
        if moving or has_input or self.background.is_busy or elapsed > _IDLE_FRAME_SECONDS:
            self._last_frame += elapsed
            self.frame(min(elapsed, 0.1), may_overlap=True)
            self.window.show_frame()
        else:
            self.window.show_held_frame()

    def frame(self, elapsed: float, may_overlap: bool = False) -> None:
        """Advance and draw. With `may_overlap`, a session at Max speed goes on running until the next frame."""
        self.background.ticker.stop()
        if is_waiting := self.background.is_running:
            with self.window.frame(elapsed, self.preferences.ui_scale):
                self.window.draw_captured_frame()
                self.background.draw()
        else:
            self._play_frame(elapsed, may_overlap)
        self.background.run_pending()
        if self.background.is_running and not is_waiting:
            self.window.capture_frame()
        self.sound.update()

    def _play_frame(self, elapsed: float, may_overlap: bool) -> None:
        # What a click or a key does may read the session, so in those frames it stands still during drawing.
        is_quiet = not (self.window.has_pending_presses or self.dialogs.stack)
        self.background.ticker.is_allowed = may_overlap and is_quiet and self.screen.is_uncapped
        is_short_of_time = self.screen.is_uncapped or (self.window.has_software_gl and self.screen.is_moving)
        self.window.panels.may_rest = may_overlap and is_quiet and is_short_of_time
        try:
            self.saves.update()
        except FileError as error:
            self.notices.warn(f"Autosave failed. {error}")
        if self.saves.work and self.preferences.rates_squads:
            self._rater.update(self.saves.work.workspace)
        if not self.dialogs.stack:
            self.screen.advance(elapsed)
            self.background.run_quick_actions()  # or the player could act on a frame that they are about to change
            if self._dropped and self.screen.route != "loading":
                self.background.later(partial(self._open, self._dropped.pop(0)))
        with self.window.frame(elapsed, self.preferences.ui_scale):
            if keys.HELP.pressed():
                self.dialogs.open(KeysDialog(self.preferences, self.dialogs))
            self.preferences.full_screen ^= keys.FULL_SCREEN.pressed()
            self.screen.draw()
            if not self.dialogs.stack:
                self.notices.draw(elapsed, self.dialogs)
            self.dialogs.draw()
            settled = not widgets.is_in_use()
        if self.window.vsync == self.screen.is_uncapped:  # waiting for the display would be time taken from ticks
            self.window.set_vsync(not self.screen.is_uncapped)
        if settled:
            self._apply_preferences()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self._dropped += map(Path, paths)

    def on_close(self) -> bool:
        self.quit()
        return True

    def quit(self) -> None:
        questions = len(self.dialogs.stack)

        def save_and_stop() -> None:
            if len(self.dialogs.stack) <= questions:  # a new dialog says that something was not saved
                self.saves.autosave()
                self.background.write("Saving", self.saves.wait, lambda _: self.stop(), offer_to_export)

        def offer_to_export(error: GameError) -> None:
            assert self.saves.work is not None
            answer = Answer("Quit anyway", "Lose the training since the last save.", self.stop)
            self.services.save_dialogs.offer_to_export(self.saves.work.workspace.training.team(), error, answer)

        self.background.later(lambda: self.screen.leave())
        self.background.later(save_and_stop)

    def _open(self, path: Path) -> None:
        screen = self.screen
        openers = (LEVELS, screen.open_level), (REPLAYS, screen.open_replay), (RECORDINGS, screen.open_recording)
        next((opener for library, opener in openers if path.suffix.lower() in library.suffixes), screen.open_team)(path)

    def _apply_preferences(self) -> None:
        if self.window.fullscreen != self.preferences.full_screen:
            self.window.set_full_screen(self.preferences.full_screen)
        if self.preferences != self._saved_preferences:
            self._saved_preferences = self.preferences.model_copy()
            try:
                write_preferences(self.preferences)
            except FileError as error:
                self.notices.warn(str(error))
