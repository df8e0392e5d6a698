"""Running a round robin, and looking through its results."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.files.folders import STOCK_TEAMS
from game.files.ladder import ladder
from game.files.last_tournament import MAX_ROUNDS, TournamentPlan, read_plan, write_plan
from game.files.library import LEVELS, TEAMS
from game.files.results import REPORT_TRASH, Standing, write_csv, write_html
from game.model.insignia import Insignia
from game.model.level import Level
from game.model.team import Team
from game.play.league.entries import list_entries
from game.play.league.fixtures import Fixture
from game.play.league.naming import unique_names
from game.play.league.tournament import Tournament
from game.play.matches.battle import read_arena
from game.play.matches.recorder import BattleRecorder
from game.sim.classes import CLASSES
from game.text import printable
from game.ui import icons, widgets
from game.ui.choosers.pickers import Picker, level_options, team_options
from game.ui.choosers.seed_box import SeedBox
from game.ui.dialogs.dialog import Dialog, Question
from game.ui.dialogs.file_browser import FileBrowser
from game.ui.jobs import TournamentJob
from game.ui.panels import standings
from game.ui.screens.screen import MenuEntry, Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets.insignia import paint_badge

_INTRODUCTION = (
    "Every team meets every other, from both sides. Add your own teams, the stock ones, or a folder of files.\n\n"
    "Results are kept as they come. Start the same tournament again, even after quitting, and it goes on from where "
    "it was, or is shown at once if it had finished."
)


class TournamentScreen(Screen):
    route, is_kept = "tournament", True
    menu_entry = MenuEntry(
        7, "Tournament", icons.TOURNAMENT, "All against all", "Rank a folder of teams.", "Your squads"
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.job: TournamentJob | None = None
        self._running = False
        self._plan = TournamentPlan(arena=LEVELS.stock("open-field"))
        self._entries: list[str] = []
        self._source_names: list[str] = []
        self._seed = SeedBox()
        self._teams: Picker[Team] = Picker(services.dialogs, TEAMS, [], lambda _: None)
        self._arenas = Picker(services.dialogs, LEVELS, [], self._set_arena, read_arena)
        with services.dialogs.reporting_errors():
            plan = read_plan() or self._plan
            self._plan = plan.changed(sources=())
            self._set_sources(list(plan.sources))
        self._seed.value = self._plan.seed

    def open_team(self, path: Path) -> None:
        """Enter a team file, or a folder of them."""
        add = partial(self._set_sources, [*self._plan.sources, path.absolute()])
        self.background.read("Reading the team", lambda: path.is_dir() or TEAMS.read(path), lambda _: add())

    def open_level(self, path: Path) -> None:
        self._arenas.choose_file(path)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    shut_down = stop

    def advance(self, elapsed: float) -> None:
        if self.job and self._running and self.job.future.done():
            self._running = False
            with self.services.dialogs.reporting_errors():
                self.job.future.result()
            if self.job.report:
                self.services.sound.play("success")

    def draw(self) -> None:
        self.draw_top_bar("Tournament")
        left, middle, _ = columns(290, 0)
        with widgets.panel("Entry", left, scrolls=False):
            self._draw_entry()
        with widgets.panel("Results", middle, scrolls=False):
            if self.job and (self._running or self.job.plan == self._plan):
                self._draw_job(self.job)
            else:
                widgets.muted(_INTRODUCTION, wrap=px(640))
                if self._entries:
                    widgets.heading(f"Entries: {len(self._entries)}")
                    with widgets.scrolling("Entries"):
                        self._draw_entries()

    def _draw_entries(self) -> None:
        """Draw a card for each entry. Files have not been read yet, so only a stock team has its emblem."""
        per_row = max(int(widgets.share_of_row(1) // px(230)), 1)
        width, stock = (
            widgets.share_of_row(per_row),
            {source.stem for source in self._plan.sources if source.parent == STOCK_TEAMS},
        )
        for index, name in enumerate(self._entries):
            if index % per_row:
                imgui.same_line()
            imgui.dummy((width, px(64)))
            if imgui.is_item_visible():
                rect, rung = widgets.last_rect(), ladder().get(name) if name in stock else None
                widgets.explain(f"Entry {index + 1}", rung.style if rung else name)
                widgets.fill(rect, palette.RAISED, px(6))
                livery = Livery.of(Insignia.for_name(name)) if rung else Livery(palette.MUTED)
                paint_badge(widgets.Rect(rect.x + px(8), rect.y + px(8), px(48), px(48)), livery)
                widgets.write(rect.x + px(66), rect.y + px(13), widgets.shortened(name, width - px(72)))
                widgets.write(rect.x + px(66), rect.y + px(34), f"rated {rung.rating}" if rung else "", palette.MUTED)

    def _draw_entry(self) -> None:
        widgets.heading("Teams")
        imgui.begin_disabled(self._running)
        self._draw_sources()
        widgets.heading("Rules")
        plan, arenas = self._plan, partial(level_options, arenas=True)
        self._arenas.draw_menu("Arena", "Where all the matches are fought.", plan.arena.name, arenas)
        tip = "A round is every pair, from both sides. More give surer ranks."
        rounds = int(widgets.slider("Rounds", tip, plan.rounds, 1, MAX_ROUNDS, 1))
        self._seed.draw("The same teams, rules and seed give exactly the same results.")
        choices = {"rounds": rounds, "seed": self._seed.value, "classes": _choose_classes(plan.classes)}
        self._plan = self._plan.model_copy(update=choices)
        imgui.end_disabled()
        if self._running:
            if widgets.main_button("Stop", "The results so far are kept.", icons.STOP, accent=False):
                self.stop()
            return
        was_stopped = self.job is not None and self.job.plan == self._plan and not self.job.report
        name, tip = "Resume" if was_stopped else "Start", "Play the matches that are left, on every core."
        if widgets.main_button(name, tip, icons.PLAY, enabled=bool(plan.sources)):
            self.background.write("Starting", partial(write_plan, self._plan), self._start)

    def _start(self, _: None) -> None:
        self.job, self._running = TournamentJob(self._plan), True

    def _draw_sources(self) -> None:
        sources = self._plan.sources
        with widgets.scrolling("Sources", -px(306), inset=True):
            for number, (source, name) in enumerate(zip(sources, self._source_names, strict=True), 1):
                icon = icons.FILE if source.suffix else icons.FOLDER
                tip = f"{printable(str(source))}\nClick to take it out."
                if widgets.row(f"Source {number}", tip, False, icons.CLOSE, icon, name):
                    rest = [other for other in sources if other != source]
                    self._set_sources(rest)
        tip = "Enter every team file in a folder, and in those inside it."
        if widgets.button("Add a folder", tip, icons.OPEN, label="Folder", width=(half := widgets.share_of_row(2))):
            self.services.dialogs.open(FileBrowser("Choose a folder of teams", "Add this folder", (), self.open_team))
        imgui.same_line()
        if widgets.button(
            "Add all stock teams", "Enter every army of the ladder.", icons.ADD, label="All stock", width=half
        ):
            self._set_sources([*sources, *(STOCK_TEAMS / f"{name}.json" for name in ladder())])
        tip = "Enter one of your own teams, or a stock one."
        self._teams.draw_menu("Add a team", tip, "Add a team", partial(team_options, None))
        if self._teams.chosen and self._teams.chosen.path:
            more = [*sources, self._teams.chosen.path.absolute()]
            self._set_sources(more)
            self._teams.chosen = None

    def _set_sources(self, sources: list[Path]) -> None:
        if gone := [source for source in sources if not os.path.exists(source)]:  # noqa: PTH110 (never raises)
            self.services.notices.warn(printable(f"No longer found, and taken out: {', '.join(map(str, gone))}"))
        sources = [source for source in dict.fromkeys(sources) if source not in gone]

        def show(entries: Sequence[Any]) -> None:
            self._entries = [entry.name + f"  ({entry.problem})" * bool(entry.problem) for entry in entries]
            self._source_names = unique_names([(source, 1) for source in sources])
            self._plan = self._plan.changed(sources=sources)

        self.background.read("Listing the teams", partial(list_entries, list(map(str, sources))), show)

    def _draw_job(self, job: TournamentJob) -> None:
        tournament, results = job.tournament, job.results
        played, total = (len(tournament.outcomes), len(tournament.fixtures)) if tournament else (0, 1)
        state = "Finished:" if job.report else "Playing:" if self._running else "Stopped at"
        imgui.align_text_to_frame_padding()
        text = f"{state} {played:,} of {total:,} matches" + f", {job.resumed:,} from before" * bool(job.resumed)
        widgets.text(text if tournament else f"{job.teams_read} teams read", wrap=-1)
        if job.left_out:
            imgui.same_line(spacing=px(16))
            label = f"{len(job.left_out)} left out"
            if widgets.button("Left out", "Which files, and why.", icons.WARNING, label=label, ticked=True):
                self.services.dialogs.open(_LeftOut("Left out", "\n\n".join(job.left_out), close_label="Close"))
        if results and job.report:
            for name, suffix, write in (("web page", "html", write_html), ("spreadsheet", "csv", write_csv)):
                imgui.same_line(spacing=px(16) if suffix == "html" else -1)
                tip = f"Save a copy anywhere. One is already in {job.report.parent}"
                if widgets.button(f"Export {name}", tip, icons.EXPORT):
                    export = partial(REPORT_TRASH.replace, write=partial(write, results=results))
                    self.services.save_dialogs.export_as(f"Export the {name}", f"tournament.{suffix}", export)
        widgets.meter(played / total, palette.GOOD if job.report else palette.ACCENT)
        if tournament and results and (pair := standings.draw(results)):
            self.services.dialogs.open(_Matches(self.services, tournament, *pair))

    def _set_arena(self, arena: Level) -> None:
        self._plan = self._plan.changed(arena=arena)


def _choose_classes(allowed: tuple[str, ...]) -> tuple[str, ...]:
    shown = (
        "All classes" if len(allowed) == len(CLASSES) else f"Only {', '.join(CLASSES[name].plural for name in allowed)}"
    )
    with widgets.drop_down("Classes", "A team with a class that is not ticked is left out.", shown) as is_open:
        ticked = tuple(
            name
            for name, own in CLASSES.items()
            if is_open and widgets.checkbox(own.plural.title(), own.description, name in allowed)
        )
    return ticked or allowed


class _LeftOut(Question):
    width = 620

    def draw(self) -> None:
        with widgets.scrolling("Left out", px(300), inset=True):
            super().draw()


class _Matches(Dialog):
    title, close_label, width = "Watch a match", "Close", 620

    def __init__(self, services: Services, tournament: Tournament, first: Standing, second: Standing) -> None:
        self._services, self._tournament = services, tournament
        pair = {first.entrant, second.entrant}
        self._fixtures = [each for each in tournament.fixtures if set(each[:2]) == pair and each in tournament.outcomes]

    def draw(self) -> None:
        for number, fixture in enumerate(self._fixtures, 1):
            names = [self._tournament.entrants[index].name for index in (fixture.blue, fixture.red)]
            detail = f"round {fixture.seed - self._tournament.seed + 1}, seed {fixture.seed}"
            sides = f"{names[0]} (blue) v {names[1]} (red)"
            if widgets.row(f"Match {number}", f"Watch {sides}.", False, detail, icons.REPLAY, sides):
                self._watch(fixture)

    def _watch(self, fixture: Fixture[int]) -> None:
        self.is_done = True
        recorder = BattleRecorder(self._tournament.contest.battle(fixture))
        self._services.go("replay", back="Tournament", read=recorder.finish)
