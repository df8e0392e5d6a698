"""Watching a battle. A new one is recorded first, so every battle can be paused, slowed and wound back."""

from time import perf_counter
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.library import REPLAYS
from game.files.replay import Replay
from game.model.outcome import SIDES
from game.play.matches.battle import Battle
from game.play.matches.playback import Playback
from game.play.matches.recorder import Recorder
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, palette, widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.panels import scoreboard
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_SPEEDS = {"1/8": 0.125, "1/3": 1 / 3, "1x": 1.0, "3x": 3.0, "8x": 8.0}
_TABS = {
    "Live": "How the battle stands at this moment.",
    "Report": "How the whole battle went. It gives the ending away.",
}
_RULES = (
    "Each side fields its best 50 brains. Nobody learns, and nobody comes back.\n\n"
    "A side that is wiped out loses. If time runs out, or the fighting dies down, "
    "the side that took less damage wins.\n\n"
    "After a while without a hit, a ring closes in and herds the robots together."
)
_RECORDING_SECONDS_A_FRAME = 0.025


class Theatre:
    def __init__(self, app: "App", show: Replay | Battle, started: bool = True) -> None:
        """A battle that is not `started` just stands lined up."""
        self.app, self.started = app, started
        self.pace = Pace(_SPEEDS)
        self.playback: Playback | None = None
        self.was_watched = False
        """Whether its end has been reached."""
        self._recorder: Recorder | None = None
        self._selected: int | None = None
        self._tab = "Live"
        if isinstance(show, Battle):
            # The same line-up again, to stand still on the screen while the first is fought.
            self._recorder = Recorder(show)
            self.view = FieldView(app.window, Battle(show.arena, *show.teams, show.seed).world)
        else:
            self._play(show)

    @property
    def is_moving(self) -> bool:
        playing = self.playback and not self.pace.paused and (not self.playback.is_over or self.view.effects.is_active)
        return self.started and (not self.playback or bool(playing))

    def advance(self, elapsed: float) -> None:
        if self.playback:
            self.pace.run(self.playback.tick, elapsed)
            if not self.pace.paused or self.pace.stepped:
                self.view.effects.update(elapsed * min(_SPEEDS[self.pace.speed], 1), self.app.sound)
            if self.playback.is_over:
                self.pace.blend = 1
                if not self.was_watched:
                    self.was_watched, self._tab = True, "Report"
                    self.app.sound.play("success")
        elif self.started and self._recorder:
            deadline = perf_counter() + _RECORDING_SECONDS_A_FRAME
            while not self._recorder.battle.outcome and perf_counter() < deadline:
                self._recorder.run_frame()
            if self._recorder.battle.outcome:
                recorder = self._recorder
                self.app.dialogs.busy("The robots take their places", lambda: self._play(recorder.finish()))

    def draw(self, middle: Rect, right: Rect, footnote: str = "") -> None:
        field = middle._replace(height=max(middle.height - px(46), 1))
        if not self.playback:
            self.view.show(field)
            with widgets.panel("Score", right):
                widgets.heading("Rules")
                widgets.text("The robots take their places…" if self.started else _RULES, palette.MUTED)
            return
        with widgets.panel("Seek", Rect(middle.x, field.bottom, middle.width, px(46)), scrolls=False):
            self._draw_seek_bar(self.playback)
        with widgets.panel("Score", right, scrolls=False):
            self._tab = widgets.segments(_TABS, self._tab)
            with widgets.scrolling(self._tab, -px(40)):
                if self._tab == "Live":
                    scoreboard.draw_live(self.playback)
                elif (picked := scoreboard.draw_report(self.playback, self._selected)) is not None:
                    self._selected = picked
            self._draw_actions(self.playback.replay)
        self._draw_field(self.playback, field)
        self._draw_banner(self.playback, field, footnote)

    def _play(self, replay: Replay) -> None:
        self.playback = Playback(replay)
        self.view = FieldView(self.app.window, self.playback.world, wrecks_stay=True)

    def _draw_seek_bar(self, playback: Playback) -> None:
        tick, length = playback.world.ticks, max(playback.replay.outcome.ticks, 1)
        shown = widgets.clock(tick / TICKS_PER_SECOND)
        imgui.set_cursor_pos_y(px(5))
        tip = f"Drag to any moment of the battle.  ({keys.REWIND.shown_as}, {keys.SKIP.shown_as})"
        wanted = widgets.slider("Time", tip, tick, 0, length, 1, shown)
        wanted += 5 * TICKS_PER_SECOND * (keys.SKIP.pressed() - keys.REWIND.pressed())
        if wanted != tick:
            playback.seek(int(wanted))

    def _draw_actions(self, replay: Replay) -> None:
        self.view.draw_camera_controls("the robot that you click, or else on the middle of the fight")
        imgui.same_line()
        if widgets.button(
            "Save replay", "Keep this battle, to watch again or pass on.", icons.SAVE, width=widgets.FILL
        ):

            def write(name: str) -> None:
                REPLAYS.save(path := REPLAYS.path_for(name), replay)
                self.app.notices.tell(f"Saved to {path}")

            self.app.keeper.ask_name(
                "Save replay", "Save", REPLAYS, REPLAYS.free_name(" v ".join(replay.names)[:54]), write
            )

    def _draw_field(self, playback: Playback, rect: Rect) -> None:
        view, pointer = self.view, self.view.interact(rect)
        if pointer.pressed:
            self._selected = view.robot_at(*pointer.at)
        living = playback.world.scene.bodies["alive"][: playback.replay.robots].nonzero()[0]
        followed = living if self._selected is None else [self._selected]
        if len(followed):
            view.follow(view.poses.x[followed].mean(), view.poses.y[followed].mean())
        with view.drawing(rect, self.pace.blend, trails=self.app.preferences.trails):
            if self._selected is not None:
                overlays.draw_selection(view.painter, view.poses, self._selected)

    def _draw_banner(self, playback: Playback, rect: Rect, footnote: str) -> None:
        outcome, width = playback.replay.outcome, min(px(420), rect.width - px(70))
        if not playback.is_over and not playback.ring_is_closing:
            return
        with widgets.card("Banner", rect.x + rect.width / 2, rect.y + px(24), (0.5, 0), False, padding=(18, 12)):
            if playback.is_over:
                colour = palette.TEXT if outcome.winner == "draw" else palette.SIDES[SIDES.index(outcome.winner)]
                widgets.title(outcome.headline(playback.replay.names), colour, width)
                widgets.text(f"{outcome.explanation()} {footnote}", wrap=width)
                widgets.explain("Result", "How the battle ended.")
            else:
                widgets.text("Stand-off! A ring is closing in, and herds the robots together.", palette.ACCENT, width)
                widgets.explain("Stand-off", "Robots outside the ring are dragged toward the middle.")
