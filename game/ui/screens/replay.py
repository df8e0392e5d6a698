"""Watching a recorded battle, which can be paused, slowed and wound back."""

from typing import Any, ClassVar

from imgui_bundle import imgui

from game.files.library import REPLAYS
from game.files.replay import Replay
from game.model.outcome import Outcome
from game.play.matches.playback import Playback, ReplayStatus
from game.sim.state import TICKS_PER_SECOND
from game.text import printable
from game.ui import icons, keys, palette, widgets
from game.ui.field import overlays
from game.ui.field.view import Pointer
from game.ui.panels import scoreboard
from game.ui.screens.match import MatchScreen, colour_of
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_TABS = {
    "Live": "How the battle stands at this moment.",
    "Report": "How the whole battle went. It gives the ending away.",
}


class ReplayScreen(MatchScreen[ReplayStatus]):
    route, panel_widths = "replay", (0, 300)
    speeds: ClassVar[dict[str, float]] = {"1/8": 0.125, "1/3": 1 / 3, "1x": 1.0, "3x": 3.0, "8x": 8.0}
    footnote = ""

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        return {"playback": Playback(arguments["read"]())}

    def __init__(self, services: Services, playback: Playback | None = None) -> None:
        super().__init__(services)
        if playback:
            self.title = " v ".join(printable(name)[:20] for name in playback.replay.names)
            self.play(playback)

    def play(self, playback: Playback) -> None:
        self._selected: int | None = None
        self._tab = "Live"
        self.begin(playback, is_running=True)

    def on_end(self, outcome: Outcome) -> None:
        self._tab = "Report"

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        field = middle._replace(height=max(middle.height - px(46), 1))
        with widgets.panel("Seek", Rect(middle.x, field.bottom, middle.width, px(46)), scrolls=False):
            self._draw_seek_bar()
        with widgets.panel("Score", right, scrolls=False):
            self._tab = widgets.segments(_TABS, self._tab)
            with widgets.scrolling(self._tab, -px(40)):
                if self._tab == "Live":
                    scoreboard.draw_live(self.frame)
                elif (picked := scoreboard.draw_report(self.frame, self._selected)) is not None:
                    self._selected = picked
            self._draw_actions(self.frame.status.replay)
        return field

    def _draw_seek_bar(self) -> None:
        tick, length = self.frame.field.ticks, max(self.frame.status.replay.outcome.ticks, 1)
        imgui.set_cursor_pos_y(px(5))
        tip = f"Drag to any moment of the battle.  ({keys.REWIND.shown_as}, {keys.SKIP.shown_as})"
        wanted = widgets.slider("Time", tip, tick, 0, length, 1, widgets.clock(tick / TICKS_PER_SECOND))
        wanted += 5 * TICKS_PER_SECOND * (keys.SKIP.pressed() - keys.REWIND.pressed())
        if wanted != tick:
            self.runner.submit(int(wanted))

    def _draw_actions(self, replay: Replay) -> None:
        def saved(name: str) -> None:
            self.services.notices.tell(f"Saved to {REPLAYS.path_for(name)}")

        self.view.draw_camera_controls("the robot that you click, or else on the middle of the fight")
        imgui.same_line()
        if widgets.wide_button("Save replay", "Keep this battle, to watch again or pass on.", icons.SAVE):
            self.services.save_dialogs.save_as(
                "Save replay", REPLAYS, " v ".join(replay.names)[:54], lambda _: replay, saved
            )

    def take_input(self, pointer: Pointer) -> None:
        view = self.view
        if pointer.pressed:
            self._selected = view.robot_at(*pointer.at)
        living = view.field.scene.bodies["alive"][: len(view.field.scene.arms)].nonzero()[0]
        followed = living if self._selected is None else [self._selected]
        if len(followed):
            view.follow(view.poses.x[followed].mean(), view.poses.y[followed].mean())

    def draw_markings(self) -> None:
        if self._selected is not None:
            overlays.draw_selection(self.view.painter, self.view.poses, self._selected)

    def draw_banner(self, field: Rect) -> None:
        outcome, width = self.frame.outcome, min(px(420), field.width - px(70))
        if not self.is_running or not (outcome or self.frame.status.ring_is_closing):
            return
        with widgets.card("Banner", field.centre_x, field.y + px(24), (0.5, 0), False, padding=(18, 12)):
            if outcome:
                widgets.title(outcome.headline(self.frame.names), colour_of(outcome), width)
                widgets.text(f"{outcome.explanation()} {self.footnote}", wrap=width)
                widgets.explain("Result", "How the battle ended.")
            else:
                widgets.text("Stand-off! A ring is closing in, and herds the robots together.", palette.ACCENT, width)
                widgets.explain("Stand-off", "Robots outside the ring are dragged toward the middle.")
