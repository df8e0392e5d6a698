"""Choosing two teams and an arena, and watching them fight."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from imgui_bundle import imgui

from game.art import palette
from game.files.ladder import ladder
from game.files.library import REPLAYS
from game.files.replay import Replay
from game.model.level import Task
from game.model.outcome import SIDES, Outcome
from game.model.team import Team
from game.play.matches.battle import ROBOTS_PER_SIDE, read_arena
from game.play.matches.playback import Playback
from game.play.matches.recorder import BattleRecorder
from game.play.matches.series import Series
from game.play.review.service_record import after_battle
from game.play.saving import Work
from game.play.training.counter_drill import counter_drill, name_in_library
from game.play.training.workspace import LoadLevel, Workspace
from game.sim.classes import BUDGET, CLASSES
from game.ui import confetti, icons, theme, widgets
from game.ui.choosers.match_chooser import MatchChooser
from game.ui.choosers.pickers import IN_TRAINING, Option, Picker, level_options, saved_options, team_options
from game.ui.choosers.seed_box import SeedBox, random_seed
from game.ui.panels import face_off
from game.ui.panels.battle_report import BattleReport
from game.ui.panels.career import draw_trophies
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import MenuEntry, Screen
from game.ui.services import Services
from game.ui.squads import keep_career, keeps_a_career, workspace_of
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.insignia import draw_portrait

_LENGTHS = {str(count): f"The best of {count}. The teams swap sides after each battle." for count in (1, 3, 5, 9)}


_ARMIES = (
    f"Each side fields an army of {BUDGET} points, such as its best {ROBOTS_PER_SIDE} riflemen. "
    "Robots do not learn in a battle."
)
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

    route, title, is_kept, panel_widths, actions_height = "battle", "Battle", True, (280, 300), 128
    menu_entry = MenuEntry(
        3,
        "Battle",
        icons.BATTLE,
        "Climb a ladder of sixteen armies.",
        "Let two teams fight, or watch a replay.",
        "main",
    )
    load = staticmethod(Screen.load)
    chooser: MatchChooser

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._seed, self._best_of = SeedBox(), 1
        arenas = partial(level_options, arenas=True)
        self.chooser = MatchChooser(services, ("Regulars", "Rookies"), arenas, read_arena, self._reset)
        self._replays = Picker(services.dialogs, REPLAYS, [], self._watch)
        self._reset()
        self._has_had_own_team = False

    def visit(self, **arguments: Any) -> None:
        """Take up any `blue`, `red` and `arena` that are given. With all three, the battle starts at once."""
        pickers: dict[str, Picker[Any]] = {
            "blue": self.chooser.sides[0],
            "red": self.chooser.sides[1],
            "arena": self.chooser.levels,
        }
        if self.has_ended and not self._series_goes_on:
            self._change_teams()
        own = team_options(self.services.saves.work)[0]
        if own.origin != "stock" and not self._has_had_own_team and not self.is_running:
            self._has_had_own_team, arguments = True, {"blue": own, **arguments}
        for name in pickers.keys() & arguments.keys():
            pickers[name].choose(arguments[name])

        def fight_if_all_were_read() -> None:
            if all(picker.chosen and picker.chosen.name == arguments[name].name for name, picker in pickers.items()):
                self.fight()

        if len(arguments) == len(pickers):
            self.background.later(fight_if_all_were_read)

    def draw_panels(self, left: Rect, middle: Rect, right: Rect) -> Rect:
        with widgets.panel("Line-up", left):
            self._draw_choices()
        with widgets.panel("Rules", right):
            if keeps_a_career(self._option(0)):
                widgets.heading("Trophies")
                draw_trophies(self.chooser.teams[0].career)
            widgets.heading("Rules")
            widgets.note(_rules_of(self.chooser.level.first_task))
            widgets.heading("Classes")
            for name, own in CLASSES.items():
                draw_portrait(name, self.chooser.liveries[0], 44)
                imgui.same_line(spacing=px(10))
                imgui.begin_group()
                imgui.dummy((0, px(6)))
                widgets.fact(name.title(), f"{own.cost} points", own.description)
                imgui.end_group()
        top = px(face_off.HEIGHT)
        face_off.draw(middle._replace(height=top), self.chooser.teams, self.chooser.liveries)
        return middle._replace(y=middle.y + top, height=max(middle.height - top, 1))

    def fight(self) -> None:
        speed = self.runner.pace.speed if self._series_goes_on else "1x"
        if self.is_running and not self._series_goes_on:
            self._seed.roll()
            self._reset()
        battle, swapped = self.series.next_battle(), len(self.series.outcomes) % 2

        def record() -> tuple[Playback, BattleReport]:
            replay = BattleRecorder(battle).finish()
            return Playback(replay), BattleReport.of(replay, None if self._yours is None else self._yours ^ swapped)

        def watch(recorded: tuple[Playback, BattleReport]) -> None:
            self.play(*recorded)
            self.runner.pace.speed = speed
            if self._best_of > 1:
                self.footnote = f"Battle {len(self.series.outcomes) + 1} of {self._best_of}. {self.series.describe()}"
            self.services.sound.play("place")
            self._enter_in_careers(recorded[0].replay, swapped)

        self.background.read("The robots take their places", record, watch)

    def on_end(self, outcome: Outcome) -> None:
        super().on_end(outcome)
        self.series.outcomes.append(outcome)
        self.footnote, self._ended_at = self.series.describe() if self._best_of > 1 else "", imgui.get_time()
        if self.new_trophy:
            self.services.sound.play("trophy")

    def draw_actions(self) -> None:
        can_train = not self._series_goes_on and self.frame.status.replay.outcome.winner != SIDES[self.report.you or 0]
        tip = "Open this arena in training, with this enemy on the field. Rematch then brings you back."
        if widgets.main_button("Train against this", tip, icons.TRAIN, accent=can_train, height=40):
            self._train_against_this()
        width, next_rung = widgets.share_of_row(2), self._next_rung()
        if self._series_goes_on:
            label, tip = "Next battle", "Go on with the series, with the sides swapped."
        else:
            label, tip = "Fight again", "Fight the same battle with a new seed."
        if widgets.button("Fight", tip, icons.BATTLE, label=label, accent=self._series_goes_on, width=width):
            self.background.later(self.fight)
        imgui.same_line()
        label, tip = (
            ("Next opponent", f"Line up against {next_rung.label}.")
            if next_rung
            else ("Change teams", "Choose other teams, or another arena.")
        )
        if widgets.button("Change teams", tip, icons.SQUAD, label=label, accent=bool(next_rung), width=width):
            self.background.later(self._change_teams)
            if next_rung:
                self.chooser.sides[1].choose(next_rung)
        super().draw_actions()

    def draw_verdict(self, outcome: Outcome) -> None:
        super().draw_verdict(outcome)
        if self.new_trophy:
            with theme.font(22, display=True):
                widgets.text(
                    f"{icons.TOURNAMENT}  Your first win over the {self.new_trophy}!", palette.MEDALS["gold"], -1
                )
            widgets.on_screen["New trophy"] = widgets.last_rect()
            trophies = len(self.chooser.teams[self._yours or 0].career.trophies)
            widgets.muted(f"That makes {trophies} of the ladder's {len(ladder())} trophies.", wrap=-1)
            if (seconds := imgui.get_time() - self._ended_at) < confetti.SECONDS:
                colours = palette.MEDALS["gold"], palette.WHITE, self.chooser.liveries[0].hull
                confetti.draw_confetti(self.view.camera.rect, seconds, colours)
                self.is_moving = True

    def _option(self, side: int) -> Option[Team]:
        option = self.chooser.sides[side].chosen
        assert option is not None
        return option

    @property
    def _yours(self) -> int | None:
        """Which of the two chosen teams is the player's, if either is."""
        return next((side for side in range(2) if self._option(side).origin != "stock"), None)

    @property
    def _series_goes_on(self) -> bool:
        return self.has_ended and not self.series.is_decided

    def _next_rung(self) -> Option[Team] | None:
        """Return the opponent one step up the ladder, after a win over a rung."""
        rungs, beaten = (
            [option for option in self.chooser.sides[1].options if option.origin == "stock"],
            self._option(1),
        )
        has_won = (
            self.has_ended and self._yours == 0 and self.series.is_decided and self.series.wins[0] > self.series.wins[1]
        )
        return rungs[rungs.index(beaten) + 1] if has_won and beaten in rungs[:-1] else None

    def _enter_in_careers(self, replay: Replay, swapped: int) -> None:
        """Enter the result at once, so that leaving early neither loses a trophy nor hides a defeat."""
        self.new_trophy = ""
        for side, team in enumerate(self.chooser.teams):
            if keeps_a_career(self._option(side)):
                rival = self._option(1 - side)
                career = after_battle(team, replay, side ^ swapped, rival.origin == "stock" and rival.label in ladder())
                self.new_trophy = next(iter(career.trophies.keys() - team.career.trophies.keys()), self.new_trophy)
                self.chooser.teams[side] = replace(team, career=career)
                keep_career(self.services, self._option(side), team, career)

    def _train_against_this(self) -> None:
        side, services, arena = self._yours or 0, self.services, self.chooser.level
        team, enemy, path = self.chooser.teams[side], self.chooser.teams[1 - side], self._option(1 - side).path
        work, has_lost = services.saves.work, self.frame.status.replay.outcome.winner != SIDES[self.report.you or 0]
        briefing = (
            f"{self.report.reasons[0].sentence} {self.report.reasons[0].advice}" if has_lost else arena.description
        )

        def begin(name: str) -> None:
            drill = counter_drill(arena.changed(description=briefing), name, enemy)
            if work and not work.attempt and self._option(side).origin == IN_TRAINING and workspace_of(services, team):
                load = partial(
                    self.background.write,
                    "Changing the field",
                    partial(work.workspace.submit, LoadLevel(drill)),
                    lambda _: services.continue_training(),
                )
                services.save_dialogs.replace_level(load)
            else:
                make = partial(Workspace, drill, team, random_seed())
                services.save_dialogs.start(
                    "Putting the team on the field", lambda: Work(make()), services.continue_training
                )

        self.background.write("Setting up the drill", partial(name_in_library, enemy, path), begin)

    def _draw_choices(self) -> None:
        self.chooser.draw("Arena", "Where they fight. Any level with a start for the red side is an arena.")
        widgets.note(self.chooser.level.description[:300])
        widgets.heading("Best of")
        before = self._best_of, self._seed.value
        self._best_of = int(widgets.segments(_LENGTHS, str(self._best_of), prefix="Best of "))
        self._seed.draw("The same teams, arena and seed give exactly the same battle.")
        if (self._best_of, self._seed.value) != before:
            self.background.later(self._reset)
        imgui.dummy((0, px(4)))
        if widgets.main_button("Fight", "Begin.", icons.BATTLE):
            self.background.later(self.fight)
        self._replays.draw_menu("Replays", "Watch a saved battle.", "Watch a replay", partial(saved_options, REPLAYS))

    def _watch(self, replay: Replay) -> None:
        self.services.go("replay", back="Battle", read=lambda: replay)

    def _change_teams(self) -> None:
        self._seed.roll()
        self._reset()

    def _reset(self) -> None:
        blue, red = self.chooser.teams
        self.series = Series(self.chooser.level, blue, red, self._best_of, self._seed.value)
        self._selected, self.new_trophy, self.footnote, self._ended_at = None, "", "", 0.0
        # This preview never runs, so its status is never read.
        self.begin(cast(Any, self.series.next_battle()), self.chooser.liveries)
