"""What lies over the field while a battle is watched: the score, the latest kills and a map."""

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.files.replay import HEALTH_STEPS, Replay
from game.model.outcome import SIDES
from game.play.matches.match import MatchFrame
from game.play.matches.playback import ReplayStatus
from game.rules.victory import VictoryRules
from game.sim.classes import costs_of
from game.sim.state import TICK, TICKS_PER_SECOND, to_ticks
from game.ui import icons, theme, widgets
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.field_map import draw_minimap
from game.ui.widgets.insignia import paint_badge

_SIDE_WIDTH, _CLOCK_WIDTH, _HEIGHT = 226, 92, 42
_KILLS_SHOWN, _TICKS_A_KILL_IS_SHOWN = 3, to_ticks(3)
_STALEMATE_WARNING = 15


def draw(frame: MatchFrame[ReplayStatus], view: FieldView, field: Rect, bottom: float, footnote: str) -> None:
    """`bottom` is where the controls below begin."""
    with widgets.card("Scores", field.centre_x, field.y + px(8), (0.5, 0)):
        imgui.internal.bring_window_to_display_front(imgui.internal.get_current_window())
        _draw_side(frame, 0, view.liveries[0])
        imgui.same_line()
        _draw_clock(frame)
        imgui.same_line()
        _draw_side(frame, 1, view.liveries[1])
        if footnote:
            imgui.dummy((0, px(14)))
            with theme.font(theme.SMALL):
                widgets.write(field.centre_x, widgets.last_rect().y - px(2), footnote, palette.ACCENT, align=0.5)
    colours = view.liveries[0].hull, view.liveries[1].hull
    if view.camera.zoom > 1:
        with widgets.card("Map", field.x + px(8), bottom - px(6), (0, 1), clickable=False, padding=(3, 3)):
            draw_minimap(frame.field, view.camera, colours, px(150))
    kills = [
        kill for kill in frame.status.kills[-_KILLS_SHOWN:] if frame.field.ticks - kill.tick < _TICKS_A_KILL_IS_SHOWN
    ]
    if kills and not frame.outcome:
        with (
            widgets.card("Kills", field.right - px(8), bottom - px(6), (1, 1), clickable=False),
            theme.font(theme.SMALL),
        ):
            for kill in kills:
                for robot in (kill.killer, kill.victim):
                    colour, icon = colours[robot >= frame.field.blue_robots], f"{icons.SKULL} " * (robot == kill.victim)
                    widgets.text(icon + name_of(frame.status.replay, robot), colour, wrap=-1)
                    imgui.same_line()
                imgui.new_line()


def name_of(replay: Replay, robot: int) -> str:
    blue = len(replay.sides[0].robots)
    return replay.sides[robot >= blue].name_of(robot - blue * (robot >= blue))[:30]


def _draw_side(frame: MatchFrame[ReplayStatus], side: int, livery: Livery) -> None:
    """Draw a side's badge, name, robots and health. The red side mirrors the blue."""
    rows, victory = frame.field.teams[side].units, frame.field.rules.get(VictoryRules.name)
    health = frame.field.scene.arms["health"][rows] / HEALTH_STEPS
    share, left = float(np.average(health, weights=costs_of(frame.field.scene)[rows])), int((health > 0).sum())
    imgui.dummy((px(_SIDE_WIDTH), px(_HEIGHT)))
    tip = f"{left} robots are left, with {share:.0%} of the army's health."
    widgets.explain(f"{SIDES[side]} robots", f"{tip} {victory.victory.explanation}" if victory else tip)
    rect = widgets.last_rect()
    paint_badge(Rect(rect.right - rect.height if side else rect.x, rect.y, rect.height, rect.height), livery)
    bar = Rect(rect.x + px(50) * (not side), rect.y + px(26), rect.width - px(50), px(8))
    outer, inner = (bar.right, bar.x) if side else (bar.x, bar.right)
    with theme.font(19, display=True):
        count = f"{icons.FLAG} {int(victory.points[side])}" if victory else str(left)
        widgets.write(inner, rect.y + px(2), count, palette.FLAG if victory else palette.TEXT, align=1 - side)
        name = widgets.shortened(frame.names[side], bar.width - imgui.calc_text_size(count).x - px(8))
        widgets.write(outer, rect.y + px(2), name, livery.hull, align=side)
    _draw_bar(bar, share, livery.hull, side)
    if victory:
        _draw_bar(
            Rect(bar.x, bar.bottom + px(3), bar.width, px(4)),
            victory.points[side] / victory.victory.target,
            palette.FLAG,
            side,
        )


def _draw_bar(rect: Rect, share: float, colour: palette.Colour, side: int) -> None:
    width = rect.width * min(share, 1)
    widgets.fill(rect, palette.HOVERED)
    widgets.fill(rect._replace(x=rect.right - width if side else rect.x, width=width), colour)


def _draw_clock(frame: MatchFrame[ReplayStatus]) -> None:
    arena, ticks = frame.status.replay.arena.first_task, frame.field.ticks
    note, tip = (
        f"of {widgets.clock(arena.time_limit)}",
        f"The battle ends at {widgets.clock(arena.time_limit)} at the latest.",
    )
    if arena.victory:
        note = f"next wave in {-ticks % to_ticks(arena.victory.reinforce) // TICKS_PER_SECOND + 1}"
        tip += f" The fallen return every {arena.victory.reinforce:g} seconds."
    elif (quiet := arena.stalemate - frame.status.quiet_ticks // TICKS_PER_SECOND) < _STALEMATE_WARNING:
        note = f"stalemate in {max(quiet, 0):.0f}"
    imgui.dummy((px(_CLOCK_WIDTH), px(_HEIGHT)))
    widgets.explain("Clock", tip)
    rect = widgets.last_rect()
    with theme.font(24, display=True):
        widgets.write(
            rect.centre_x,
            rect.y + px(1),
            widgets.clock(ticks * TICK),
            align=0.5,
        )
    with theme.font(12.5):
        widgets.write(rect.centre_x, rect.y + px(27), note, palette.MUTED, align=0.5)
