"""Watching a recorded battle, which can be paused, slowed and wound back, and reading its report."""

from functools import partial
from typing import Any, ClassVar

from imgui_bundle import imgui

from game.art import palette
from game.art.clip import battle_frames
from game.art.director import Director
from game.art.emblems import liveries_of
from game.files.library import REPLAYS
from game.model.outcome import SIDES, Outcome
from game.play.matches.playback import Playback, ReplayStatus
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, theme, widgets
from game.ui.field import overlays
from game.ui.field.view import Pointer
from game.ui.panels import battle_overlay, battle_report
from game.ui.panels.battle_report import BattleReport
from game.ui.screens.match import MatchScreen
from game.ui.screens.screen import columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_REPORT_WIDTH = 390


class ReplayScreen(MatchScreen[ReplayStatus]):
    route = "replay"
    speeds: ClassVar[dict[str, float]] = {"1/8": 0.125, "1/3": 1 / 3, "1x": 1.0, "3x": 3.0, "8x": 8.0}
    footnote = ""
    actions_height = 40
    """In design pixels."""

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        replay = arguments["read"]()
        return {"loaded": (Playback(replay), BattleReport.of(replay))}

    def __init__(self, services: Services, loaded: tuple[Playback, BattleReport] | None = None) -> None:
        super().__init__(services)
        if loaded:
            self.play(*loaded)

    def play(self, playback: Playback, report: BattleReport) -> None:
        self._selected: int | None = None
        self.report, self._shows_report = report, False
        self.begin(playback, liveries_of(*playback.replay.insignias, you=report.you or 0), is_running=True)

    def on_end(self, outcome: Outcome) -> None:
        has_lost = self.report.you is not None and outcome.winner == SIDES[1 - self.report.you]
        self.services.sound.play("refused" if has_lost else "success")
        self._shows_report = True

    def draw_overlay(self, window: Rect) -> Rect:
        _, middle, right = columns(0, _REPORT_WIDTH)
        field = window._replace(width=middle.width) if self._shows_report else window
        if self._shows_report:
            with widgets.panel("Score", right, scrolls=False):
                with widgets.scrolling("Findings", -px(self.actions_height)):
                    self._draw_report()
                self.draw_actions()
        with widgets.card("Controls", field.centre_x, field.bottom - px(8), (0.5, 1), padding=(6, 5)):
            self._draw_controls(min(field.width - px(28), px(900)))
        battle_overlay.draw(self.frame, self.view, field, widgets.cards_shown["Controls"].y, self.footnote)
        return field

    def _draw_controls(self, width: float) -> None:
        pace, tick = self.runner.pace, self.frame.field.ticks
        pace.draw_controls()
        imgui.same_line(spacing=px(12))
        tip = f"Drag to any moment of the battle.  ({keys.REWIND.shown_as}, {keys.SKIP.shown_as})"
        length, room = max(self.frame.status.replay.outcome.ticks, 1), width - pace.controls_width() - px(252)
        wanted = widgets.seek_bar("Time", tip, tick / length, max(room, px(40))) * length
        wanted += 5 * TICKS_PER_SECOND * (keys.SKIP.pressed() - keys.REWIND.pressed())
        if round(wanted) != tick:
            self._seek(round(wanted))
        imgui.same_line(spacing=px(12))
        self.view.draw_camera_controls("the robot that you click, or else on the middle of the fight")
        imgui.same_line()
        tip = "Show why the battle went as it did. That gives the ending away."
        self._shows_report ^= widgets.button("Report", tip, icons.REPORT, ticked=self._shows_report, width=px(96))

    def _seek(self, tick: int) -> None:
        self.runner.submit(tick, lambda: self.view.jump_to(self.frame.field))

    def _draw_report(self) -> None:
        frame, colours = self.frame, [livery.hull for livery in self.view.liveries]
        outcome = frame.status.replay.outcome
        with theme.font(20, display=True):
            widgets.text(
                outcome.verdict(frame.names),
                self._colour_of(outcome),
            )
        widgets.note(outcome.explanation())
        widgets.explain("Result", "How the battle ended.")
        for tick in (self.report.draw_reasons(frame), self.report.draw_maps(frame, colours)):
            if tick is not None:
                self._seek(tick)
                self.view.director = Director() if self.services.preferences.director else None
                self.runner.pace.paused, self.runner.pace.speed = False, "1x"
        if (picked := battle_report.draw_figures(frame, colours, self._selected)) is not None:
            self._selected = picked

    def draw_actions(self) -> None:
        replay, save_dialogs, width = self.frame.status.replay, self.services.save_dialogs, widgets.share_of_row(2)
        name = " v ".join(replay.names)[:54]

        def saved(name: str) -> None:
            self.services.notices.tell(f"Saved to {REPLAYS.path_for(name)}")

        if widgets.button("Save replay", "Keep this battle, to watch again in the game.", icons.SAVE, width=width):
            save_dialogs.save_as("Save replay", REPLAYS, name, lambda _: replay, saved)
        imgui.same_line()
        tip = "Save the battle as an animated GIF, to show to someone who does not have the game."
        if widgets.button("Export clip", tip, icons.CLIP, width=width):
            save_dialogs.export_clip(name, partial(battle_frames, replay, self.report.you or 0))

    def take_input(self, pointer: Pointer) -> None:
        view = self.view
        if pointer.pressed:
            self._selected = view.robot_at(*pointer.at)
        living = view.field.scene.bodies["alive"][: len(view.field.scene.arms)].nonzero()[0]
        followed = living if self._selected is None else [self._selected]
        if len(followed):
            view.follow(view.poses.x[followed].mean(), view.poses.y[followed].mean())

    def draw_markings(self) -> None:
        if self._selected is not None and self.is_running:
            overlays.draw_selection(self.view, self._selected)
            x, y, _ = self.view.poses.of_row(self._selected)
            self.view.name_tag(x, y, battle_overlay.name_of(self.frame.status.replay, self._selected))

    def draw_banner(self, field: Rect) -> None:
        outcome = self.frame.outcome
        if not self.is_running or not (outcome or self.frame.status.ring_is_closing):
            return
        with widgets.card("Banner", field.centre_x, field.y + px(84), (0.5, 0), False, (26, 10), within=field):
            if outcome:
                self.draw_verdict(outcome)
            else:
                widgets.text("Stand-off! A ring is closing in, and herds the robots together.", palette.ACCENT, -1)
                widgets.explain("Stand-off", "Robots outside the ring are dragged toward the middle.")

    def draw_verdict(self, outcome: Outcome) -> None:
        if outcome.winner == "draw":
            verdict = "DRAW"
        elif self.report.you is None:
            verdict = widgets.shortened(outcome.verdict(self.frame.names), px(190))
        else:
            verdict = "VICTORY" if outcome.winner == SIDES[self.report.you] else "DEFEAT"
        with theme.font(40, display=True):
            widgets.text(verdict, self._colour_of(outcome), -1)

    def _colour_of(self, outcome: Outcome) -> palette.Colour:
        if outcome.winner == "draw":
            return palette.TEXT
        if self.report.you is None:
            return self.view.liveries[SIDES.index(outcome.winner)].hull
        return palette.ACCENT if outcome.winner == SIDES[self.report.you] else palette.RED
