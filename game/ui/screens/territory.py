"""Commanding platoons, against the computer or a second player."""

import math
import secrets
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.modes.commander import computer_orders
from game.modes.territory import (
    PLATOON_SIZE,
    PLATOONS,
    POINT_RADIUS,
    TIME_LIMIT_TICKS,
    WAVE_TICKS,
    Order,
    Territory,
    read_map,
)
from game.sim.definition import Point
from game.sim.outcome import SIDES
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, palette, widgets
from game.ui.field.view import FieldView, Pointer
from game.ui.line_up import LineUp
from game.ui.pace import Pace
from game.ui.palette import faded
from game.ui.pickers import map_entries, team_entries
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_RIVALS = {
    "Computer": "The computer gives red's orders.",
    "A friend": "A second player gives red's orders, with the arrow keys.",
}
_RULES = (
    "A point goes to the side with more robots on it, and scores one a second.\n\n"
    "Robots see their platoon's order as a flag, so pick teams that were trained to go to one and shoot, "
    "as on Hold the flag.\n\nThe fallen return in waves, which are larger for the side that is behind."
)


class TerritoryScreen(Screen):
    game: Territory
    view: FieldView

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._pace, self._rival = Pace({"1x": 1, "2x": 2, "4x": 4}), "Computer"
        teams = team_entries(app.keeper.bench)
        self._line_up = LineUp(app.dialogs, teams, ("Troopers", "Troopers"), map_entries(), read_map, self._reset)
        self._reset()

    def open_level(self, path: Path) -> None:
        self._line_up.levels.choose_file(path)

    def open_team(self, path: Path) -> None:
        self._line_up.sides[0].choose_file(path)

    def cancel(self) -> bool:
        """Escape pauses a game before it abandons one."""
        if self._playing and not self.game.winner and not self._pace.paused:
            self._pace.paused = True
            return True
        return False

    def advance(self, elapsed: float) -> None:
        self.is_moving = self._playing and not self._pace.paused and not self.game.winner
        if self._playing and not self.game.winner:
            owners = [point.owner for point in self.game.points]
            self._pace.run(self.tick, elapsed)
            if self.game.winner or owners != [point.owner for point in self.game.points]:
                self.app.sound.play("success" if self.game.winner else "place")
        if self.is_moving:
            self.view.effects.update(elapsed, self.app.sound)

    def draw(self) -> None:
        left, field, right = columns(270, 270)
        with self.top_bar("Territory"):
            if self._playing:
                self.move_to_bar_end(self._pace.controls_width())
                self._pace.draw_controls()
        for side, rect in enumerate((left, right)):
            with widgets.panel(SIDES[side], rect):
                if self._playing:
                    self._draw_side(side)
                elif side == 0:
                    self._draw_setup()
                else:
                    widgets.heading("Rules")
                    widgets.text(f"The first side to score {self.game.target_score} wins. {_RULES}", palette.MUTED)
        pointer = self.view.interact(field)
        if self._playing and not self.game.winner:
            self._obey_blue(pointer)
            if self._rival == "A friend":
                self._obey_red()
        self._draw_field(field)
        if self.game.winner:
            self._draw_result(field)

    def _reset(self) -> None:
        blue, red = self._line_up.teams
        self.game = Territory(self._line_up.level, blue, red, secrets.randbelow(100_000))
        self.view = FieldView(self.app.window, self.game.world, wrecks_stay=True)
        self._playing = self._pace.paused = False
        self._chosen, self._red_target = [0, 0], 0

    def tick(self) -> None:
        for order in computer_orders(self.game, side=1) if self._rival == "Computer" else ():
            self.game.apply(order)
        self.game.tick()

    def _obey_blue(self, pointer: Pointer) -> None:
        self._chosen[0] = (self._chosen[0] + keys.NEXT_PLATOON.pressed()) % PLATOONS
        if not pointer.pressed:
            return
        reach = px(13) / self.view.camera.scale
        badges = (platoon for platoon in range(PLATOONS) if math.dist(self._badge_of(0, platoon), pointer.at) < reach)
        if (platoon := next(badges, None)) is not None:
            self._chosen[0] = platoon
        else:
            points = (point.at for point in self.game.points if math.dist(point.at, pointer.at) <= POINT_RADIUS)
            self._send(0, next(points, self.view.camera.on_field(*pointer.at)))

    def _obey_red(self) -> None:
        self._chosen[1] = (self._chosen[1] + keys.RED_DOWN.pressed() - keys.RED_UP.pressed()) % PLATOONS
        self._red_target = (self._red_target + keys.RED_RIGHT.pressed() - keys.RED_LEFT.pressed()) % len(
            self.game.points
        )
        if keys.RED_SEND.pressed():
            self._send(1, self.game.points[self._red_target].at)

    def _send(self, side: int, to: Point) -> None:
        """The next platoon is then chosen, so that four clicks give four orders."""
        self.game.apply(Order(side, self._chosen[side], to))
        self._chosen[side] = (self._chosen[side] + 1) % PLATOONS
        self.app.sound.play("click")

    def _draw_setup(self) -> None:
        self._line_up.draw(
            "Map", "Any level with two spawns and some flags is a map. Its flags are the control points."
        )
        widgets.heading("Play against")
        self._rival = widgets.segments(_RIVALS, self._rival)
        imgui.dummy((0, px(6)))
        self._playing = widgets.button(
            "Start", "Begin the game.", icons.PLAY, lit=True, width=widgets.FILL, height=px(46)
        )

    def _draw_side(self, side: int) -> None:
        game, colour, name = self.game, palette.SIDES[side], SIDES[side]
        is_human = side == 0 or self._rival == "A friend"
        widgets.heading(widgets.shortened(game.teams[side].name, px(170)), colour)
        widgets.title(f"{int(game.scores[side])} of {game.target_score}")
        widgets.meter(game.scores[side] / game.target_score, colour, height=10)
        widgets.fact("Points held", str(game.held_by(side)), "Each scores one a second.", name=f"{name} points")
        wait = math.ceil((WAVE_TICKS - game.world.ticks % WAVE_TICKS) / TICKS_PER_SECOND)
        tip = "How many of the fallen come back at the spawn, and when."
        widgets.fact("Next wave", f"up to {game.wave_size(side)} in {wait} s", tip, name=f"{name} wave")
        widgets.heading("Platoons", colour)
        letters = {point.at: letter for point, letter in zip(game.points, ascii_uppercase, strict=False)}
        for platoon in range(PLATOONS):
            order, chosen = game.order_of(side, platoon), is_human and platoon == self._chosen[side]
            detail = f"{game.strength(side, platoon)} of {PLATOON_SIZE}" + (
                f", to {letters[order]}" if order in letters else ""
            )
            if widgets.row(
                f"{name} platoon {platoon + 1}",
                "Its strength and its order.",
                chosen,
                detail,
                label=f"Platoon {platoon + 1}",
            ):
                self._chosen[side] = platoon
        imgui.dummy((0, px(4)))
        if side == 0:
            widgets.text(
                "Click the field to send the chosen platoon there. Click a badge, or press Tab, to choose another.",
                palette.MUTED,
            )
            left = widgets.clock((TIME_LIMIT_TICKS - game.world.ticks) / TICKS_PER_SECOND)
            widgets.fact("Time left", left, "When it runs out, the side with the higher score wins.")
        elif is_human:
            widgets.text("Up and Down choose a platoon, Left and Right a point. Enter sends it there.", palette.MUTED)

    def _badge_of(self, side: int, platoon: int) -> Point:
        """Fanned out, so that platoons in one place can be told apart."""
        (x, y), angle = self.game.centre_of(side, platoon), math.tau * (platoon + 0.5) / PLATOONS
        distance = px(19) / self.view.camera.scale
        return x - distance * math.cos(angle), y + distance * math.sin(angle)

    def _draw_field(self, rect: Rect) -> None:
        game, view, floor = self.game, self.view, self.app.window.floor_painter
        humans = (0, 1) if self._rival == "A friend" else (0,)
        for point in game.points:
            colour = palette.STEEL if point.owner is None else palette.SIDES[point.owner]
            floor.discs(*point.at, POINT_RADIUS, faded(colour, 0.1 if point.owner is None else 0.22))
            floor.discs(*point.at, POINT_RADIUS, faded(palette.STEEL, 0.35), ring=4)
            if point.hold:
                floor.discs(
                    *point.at,
                    POINT_RADIUS,
                    palette.SIDES[point.hold < 0],
                    ring=4,
                    angle=math.pi / 2,
                    wedge=math.pi * abs(point.hold),
                )
        with view.drawing(rect, self._pace.blend, trails=self.app.preferences.trails, flags=False):
            for side in humans if self._playing else ():
                for platoon in range(PLATOONS):
                    colour = faded(palette.SIDES[side], 0.8 if platoon == self._chosen[side] else 0.3)
                    view.painter.lines(*self._badge_of(side, platoon), *game.order_of(side, platoon), 0.8, colour)
                    view.painter.discs(*game.order_of(side, platoon), 7, colour, ring=2)
            if self._playing and 1 in humans:
                view.painter.dashed_circle(*game.points[self._red_target].at, POINT_RADIUS + 10, 4, palette.RED)
        for point, letter in zip(game.points, ascii_uppercase, strict=False):
            view.label(point.at[0], point.at[1] + POINT_RADIUS, letter, palette.TEXT, palette.WELL)
        for side in range(2 if self._playing else 0):
            for platoon in range(PLATOONS):
                backing = palette.ACCENT if side in humans and platoon == self._chosen[side] else palette.SIDES[side]
                view.label(*self._badge_of(side, platoon), str(platoon + 1), palette.WELL, backing)

    def _draw_result(self, rect: Rect) -> None:
        winner, (blue, red) = self.game.winner, self.game.scores
        assert winner is not None
        with widgets.card("Result", rect.x + rect.width / 2, rect.y + px(40), (0.5, 0), padding=(22, 14)):
            colour = palette.TEXT if winner == "draw" else palette.SIDES[SIDES.index(winner)]
            widgets.title(
                "A draw"
                if winner == "draw"
                else f"{winner.title()} wins, {int(max(blue, red))} to {int(min(blue, red))}",
                colour,
                -1,
            )
            if widgets.button("Play again", "Back to the choice of teams and map.", icons.UNDO, lit=True):
                self._reset()
