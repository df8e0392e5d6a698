"""Commanding platoons, against the computer or a second player."""

import math
from functools import partial

from imgui_bundle import imgui

from game.art import palette
from game.art.artist import PLAIN_LIVERIES
from game.model.outcome import SIDES
from game.play.matches.commander import computer_orders
from game.play.matches.match import MatchFrame
from game.play.matches.territory import (
    PLATOONS,
    POINT_RADIUS,
    TIME_LIMIT_TICKS,
    WAVE_TICKS,
    ModeOrder,
    Order,
    Territory,
    TerritoryStatus,
    read_map,
)
from game.sim.definition import Point
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, widgets
from game.ui.choosers.match_chooser import MatchChooser
from game.ui.choosers.pickers import map_options
from game.ui.choosers.seed_box import random_seed
from game.ui.dialogs.dialog import Answer
from game.ui.field import territory_map
from game.ui.field.view import Pointer
from game.ui.screens.match import MatchScreen, colour_of, points_headline
from game.ui.screens.screen import MenuEntry
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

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


class TerritoryScreen(MatchScreen[TerritoryStatus]):
    route, title, is_kept = "territory", "Territory", True
    panel_widths, shows_flags, dropped_side = (270, 270), False, 0
    menu_entry = MenuEntry(11, "Territory", icons.TERRITORY, "Command platoons", "Take and hold zones with robots.")

    def __init__(self, services: Services, game: Territory | None = None) -> None:
        """With a `game`, there is no choice of teams or map."""
        super().__init__(services)
        self._rival, self._chosen, self._red_target = "Computer", [0, 0], 0
        if game:
            self._start(game)
        else:
            self.chooser = MatchChooser(services, ("Troopers", "Troopers"), map_options, read_map, self._show_setup)
            self._show_setup()

    @property
    def is_cinematic(self) -> bool:
        """Never, because a commander needs the whole map, and the list of platoons."""
        return False

    def leave(self) -> None:
        self.runner.pace.paused = True

    def give_up(self) -> None:
        self._show_setup()

    def _show_setup(self) -> None:
        self.begin(self._new_game(), PLAIN_LIVERIES)

    def _new_game(self) -> Territory:
        assert self.chooser is not None
        (blue, red), commander = self.chooser.teams, computer_orders if self._rival == "Computer" else None
        return Territory(self.chooser.level, blue, red, random_seed(), commander)

    def _start(self, game: Territory) -> None:
        self.begin(game, PLAIN_LIVERIES, is_running=True)
        self.runner.pace.paused, self._chosen, self._red_target = True, [0, 0], 0

    def notice_changes(self, before: MatchFrame[TerritoryStatus]) -> None:
        if before.status.zones_held != self.frame.status.zones_held:
            self.services.sound.play("place")

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        for side, rect in enumerate((left, right)):
            with widgets.panel(SIDES[side], rect):
                if self.is_running:
                    self._draw_side(side)
                elif side == 0 and self.chooser:
                    self._draw_setup(self.chooser)
                else:
                    widgets.heading("Rules")
                    target = self.frame.status.target_score
                    widgets.muted(f"The first side to score {target} wins. {_RULES}")
        return middle

    def take_input(self, pointer: Pointer) -> None:
        if self.is_running and not self.frame.outcome:
            self._handle_blue_input(pointer)
            if self._rival == "A friend":
                self._handle_red_input()

    def _handle_blue_input(self, pointer: Pointer) -> None:
        self._chosen[0] = (self._chosen[0] + keys.NEXT_PLATOON.pressed()) % PLATOONS
        if not pointer.pressed:
            return
        reach = px(13) / self.view.camera.scale
        badge_of = partial(territory_map.badge_of, self.view, self.frame.status, 0)
        badges = (platoon for platoon in range(PLATOONS) if math.dist(badge_of(platoon), pointer.at) < reach)
        if (platoon := next(badges, None)) is not None:
            self._chosen[0] = platoon
        else:
            points = (point.at for point in self.frame.status.points if math.dist(point.at, pointer.at) <= POINT_RADIUS)
            self._send(0, next(points, self.view.camera.on_field(*pointer.at)))

    def _handle_red_input(self) -> None:
        self._chosen[1] = (self._chosen[1] + keys.RED_DOWN.pressed() - keys.RED_UP.pressed()) % PLATOONS
        step = keys.RED_RIGHT.pressed() - keys.RED_LEFT.pressed()
        self._red_target = (self._red_target + step) % len(self.frame.status.points)
        if keys.RED_SEND.pressed():
            self._send(1, self.frame.status.points[self._red_target].at)

    def _send(self, side: int, to: Point) -> None:
        self.runner.submit(Order(side, self._chosen[side], to))
        self.services.sound.play("click")

    def _draw_setup(self, chooser: MatchChooser) -> None:
        chooser.draw("Map", "Any level with two spawns and some flags is a map. Its flags are the zones.")
        widgets.heading("Play against")
        self._rival = widgets.segments(_RIVALS, self._rival)
        imgui.dummy((0, px(6)))
        if widgets.main_button("Start", "Begin the game.", icons.PLAY):
            self.background.later(lambda: self._start(self._new_game()))

    def _draw_side(self, side: int) -> None:
        game, colour, name = self.frame.status, palette.SIDES[side], SIDES[side]
        is_human = side == 0 or self._rival == "A friend"
        commander = self._rival if side else "You"
        widgets.heading(widgets.shortened(f"{commander}: {self.frame.names[side]}", px(180)), colour)
        widgets.title(f"Score {int(game.scores[side])} of {game.target_score}")
        widgets.meter(game.scores[side] / game.target_score, colour, height=10)
        widgets.fact("Zones held", str(game.zones_held[side]), "Each scores one a second.", name=f"{name} points")
        wait = math.ceil((WAVE_TICKS - self.frame.field.ticks % WAVE_TICKS) / TICKS_PER_SECOND)
        tip = "The fallen come back at the spawn, in waves."
        widgets.fact(f"Returning in {wait} s", f"{game.returning[side]} robots", tip, name=f"{name} wave")
        widgets.heading("Platoons", colour)
        letters = territory_map.letters_of(game)
        for platoon, (strength, size, _, order, mode_index) in enumerate(game.platoons[side]):
            chosen = is_human and platoon == self._chosen[side]
            detail = f"{strength} of {size}" + (f", to {letters[order]}" if order in letters else "")
            mode = f": {game.modes[side][mode_index]}" if game.modes[side] else ""
            label = f"{platoon + 1}{mode}" if mode else f"Platoon {platoon + 1}"
            if widgets.row(f"{name} platoon {platoon + 1}", "Its strength and its order.", chosen, detail, label=label):
                self._chosen[side] = platoon
        if is_human and game.modes[side]:
            self._draw_modes(side)
        imgui.dummy((0, px(4)))
        if side == 0:
            choosing = f"Click a badge, or press {keys.NEXT_PLATOON.first_key}, to choose another."
            widgets.muted(f"Click the field to send the chosen platoon there. {choosing}")
            left = widgets.clock((TIME_LIMIT_TICKS - self.frame.field.ticks) / TICKS_PER_SECOND)
            widgets.fact("Time left", left, "When it runs out, the side with the higher score wins.")
            if widgets.button("Give up", "End this game.", icons.STOP):
                end = Answer("End it", "Abandon this game.", self.give_up)
                self.services.dialogs.ask("End this game?", "It cannot be taken up again.", end)
        elif is_human:
            bindings = keys.RED_UP, keys.RED_DOWN, keys.RED_LEFT, keys.RED_RIGHT, keys.RED_SEND
            up, down, before, after, send = (binding.first_key for binding in bindings)
            widgets.muted(f"{up} and {down} choose a platoon, {before} and {after} a zone. {send} sends it there.")

    def _draw_modes(self, side: int) -> None:
        platoon, key, names = self._chosen[side], (keys.NEXT_MODE, keys.RED_MODE)[side], self.frame.status.modes[side]
        widgets.heading(f"Mode of platoon {platoon + 1}", palette.SIDES[side])
        mode = self.frame.status.platoons[side][platoon].mode
        chosen = (mode + key.pressed()) % len(names)
        for index, name in enumerate(names):
            tip = f"Order the chosen platoon to act as it learned to in this task.  ({key.shown_as})"
            if widgets.row(f"{SIDES[side]} mode {index + 1}", tip, index == mode, label=name):
                chosen = index
        if chosen != mode:
            self.runner.submit(ModeOrder(side, platoon, chosen))
            self.services.sound.play("click")

    def draw_floor_markings(self) -> None:
        territory_map.draw_points(self.view, self.frame.status)

    def draw_markings(self) -> None:
        game, view, against_friend = self.frame.status, self.view, self._rival == "A friend"
        if self.is_running:
            territory_map.draw_platoons(view, game, dict(enumerate(self._chosen[: 1 + against_friend])))
        if self.is_running and against_friend:
            view.painter.dashed_circle(*game.points[self._red_target].at, POINT_RADIUS + 10, 4, palette.RED)

    def draw_banner(self, field: Rect) -> None:
        place, outcome = (field.centre_x, field.y + px(8), (0.5, 0)), self.frame.outcome
        if outcome and self.chooser:
            with widgets.card("Result", *place, padding=(22, 14), within=field):
                widgets.title(points_headline(outcome), colour_of(outcome), -1)
                if widgets.button("Play again", "Back to the choice of teams and map.", icons.UNDO, accent=True):
                    self.background.later(self._show_setup)
        elif not outcome and self.is_running and self.runner.pace.paused:
            with widgets.card("Paused", *place, within=field):
                imgui.align_text_to_frame_padding()
                widgets.text("Paused" if self.frame.field.ticks else "Give your first orders", wrap=-1)
                imgui.same_line(spacing=px(12))
                if widgets.button("Go", f"Let time run.  ({keys.PAUSE.shown_as})", icons.PLAY, accent=True):
                    self.runner.pace.paused = False
