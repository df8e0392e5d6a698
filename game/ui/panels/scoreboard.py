"""The panel beside a battle: how it stands, and the report on how it went."""

import numpy as np
from imgui_bundle import imgui

from game.files.replay import HEALTH_STEPS, TICKS_PER_FRAME, RobotRecord
from game.model.outcome import SIDES
from game.play.matches.match import MatchFrame
from game.play.matches.playback import ReplayStatus
from game.play.training.charts import ChartMarker
from game.rules.victory import VictoryFrame, VictoryRules
from game.sim.classes import RIFLEMAN, costs_of
from game.sim.state import TICKS_PER_SECOND, to_ticks
from game.ui import icons, palette, theme, widgets
from game.ui.panels import plot
from game.ui.theme import px

_KILLS_SHOWN, _BEST_SHOWN = 9, 3


def draw_live(frame: MatchFrame[ReplayStatus]) -> None:
    arena, seconds = frame.status.replay.arena.first_task, frame.field.ticks / TICKS_PER_SECOND
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(3))
    for side, colour in enumerate(palette.SIDES):
        _side_heading(frame, side)
        health = frame.field.scene.arms["health"][frame.field.teams[side].units] / HEALTH_STEPS
        left, costs = int((health > 0).sum()), costs_of(frame.field.scene)[frame.field.teams[side].units]
        if victory := frame.field.rules.get(VictoryRules.name):
            _draw_points(victory, side)
        tip = (
            f"The fallen return every {arena.victory.reinforce:g} seconds."
            if arena.victory
            else "A side with none left loses."
        )
        widgets.fact("Robots left", str(left), tip, name=f"{SIDES[side]} robots")
        widgets.meter(left / len(health), colour)
        tip, share = "Its robots' health, each counted by its cost.", float(np.average(health, weights=costs))
        widgets.fact("Health", f"{share:.0%}", tip, name=f"{SIDES[side]} health")
        widgets.meter(share, colour)
    widgets.heading("Clock")
    time_left = widgets.clock(max(arena.time_limit - seconds, 0))
    widgets.fact("Time limit in", time_left, "The battle ends when this runs out.")
    if arena.victory:
        wave = to_ticks(arena.victory.reinforce)
        widgets.fact(
            "Next wave in", widgets.clock(-frame.field.ticks % wave / TICKS_PER_SECOND), "The fallen return then."
        )
    elif arena.stalemate < arena.time_limit:
        quiet = max(arena.stalemate - frame.status.quiet_ticks // TICKS_PER_SECOND, 0)
        tip = f"Any hit resets this. After {arena.standoff:g} seconds without one, a ring herds the robots together."
        widgets.fact("Stalemate in", widgets.clock(quiet), tip)
    widgets.heading("Kills")
    with theme.font(theme.SMALL):
        for kill in reversed(frame.status.kills[-_KILLS_SHOWN:]):
            widgets.muted(widgets.clock(kill.tick / TICKS_PER_SECOND), wrap=-1)
            for offset, robot in ((48, kill.killer), (166, kill.victim)):
                imgui.same_line(px(offset))
                widgets.text(_name_of(frame, robot), palette.SIDES[robot >= frame.field.blue_robots], wrap=-1)
            widgets.explain("Kill", "The robot on the left destroyed the one on the right.")
            rect = widgets.last_rect()
            widgets.write(rect.x - px(28), rect.y, icons.SKULL, palette.MUTED)
    imgui.pop_style_var()


def _draw_points(state: VictoryFrame, side: int) -> None:
    victory, points = state.victory, state.points[side]
    title = "Seconds on the hill" if victory.kind == "hill" else "Flags carried home"
    widgets.fact(
        title, f"{int(points)} of {victory.target:g}", victory.explanation, palette.FLAG, f"{SIDES[side]} points"
    )
    widgets.meter(min(points / victory.target, 1), palette.FLAG)


def draw_report(frame: MatchFrame[ReplayStatus], selected: int | None) -> int | None:
    """Draw the report, and return the robot that the player picked, if any."""
    widgets.heading("Health lost, %")
    health = frame.status.replay.tables["health"]
    costs = costs_of(frame.field.scene)
    losses = (1 - np.average(health[:, team.units], 1, costs[team.units]) / HEALTH_STEPS for team in frame.field.teams)
    lines = [plot.Line(100 * lost, colour) for lost, colour in zip(losses, palette.SIDES, strict=True)]
    seconds = np.arange(len(health)) * TICKS_PER_FRAME / TICKS_PER_SECOND
    plot.draw("Damage", seconds, lines, (0, 100), px(110), [ChartMarker(frame.field.ticks / TICKS_PER_SECOND, "Now")])
    picked, first = None, 0
    imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(3))
    for side, record in enumerate(frame.status.replay.sides):
        _side_heading(frame, side)
        shots, hits = sum(robot.shots for robot in record.robots), sum(robot.hits for robot in record.robots)
        accuracy = f"{hits / shots:.0%} of {shots:,} shots" if shots else "never fired"
        widgets.fact("Accuracy", accuracy, "The share of its shots that hit.", name=f"{SIDES[side]} accuracy")
        taken = f"{frame.status.replay.outcome.damage_taken[side]:.0f}"
        widgets.fact(
            "Damage taken",
            taken,
            "In a rifleman's hit points: other robots count by their cost.",
            name=f"{SIDES[side]} damage",
        )
        ranked = sorted(enumerate(record.robots, first), key=lambda entry: -entry[1].damage_dealt)
        for place, (robot, own) in enumerate(ranked[:_BEST_SHOWN], 1):
            tip = f"One of its best robots, with brain {own.brain}. Click to mark it on the field."
            name = f"{SIDES[side]} best {place}"
            if widgets.row(name, tip, robot == selected, _robot_stats(own), label=_name_of(frame, robot)):
                picked = robot
        first += len(record.robots)
    imgui.pop_style_var()
    return picked


def _side_heading(frame: MatchFrame[ReplayStatus], side: int) -> None:
    widgets.heading(widgets.shortened(frame.status.replay.names[side], px(190)), palette.SIDES[side])


def _name_of(frame: MatchFrame[ReplayStatus], robot: int) -> str:
    side = robot >= frame.field.blue_robots
    place = robot - side * frame.field.blue_robots
    robot_class = frame.status.replay.sides[side].robots[place].robot_class
    return f"{(SIDES[side] if robot_class == RIFLEMAN else robot_class).title()} {place + 1}"


def _robot_stats(robot: RobotRecord) -> str:
    return f"{robot.damage_dealt:.0f} damage, {robot.kills} kill{'s' * (robot.kills != 1)}"
