"""The report on a battle: why it went as it did, where robots fell, and who fought best."""

from typing import NamedTuple, Self

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.files.replay import HEALTH_STEPS, TICKS_PER_FRAME, Replay
from game.model.outcome import SIDES
from game.play.matches.match import MatchFrame
from game.play.matches.playback import ReplayStatus
from game.play.review.evidence import Evidence, Shots
from game.play.review.reasons import Reason, reasons_for
from game.play.training.charts import ChartMarker
from game.sim.classes import costs_of
from game.sim.events import Event
from game.sim.state import TICK, TICKS_PER_SECOND
from game.ui import icons, theme, widgets
from game.ui.panels import plot
from game.ui.panels.battle_overlay import name_of
from game.ui.theme import px
from game.ui.widgets.field_map import draw_map

_BEST_SHOWN, _MOST_FALLEN_SHOWN = 3, 150
type _Frame = MatchFrame[ReplayStatus]


class BattleReport(NamedTuple):
    you: int | None
    """The player's side, if they have one."""
    reasons: list[Reason]
    fallen: list[Shots]

    @classmethod
    def of(cls, replay: Replay, you: int | None = None) -> Self:
        return cls(you, reasons_for(replay, you), [Evidence(replay, side).shots(Event.DEATH) for side in range(2)])

    def draw_reasons(self, frame: _Frame) -> int | None:
        """Return the tick of a reason that was clicked."""
        winner, wanted = frame.status.replay.outcome.winner, None
        is_yours = self.you is not None and winner != "draw"
        widgets.heading("Why" if not is_yours else "Why you won" if winner == SIDES[self.you or 0] else "Why you lost")
        for number, reason in enumerate(self.reasons, 1):
            wrap = imgui.get_content_region_avail().x - px(72)
            height = imgui.calc_text_size(reason.sentence, wrap_width=wrap).y + px(12)
            if widgets.button(
                f"Reason {number}", "Click to watch this moment.", label="", width=widgets.FILL, height=height
            ):
                wanted = reason.tick
            rect, ink = widgets.last_rect(), widgets.packed(palette.TEXT)
            corner, font = (rect.x + px(10), rect.y + px(6)), (imgui.get_font(), imgui.get_font_size())
            imgui.get_window_draw_list().add_text(*font, corner, ink, reason.sentence, wrap_width=wrap)
            with theme.font(theme.SMALL):
                when = f"{icons.PLAY} {widgets.clock(reason.tick * TICK)}"
                widgets.write(rect.right - px(8), rect.y + px(8), when, palette.ACCENT, align=1)
        if self.you is not None and winner != SIDES[self.you]:
            widgets.text(f"{icons.HINT}  {self.reasons[0].advice}", palette.ACCENT_BRIGHT)
        return wanted

    def draw_maps(self, frame: _Frame, colours: list[palette.Colour]) -> int | None:
        """Return the tick just before a robot fell, if its cross was clicked."""
        widgets.heading("Where they fell")
        width, wanted = widgets.share_of_row(2), None
        canvas, arm = imgui.get_window_draw_list(), px(2.5)
        for side, (deaths, colour) in enumerate(zip(self.fallen, colours, strict=True)):
            if side:
                imgui.same_line()
            imgui.begin_group()
            tip = "Each cross is a robot that was destroyed. Click one to see it happen."
            camera = draw_map(f"{SIDES[side]} losses", tip, frame.field, width, px(124))
            xs, ys = camera.to_screen(deaths.ends.real, deaths.ends.imag)
            if imgui.is_item_clicked() and len(xs):
                nearest = np.hypot(xs - imgui.get_mouse_pos().x, ys - imgui.get_mouse_pos().y).argmin()
                wanted = int(deaths.ticks[nearest]) - 2 * TICKS_PER_SECOND
            ink, every = widgets.packed(colour), 1 + len(xs) // _MOST_FALLEN_SHOWN
            for x, y in zip(xs[::every].tolist(), ys[::every].tolist(), strict=True):
                canvas.add_line((x - arm, y - arm), (x + arm, y + arm), ink, px(1.5))
                canvas.add_line((x - arm, y + arm), (x + arm, y - arm), ink, px(1.5))
            with theme.font(theme.SMALL):
                widgets.text(f"{widgets.shortened(frame.names[side], width - px(64))} lost {len(xs)}", colour, wrap=-1)
            imgui.end_group()
        return wanted


def draw_figures(frame: _Frame, colours: list[palette.Colour], selected: int | None) -> int | None:
    """Draw each side's losses, accuracy and best robots. Return the robot that the player picked, if any."""
    replay, costs = frame.status.replay, costs_of(frame.field.scene)
    widgets.heading("Health lost, %")
    health = replay.tables["health"][:: (every := 1 + replay.frames // 300)]
    losses = (1 - np.average(health[:, team.units], 1, costs[team.units]) / HEALTH_STEPS for team in frame.field.teams)
    lines = [plot.Line(100 * lost, colour) for lost, colour in zip(losses, colours, strict=True)]
    seconds = np.arange(len(health), dtype=float) * every * TICKS_PER_FRAME * TICK
    plot.draw("Damage", seconds, lines, (0, 100), px(100), [ChartMarker(frame.field.ticks * TICK, "Now")])
    picked = None
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(3))
    for side, (record, team) in enumerate(zip(replay.sides, frame.field.teams, strict=True)):
        widgets.heading(widgets.shortened(record.name, px(240)), colours[side])
        shots, hits = sum(robot.shots for robot in record.robots), sum(robot.hits for robot in record.robots)
        accuracy = f"{hits / shots:.0%} of {shots:,} shots" if shots else "never fired"
        widgets.fact("Accuracy", accuracy, "The share of its shots that hit.", name=f"{SIDES[side]} accuracy")
        tip = "In a rifleman's hit points: other robots count by their cost."
        widgets.fact("Damage taken", f"{replay.outcome.damage_taken[side]:.0f}", tip, name=f"{SIDES[side]} damage")
        ranked = sorted(zip(team.units, record.robots, strict=True), key=lambda entry: -entry[1].damage_dealt)
        for place, (robot, own) in enumerate(ranked[:_BEST_SHOWN], 1):
            tip = f"A {own.robot_class}, and one of the side's best. Click to mark it on the field."
            stats = f"{own.damage_dealt:.0f} damage, {own.kills} kill{'s' * (own.kills != 1)}"
            if widgets.row(f"{SIDES[side]} best {place}", tip, robot == selected, stats, label=name_of(replay, robot)):
                picked = robot
    imgui.pop_style_var()
    return picked
