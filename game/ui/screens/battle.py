"""Choosing two teams and an arena, and watching them fight."""

from functools import partial
from typing import Any, cast

from imgui_bundle import imgui

from game.files.library import REPLAYS
from game.files.replay import Replay
from game.model.level import Task
from game.model.outcome import Outcome
from game.play.matches.battle import ROBOTS_PER_SIDE, read_arena
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.matches.series import Series
from game.sim.classes import BUDGET, CLASSES
from game.ui import icons, palette, widgets
from game.ui.choosers.match_chooser import MatchChooser
from game.ui.choosers.pickers import Picker, level_options, saved_options, team_options
from game.ui.choosers.seed_box import SeedBox
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import MenuEntry, Screen
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_LENGTHS = {str(count): f"The best of {count}. The teams swap sides after each battle." for count in (1, 3, 5, 9)}


_ARMIES = f"Each side fields an army of {BUDGET} points, such as its best {ROBOTS_PER_SIDE} riflemen. Nobody learns."
_ELIMINATION = (
    "A side that is wiped out loses. If time runs out, or the fighting dies down, "
    "the side that took less damage wins.\n\n"
    "After a while without a hit, a ring closes in and herds the robots together."
)


def _rules_of(arena: Task) -> str:
    if not (victory := arena.victory):
        return f"{_ARMIES}\n\n{_ELIMINATION}"
    returns = f"The fallen return every {victory.reinforce:g} seconds. If time runs out, the side that leads wins."
    return f"{_ARMIES}\n\n{victory.explanation}\n\n{returns}"


class BattleScreen(ReplayScreen):
    """A battle is fought in the background, and then watched as a replay."""

    route, title, is_kept, panel_widths = "battle", "Battle", True, (280, 300)
    menu_entry = MenuEntry(3, "Battle", icons.BATTLE, "Army against army", "Let two teams fight, or watch a replay.")
    load = staticmethod(Screen.load)
    chooser: MatchChooser

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._seed, self._best_of = SeedBox(), 1
        teams, arenas = team_options(services.saves.work), partial(level_options, arenas=True)
        self.chooser = MatchChooser(services, ("Regulars", "Rookies"), arenas, read_arena, self._reset)
        self._replays = Picker(services.dialogs, REPLAYS, [], self._watch)
        self._reset()
        if teams[0].origin != "stock":
            self.chooser.sides[0].choose(teams[0])

    def visit(self, **arguments: Any) -> None:
        if "blue" in arguments:
            self.chooser.sides[0].choose(arguments["blue"])

    def on_end(self, outcome: Outcome) -> None:
        super().on_end(outcome)
        self.series.outcomes.append(outcome)
        self.footnote = self.series.describe() if self._best_of > 1 else ""

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        with widgets.panel("Line-up", left):
            self._draw_choices()
        if self.is_running:
            return super().draw_panels(left, middle, right)
        with widgets.panel("Score", right):
            widgets.heading("Rules")
            widgets.muted(_rules_of(self.chooser.level.first_task))
            widgets.heading("Classes")
            for name, own in CLASSES.items():
                widgets.fact(name.title(), f"{own.cost} points", own.description)
        return middle._replace(height=max(middle.height - px(46), 1))

    def fight(self) -> None:
        speed = self.runner.pace.speed if self._series_goes_on else "1x"
        if self.is_running and not self._series_goes_on:
            self._seed.roll()
            self._reset()

        def watch(playback: Playback) -> None:
            self.play(playback)
            self.runner.pace.speed = speed
            self.services.sound.play("place")

        battle = self.series.next_battle()
        self.background.read("The robots take their places", lambda: Playback(BattleRecorder(battle).finish()), watch)

    @property
    def _series_goes_on(self) -> bool:
        return self.has_ended and not self.series.is_decided

    def _draw_choices(self) -> None:
        number = len(self.series.outcomes) - self.has_ended
        self.chooser.draw("Arena", "Where they fight. Any level with a red spawn is an arena.", swapped=number % 2 == 1)
        widgets.note(self.chooser.level.description[:300])
        widgets.heading("Best of")
        before = self._best_of, self._seed.value
        self._best_of = int(widgets.segments(_LENGTHS, str(self._best_of), prefix="Best of "))
        self._seed.draw("The same teams, arena and seed give exactly the same battle.")
        if (self._best_of, self._seed.value) != before:
            self.background.later(self._reset)
        imgui.dummy((0, px(4)))
        if self._series_goes_on:
            label, tip = "Next battle", "Go on with the series, with the sides swapped."
        else:
            label, tip = ("Fight again", "Start over, with a new seed.") if self.is_running else ("Fight", "Begin.")
        if widgets.main_button("Fight", tip, icons.BATTLE, label=label):
            self.background.later(self.fight)
        if self._best_of > 1 and self.series.outcomes:
            seed = self.series.seed + number
            widgets.note(f"Battle {number + 1}, with seed {seed}. {self.series.describe()}", palette.TEXT)
        widgets.heading("Replays")
        self._replays.draw_menu("Replays", "Watch a saved battle.", "Watch a replay", partial(saved_options, REPLAYS))

    def _watch(self, replay: Replay) -> None:
        self.services.go("replay", back="Battle", read=lambda: replay)

    def _reset(self) -> None:
        blue, red = self.chooser.teams
        self.series = Series(self.chooser.level, blue, red, self._best_of, self._seed.value)
        self._selected = None
        self.begin(cast(Any, self.series.next_battle()))  # this preview never runs, so its status is never read
