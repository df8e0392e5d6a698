"""Commanding platoons, against the computer or a second player."""

import math
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.model.outcome import SIDES
from game.play.matches.commander import computer_orders
from game.play.matches.territory import (
    PLATOON_SIZE,
    PLATOONS,
    POINT_RADIUS,
    TIME_LIMIT_TICKS,
    WAVE_TICKS,
    ModeOrder,
    Order,
    Territory,
    read_map,
)
from game.sim.definition import Point
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, palette, widgets
from game.ui.choosers.line_up import LineUp
from game.ui.choosers.pickers import map_entries, team_entries
from game.ui.dialogs.dialog import Answer, Question
from game.ui.field import territory_map
from game.ui.field.view import FieldView, Pointer
from game.ui.pace import Pace
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_RIVALS = {
    "Computer": "The computer gives red's orders.",
    "A friend": "A second player gives red's orders, with the keyboard.",
}
_RULES = (
    "You are blue. Choose a platoon, then click where it should go.\n\n"
    "A zone goes to the side with more robots in it, and adds one to its score each second.\n\n"
    "Robots see their platoon's order as a flag, so pick teams that were trained to go to one and shoot, "
    "as on Hold the flag.\n\nThe fallen return in waves, which are larger the more zones the other side holds."
)


class TerritoryScreen(Screen):
    game: Territory
    view: FieldView
    _playing: bool

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._pace, self._rival = Pace({"1x": 1, "2x": 2, "4x": 4}), "Computer"
        teams = team_entries(app.keeper.workspace)
        self._line_up = LineUp(app.dialogs, teams, ("Troopers", "Troopers"), map_entries(), read_map, self._reset)
        self._reset()

    def open_level(self, path: Path) -> None:
        self._line_up.levels.choose_file(path)

    def open_team(self, path: Path) -> None:
        self._line_up.sides[0].choose_file(path)

    def enter(self) -> None:
        self._line_up.relist(team_entries(self.app.keeper.workspace), map_entries())

    def leave(self) -> None:
        self._pace.paused = True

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
            self.draw_result(field)

    def give_up(self) -> None:
        self._reset()

    def _reset(self) -> None:
        blue, red = self._line_up.teams
        self.begin(Territory(self._line_up.level, blue, red, secrets.randbelow(100_000)))
        self._playing = False

    def begin(self, game: Territory) -> None:
        self.game, self.view = game, FieldView(self.app.window, game.world, wrecks_stay=True)
        self._playing, self._pace.paused = True, True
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
        badges = (
            platoon
            for platoon in range(PLATOONS)
            if math.dist(territory_map.badge_of(self.view, self.game, 0, platoon), pointer.at) < reach
        )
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
        self.game.apply(Order(side, self._chosen[side], to))
        self.app.sound.play("click")

    def _draw_setup(self) -> None:
        self._line_up.draw("Map", "Any level with two spawns and some flags is a map. Its flags are the zones.")
        widgets.heading("Play against")
        self._rival = widgets.segments(_RIVALS, self._rival)
        imgui.dummy((0, px(6)))
        self._playing = widgets.button(
            "Start", "Begin the game.", icons.PLAY, lit=True, width=widgets.FILL, height=px(46)
        )

    def _draw_side(self, side: int) -> None:
        game, colour, name = self.game, palette.SIDES[side], SIDES[side]
        is_human = side == 0 or self._rival == "A friend"
        commander = self._rival if side else "You"
        widgets.heading(widgets.shortened(f"{commander}: {game.teams[side].name}", px(180)), colour)
        widgets.title(f"{int(game.scores[side])} of {game.target_score}")
        widgets.meter(game.scores[side] / game.target_score, colour, height=10)
        widgets.fact("Zones held", str(game.held_by(side)), "Each scores one a second.", name=f"{name} points")
        wait = math.ceil((WAVE_TICKS - game.world.ticks % WAVE_TICKS) / TICKS_PER_SECOND)
        tip = "The fallen come back at the spawn, in waves."
        widgets.fact(
            f"Returning in {wait} s", f"{min(game.wave_size(side), game.fallen(side))} robots", tip, name=f"{name} wave"
        )
        widgets.heading("Platoons", colour)
        letters = territory_map.letters_of(game)
        for platoon in range(PLATOONS):
            order, chosen = game.order_of(side, platoon), is_human and platoon == self._chosen[side]
            detail = f"{game.strength(side, platoon)} of {PLATOON_SIZE}" + (
                f", to {letters[order]}" if order in letters else ""
            )
            mode = f": {game.play[side][game.mode_of(side, platoon)]}" if game.play[side] else ""
            if widgets.row(
                f"{name} platoon {platoon + 1}",
                "Its strength and its order.",
                chosen,
                detail,
                label=f"{platoon + 1}{mode}" if mode else f"Platoon {platoon + 1}",
            ):
                self._chosen[side] = platoon
        if is_human and game.play[side]:
            self._draw_modes(side)
        imgui.dummy((0, px(4)))
        if side == 0:
            widgets.text(
                "Click the field to send the chosen platoon there. "
                f"Click a badge, or press {keys.NEXT_PLATOON.first_key}, to choose another.",
                palette.MUTED,
            )
            left = widgets.clock((TIME_LIMIT_TICKS - game.world.ticks) / TICKS_PER_SECOND)
            widgets.fact("Time left", left, "When it runs out, the side with the higher score wins.")
            if widgets.button("Give up", "End this game.", icons.STOP):
                end = Answer("End it", "Abandon this game.", self.give_up)
                self.app.dialogs.open(Question("End this game?", "It cannot be taken up again.", end))
        elif is_human:
            widgets.text(
                f"{keys.RED_UP.first_key} and {keys.RED_DOWN.first_key} choose a platoon, "
                f"{keys.RED_LEFT.first_key} and {keys.RED_RIGHT.first_key} a zone. "
                f"{keys.RED_SEND.first_key} sends it there.",
                palette.MUTED,
            )

    def _draw_modes(self, side: int) -> None:
        platoon, key, names = self._chosen[side], (keys.NEXT_MODE, keys.RED_MODE)[side], self.game.play[side]
        widgets.heading(f"Mode of platoon {platoon + 1}", palette.SIDES[side])
        mode = self.game.mode_of(side, platoon)
        chosen = (mode + key.pressed()) % len(names)
        for index, name in enumerate(names):
            tip = f"Order the chosen platoon to act as it learned to in this task.  ({key.shown_as})"
            if widgets.row(f"{SIDES[side]} mode {index + 1}", tip, index == mode, label=name):
                chosen = index
        if chosen != mode:
            self.game.apply(ModeOrder(side, platoon, chosen))
            self.app.sound.play("click")

    def _draw_field(self, rect: Rect) -> None:
        game, view, against_friend = self.game, self.view, self._rival == "A friend"
        territory_map.draw_points(view, game)
        with view.drawing(rect, self._pace.blend, trails=self.app.preferences.trails, flags=False):
            if self._playing:
                territory_map.draw_platoons(view, game, dict(enumerate(self._chosen[: 1 + against_friend])))
            if self._playing and against_friend:
                view.painter.dashed_circle(*game.points[self._red_target].at, POINT_RADIUS + 10, 4, palette.RED)
        if self._playing and self._pace.paused and not game.winner:
            with widgets.card("Paused", rect.x + rect.width / 2, rect.y + px(8), (0.5, 0)):
                words = "Paused" if game.world.ticks else "Give your first orders"
                imgui.align_text_to_frame_padding()
                widgets.text(words, wrap=-1)
                imgui.same_line(spacing=px(12))
                if widgets.button("Go", f"Let time run.  ({keys.PAUSE.shown_as})", icons.PLAY, lit=True):
                    self._pace.paused = False

    def draw_result(self, rect: Rect) -> None:
        winner, (blue, red) = self.game.winner, self.game.scores
        assert winner is not None
        with widgets.card("Result", rect.x + rect.width / 2, rect.y + px(8), (0.5, 0), padding=(22, 14)):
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
