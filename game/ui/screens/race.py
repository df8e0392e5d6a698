"""A race between two teams, or between the player and a team."""

import math
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from imgui_bundle import imgui

from game.model.outcome import SIDES
from game.play.matches.race import Car, Race, read_track
from game.sim.state import TICK
from game.ui import icons, keys, palette, theme, widgets
from game.ui.choosers.line_up import LineUp
from game.ui.choosers.pickers import team_entries, track_entries
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_DRIVERS = {"You": "Drive a blue car yourself, against four of red's.", "A team": "Watch four cars of each team."}
_COUNTDOWN = 3.0


class RaceScreen(Screen):
    race: Race
    view: FieldView
    _running: bool
    _countdown: float

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._pace, self._driver, self._laps = Pace({"1x": 1, "2x": 2, "4x": 4}), "You", 3
        teams = team_entries(app.keeper.workspace)
        self.line_up = LineUp(app.dialogs, teams, ("Racers", "Learners"), track_entries(), read_track, self._reset)
        self._reset()

    def enter(self) -> None:
        self.line_up.relist(team_entries(self.app.keeper.workspace), track_entries())

    def leave(self) -> None:
        self._pace.paused = self._running

    def open_level(self, path: Path) -> None:
        self.line_up.levels.choose_file(path)

    def open_team(self, path: Path) -> None:
        self.line_up.sides[1].choose_file(path)

    def advance(self, elapsed: float) -> None:
        self.is_moving = self._running and not self._pace.paused
        if self.is_moving and self._countdown > 0:
            if math.ceil(self._countdown - elapsed) < math.ceil(self._countdown):
                self.app.sound.play("click" if self._countdown > elapsed else "place")
            self._countdown -= elapsed
        elif self._running:
            self._pace.run(self.race.tick, elapsed)
            if self.race.winner:
                self._running = False
                self.app.sound.play("success")

    def draw(self) -> None:
        left, field, right = columns(270, 290)
        if self._driver == "You":
            self.race.world.steer(*keys.steering(), unit=0)
        with self.top_bar("Race"):
            if self._running:
                self.move_to_bar_end(self._pace.controls_width())
                self._pace.draw_controls()
        with widgets.panel("Paddock", left):
            self._draw_choices()
        with widgets.panel("Standings", right):
            self._draw_standings()
        self.view.interact(field)
        blend = self._pace.blend if self._running and self._countdown <= 0 else 1
        with self.view.drawing(field, blend, trails=self.app.preferences.trails):
            if self._driver == "You" and self.race.world.scene.bodies[0]["alive"]:
                overlays.draw_selection(self.view.painter, self.view.poses, 0, self.race.level.robot.radius)
        self._draw_banner(field)

    def _reset(self) -> None:
        blue, red = self.line_up.teams
        self.race = Race(
            self.line_up.level, None if self._driver == "You" else blue, red, self._laps, secrets.randbelow(100_000)
        )
        self.view = FieldView(self.app.window, self.race.world)
        self._running, self._countdown, self._pace.paused = False, _COUNTDOWN, False

    def _draw_choices(self) -> None:
        imgui.begin_disabled(self._running)
        before = self._driver, self._laps
        widgets.heading("Blue is driven by")
        self._driver = widgets.segments(_DRIVERS, self._driver)
        self.line_up.draw("Track", "Any level with one track.", sides=(1,) if self._driver == "You" else (0, 1))
        self._laps = int(widgets.slider("Laps", "How long the race is.", self._laps, 1, 10, 1))
        imgui.end_disabled()
        if (self._driver, self._laps) != before:
            self._reset()
        imgui.dummy((0, px(6)))
        name, icon = ("Give up", icons.STOP) if self._running else ("Start", icons.PLAY)
        tip = "End this race." if self._running else "Begin the race."
        if widgets.button(name, tip, icon, lit=not self._running, width=widgets.FILL, height=px(46)):
            starts = not self._running
            self._reset()
            self._running, self._pace.speed = starts, "1x"
        if self._driver == "You":
            pedals = f"{keys.FORWARD.shown_as} to speed up, {keys.BACKWARD.shown_as} to brake"
            widgets.text(f"{pedals}, {keys.LEFT.shown_as} and {keys.RIGHT.shown_as} to steer.", palette.MUTED)

    def _draw_standings(self) -> None:
        race = self.race
        order = race.order()
        watched = race.cars[0] if self._driver == "You" else order[0]
        widgets.title(f"Lap {min(len(watched.lap_ends) + 1, race.laps)} of {race.laps}")
        widgets.fact("Time", f"{race.world.ticks * TICK:.1f} s", "Since the start.", name="Race time")
        widgets.heading("Order")
        for place, car in enumerate(order, 1):
            out = "out" if race.winner else f"lap {len(car.lap_ends) + 1}"
            result = f"{car.lap_ends[-1]:.2f} s" if race.has_finished(car) else out
            tip = "Laps: " + (", ".join(f"{lap:.2f}" for lap in car.laps) or "none yet")
            name = widgets.shortened(f"{place}  {self._name_of(car)}", px(190))
            widgets.fact(name, result, tip, palette.SIDES[car.side], name=f"Place {place}")
        widgets.heading("Your laps" if self._driver == "You" else "The leader's laps")
        for number, lap in enumerate(watched.laps, 1):
            colour = palette.ACCENT if lap == np.min(watched.laps) else palette.TEXT
            widgets.fact(f"Lap {number}", f"{lap:.2f} s", "The fastest is marked.", colour)

    def _name_of(self, car: Car) -> str:
        team = self.race.teams[car.side]
        return team.name if team else "You"

    def _draw_banner(self, rect: Rect) -> None:
        race, colour = self.race, palette.TEXT
        if race.winner and self._driver == "You":
            place = race.order().index(race.cars[0]) + 1
            words = "You win!" if race.winner == "blue" else f"You finished in place {place} of {len(race.cars)}"
        elif race.winner:
            high, low = sorted(race.points(), reverse=True)
            words = "A draw" if race.winner == "draw" else f"{race.winner.title()} wins, {high} points to {low}"
            colour = palette.TEXT if race.winner == "draw" else palette.SIDES[SIDES.index(race.winner)]
        elif self._running and (self._countdown > 0 or self._pace.paused):
            words = "Paused" if self._pace.paused else str(math.ceil(self._countdown))
        else:
            return
        with widgets.card("Banner", rect.x + rect.width / 2, rect.y + rect.height / 2, (0.5, 0.5), False, (26, 14)):
            with theme.font(30, display=True):
                widgets.text(words, colour, -1)
            widgets.on_screen[words] = widgets.last_rect()
