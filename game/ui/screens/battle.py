"""Choosing two teams and an arena, and watching them fight."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.library import LEVELS, TEAMS
from game.modes.battle import ROBOTS_A_SIDE, SIDES, Battle, read_arena
from game.sim.level import Level
from game.sim.state import TICKS_PER_SECOND
from game.sim.team import Team
from game.ui import icons, keys, palette, widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.pickers import Entry, Picker, level_entries, team_entries
from game.ui.screens.screen import Screen, columns
from game.ui.seed_box import SeedBox
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App


class BattleScreen(Screen):
    battle: Battle
    _view: FieldView

    def __init__(self, app: "App", blue: Entry[Team] | None) -> None:
        super().__init__(app)
        self._pace, self._seed = Pace(), SeedBox()
        self._fighting = False
        self._selected: int | None = None
        self._teams: dict[int, Team] = {}
        self._arena: Level | None = None
        entries = team_entries(app.keeper.bench)
        self._sides = [Picker(app.dialogs, TEAMS, entries, partial(self._set_team, side)) for side in (0, 1)]
        self._arenas = Picker(app.dialogs, LEVELS, level_entries(arenas=True), self._set_arena, read_arena)
        stock = [entry for entry in entries if entry.origin == "stock"]
        self._sides[0].choose(stock[0])
        self._sides[1].choose(stock[-1])
        self._arenas.choose(self._arenas.entries[0])
        if blue or entries[0] not in stock:
            self._sides[0].choose(blue or entries[0])

    def open_level(self, path: Path) -> None:
        self._arenas.choose_file(path)

    def open_team(self, path: Path) -> None:
        self._sides[1].choose_file(path)

    def advance(self, elapsed: float) -> None:
        was_over = self.battle.result is not None
        if self._fighting and not was_over:
            self._pace.run(self.battle.tick, elapsed)
            if self.battle.result:
                self._pace.blend = 1
                self.app.sound.play("success")
        if was_over or not self._pace.paused or self._pace.stepped:
            self._view.effects.update(elapsed, self.app.sound)
        running = self._fighting and not self._pace.paused and not self.battle.result
        self.is_moving = running or (was_over and self._view.effects.is_active)
        self.is_flat_out = running and self._pace.flat_out

    def draw(self) -> None:
        if keys.BACK.pressed():
            self.app.show_menu()
        left, middle, right = columns(290, 290)
        with self.top_bar("Battle"):
            self.move_to_bar_end(Pace.controls_width())
            self._pace.draw_controls()
        with widgets.panel("Line-up", left):
            self._draw_line_up()
        with widgets.panel("Score", right):
            self._draw_score()
        self._draw_field(middle)
        if self.battle.result:
            self._draw_result(middle)

    def _draw_line_up(self) -> None:
        for side, picker in enumerate(self._sides):
            widgets.heading(f"{SIDES[side]} team", palette.SIDES[side])
            picker.draw(
                f"{SIDES[side].title()} team", f"Who fights for {SIDES[side]}. Its best 50 brains take the field."
            )
            team = self._teams[side]
            widgets.note(f"{len(team.brains)} brains, {widgets.clock(team.seconds_trained)} trained")
        widgets.heading("Arena")
        self._arenas.draw("Arena", "Where they fight. Any level with a red spawn is an arena.")
        widgets.note(self.battle.arena.description)
        imgui.dummy((0, px(4)))
        seed = self._seed.value
        self._seed.draw("The same teams, arena and seed give exactly the same battle.")
        if self._seed.value != seed:
            self._line_up()
        imgui.dummy((0, px(4)))
        label, tip = (
            ("Fight again", "Start over, with a new seed.") if self._fighting else ("Fight", "Start the battle.")
        )
        if widgets.button("Fight", tip, icons.BATTLE, label=label, lit=True, width=widgets.FILL, height=px(46)):
            self.fight()

    def _draw_score(self) -> None:
        battle = self.battle
        for side, colour in enumerate(palette.SIDES):
            widgets.heading(SIDES[side], colour)
            widgets.title(widgets.shortened(battle.teams[side].name, px(160)), wrap=-1)
            widgets.meter(battle.survivors[side] / ROBOTS_A_SIDE, colour, height=10)
            widgets.fact("Robots left", f"{battle.survivors[side]:.0f}", "A side with none left loses.")
            tip = "If the clock ends the battle, the side that took less wins."
            widgets.fact("Damage taken", f"{battle.damage_taken[side]:.0f}", tip)
        widgets.heading("Clock")
        left = widgets.clock((battle.tick_limit - battle.world.ticks) / TICKS_PER_SECOND)
        widgets.fact("Time left", left, "The battle ends when this runs out.")
        quiet = widgets.clock((battle.quiet_limit - battle.quiet_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND)
        widgets.fact("Stalemate in", quiet, "The battle ends if nobody is hit for this long.")
        widgets.heading("View")
        self._view.draw_camera_controls("the robot that you click, or else on the middle of the fight")

    def _draw_field(self, rect: Rect) -> None:
        view, alive = self._view, self.battle.world.scene.bodies["alive"][: 2 * ROBOTS_A_SIDE]
        pointer = view.interact(rect)
        if pointer.pressed:
            self._selected = view.robot_at(*pointer.at)
        if self._selected is not None and not alive[self._selected]:
            self._selected = None
        followed = alive.nonzero()[0] if self._selected is None else [self._selected]
        if len(followed):
            view.follow(view.poses.x[followed].mean(), view.poses.y[followed].mean())
        with view.drawing(rect, self._pace.blend, trails=self.app.preferences.trails):
            if self._selected is not None:
                team = self.battle.teams[self._selected // ROBOTS_A_SIDE]
                overlays.draw_senses(view.painter, view.world, view.poses, self._selected, team.senses)
                overlays.draw_selection(view.painter, view.poses, self._selected)

    def _draw_result(self, rect: Rect) -> None:
        assert self.battle.result is not None
        winner = self.battle.result.winner
        with widgets.card("Result", rect.x + rect.width / 2, rect.y + px(40), (0.5, 0), padding=(22, 14)):
            width = min(px(420), rect.width - px(70))
            widgets.title(
                self.battle.headline(), palette.TEXT if winner == "draw" else palette.SIDES[SIDES.index(winner)], width
            )
            widgets.text(self.battle.explanation(), wrap=width)
            widgets.explain("Result", "How the battle ended.")

    def _set_team(self, side: int, team: Team) -> None:
        self._teams[side] = team
        self._line_up()

    def _set_arena(self, arena: Level) -> None:
        self._arena = arena
        self._line_up()

    def _line_up(self) -> None:
        if self._arena:
            self.battle = Battle(self._arena, self._teams[0], self._teams[1], self._seed.value)
            self._view = FieldView(self.app.window, self.battle.world, wrecks_stay=True)
            self._fighting, self._selected = False, None

    def fight(self) -> None:
        if self._fighting:
            self._seed.roll()
            self._line_up()
        self._fighting, self._pace.paused = True, False
        self.app.sound.play("place")
