"""A race between two teams, or between the player and a team."""

import math
from functools import partial
from typing import Any

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.model.outcome import Outcome
from game.play.matches.race import Car, Race, RaceStatus, read_track
from game.sim.state import TICK
from game.ui import icons, keys, theme, widgets
from game.ui.choosers.match_chooser import MatchChooser
from game.ui.choosers.pickers import Option, track_options
from game.ui.choosers.seed_box import random_seed
from game.ui.field import overlays
from game.ui.field.view import Pointer
from game.ui.screens.match import MatchScreen, colour_of, points_headline
from game.ui.screens.screen import MenuEntry
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.field_map import draw_minimap

_DRIVERS = {"You": "Drive a blue car yourself, against four of red's.", "A team": "Watch four cars of each team."}
_COUNTDOWN = 3.0


class RaceScreen(MatchScreen[RaceStatus]):
    route, title, is_kept, wrecks_stay = "race", "Race", True, False
    menu_entry = MenuEntry(10, "Race", icons.RACE, "Drive, or watch", "Race a team yourself, or let two teams race.")
    chooser: MatchChooser

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.blue_driver, self._laps = "You", 3
        self.chooser = MatchChooser(services, ("Racers", "Learners"), track_options, read_track, self.reset, "race")
        self.reset()

    def visit(self, **arguments: Any) -> None:
        if arguments:
            self.chooser.sides[1].choose(arguments["red"])
            self.chooser.levels.choose(Option(arguments["level"].name, "in training", lambda: arguments["level"]))

    def leave(self) -> None:
        self.runner.pace.paused = self.is_running

    def is_waiting(self, elapsed: float) -> bool:
        if self._countdown > 0 and not self.runner.pace.paused:
            if math.ceil(self._countdown - elapsed) < math.ceil(self._countdown):
                self.services.sound.play("click" if self._countdown > elapsed else "place")
            self._countdown -= elapsed
        return self._countdown > 0

    def on_end(self, outcome: Outcome) -> None:
        super().on_end(outcome)
        self.is_running = False
        self.view.show_whole_field()

    def draw_overlay(self, window: Rect) -> Rect:
        with widgets.card("Standings", window.right - px(8), px(54), (1, 0), padding=(12, 8)):
            imgui.dummy((px(190), 0))
            self._draw_order()
        with widgets.card("Controls", window.centre_x, window.bottom - px(8), (0.5, 1), padding=(6, 5)):
            self.runner.pace.draw_controls()
            imgui.same_line(spacing=px(12))
            self.view.draw_camera_controls("your car, or else on the leader")
            imgui.same_line(spacing=px(12))
            if widgets.button("Give up", "End this race.", icons.STOP):
                self.background.later(self.reset)
        with widgets.card("Map", px(8), window.bottom - px(8), (0, 1), clickable=False, padding=(3, 3)):
            draw_minimap(self.frame.field, self.view.camera, (self.view.liveries[0].hull, palette.RED), px(190))
        return window

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        with widgets.panel("Choices", left):
            self._draw_choices()
        with widgets.panel("Results", right):
            self._draw_order()
            self._draw_laps()
        return middle

    def take_input(self, pointer: Pointer) -> None:
        self.view.star = self._watched.unit
        self.view.follow(*self.view.poses.of_row(self._watched.unit)[:2])
        if self.frame.status.has_player:
            self.runner.steer()

    def draw_markings(self) -> None:
        field = self.frame.field
        if self.frame.status.has_player and field.scene.bodies[0]["alive"]:
            overlays.draw_selection(self.view, 0)
            self.view.name_tag(*self.view.poses.of_row(0)[:2], "You")

    def reset(self, is_running: bool = False) -> None:
        (blue, red), seed, self._countdown = self.chooser.teams, random_seed(), _COUNTDOWN
        self.begin(
            Race(self.chooser.level, None if self.blue_driver == "You" else blue, red, self._laps, seed),
            self.chooser.liveries,
            is_running,
        )

    def _draw_choices(self) -> None:
        before = self.blue_driver, self._laps
        widgets.heading("Blue is driven by")
        self.blue_driver = widgets.segments(_DRIVERS, self.blue_driver)
        self.chooser.draw("Track", "Any level with one track.", sides=(1,) if self.blue_driver == "You" else (0, 1))
        self._laps = int(widgets.slider("Laps", "How long the race is.", self._laps, 1, 10, 1))
        if (self.blue_driver, self._laps) != before:
            self.background.later(self.reset)
        imgui.dummy((0, px(6)))
        if widgets.main_button("Start", "Begin the race.", icons.PLAY):
            self.background.later(partial(self.reset, is_running=True))
        if self.blue_driver == "You":
            pedals = f"{keys.FORWARD.shown_as} to speed up, {keys.BACKWARD.shown_as} to brake"
            widgets.muted(f"{pedals}, {keys.LEFT.shown_as} and {keys.RIGHT.shown_as} to steer.")

    @property
    def _watched(self) -> Car:
        """The player's car, or else the first that is still racing."""
        order = self.frame.status.order
        return min(order) if self.frame.status.has_player else min(order, key=lambda car: car.has_finished)

    def _draw_order(self) -> None:
        race, order, watched = self.frame.status, self.frame.status.order, self._watched
        widgets.title(f"Lap {min(len(watched.lap_ends) + 1, race.laps)} of {race.laps}")
        widgets.fact("Time", f"{self.frame.field.ticks * TICK:.1f} s", "Since the start.", name="Race time")
        for place, car in enumerate(order, 1):
            out = "out" if self.frame.outcome else _gap_of(car, order[0])
            result = f"{car.lap_ends[-1]:.2f} s" if car.has_finished else out
            tip = "Laps: " + (", ".join(f"{lap:.2f}" for lap in car.laps) or "none yet")
            name = widgets.shortened(f"{place}  {self.frame.names[car.side]}", px(120))
            widgets.fact("", result, tip, name=f"Place {place}")
            widgets.write(*widgets.last_rect()[:2], name, self.view.liveries[car.side].hull)

    def _draw_laps(self) -> None:
        watched = self._watched
        widgets.heading("Your laps" if self.blue_driver == "You" else "The leader's laps")
        for number, lap in enumerate(watched.laps, 1):
            colour = palette.ACCENT if lap == np.min(watched.laps) else palette.TEXT
            widgets.fact(f"Lap {number}", f"{lap:.2f} s", "The fastest is marked.", colour)

    def draw_banner(self, field: Rect) -> None:
        outcome, status = self.frame.outcome, self.frame.status
        colour, is_paused = palette.TEXT, self.runner.pace.paused
        if outcome and status.has_player:
            place = [car.unit for car in status.order].index(0) + 1
            text = "You win!" if outcome.winner == "blue" else f"You finished in place {place} of {len(status.order)}"
        elif outcome:
            text, colour = points_headline(outcome, " points"), colour_of(outcome)
        elif self.is_running and (self._countdown > 0 or is_paused):
            text = "Paused" if is_paused else str(math.ceil(self._countdown))
        else:
            return
        with widgets.card("Banner", field.centre_x, field.y + px(90), (0.5, 0), False, (26, 14), field):
            with theme.font(30, display=True):
                widgets.text(text, colour, -1)
            widgets.on_screen[text] = widgets.last_rect()


def _gap_of(car: Car, leader: Car) -> str:
    """Return how far a car was behind the leader when it last crossed the line."""
    laps = len(car.lap_ends)
    return (
        f"{car.lap_ends[-1] - leader.lap_ends[laps - 1]:+.1f} s"
        if car is not leader and 0 < laps <= len(leader.lap_ends)
        else ""
    )
