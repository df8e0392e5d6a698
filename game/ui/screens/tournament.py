"""Running a round robin, and looking through its results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.disk import printable
from game.files.library import LEVELS, TEAMS
from game.files.results import Results, Standing, write_csv, write_html
from game.modes.battle import read_arena
from game.modes.matches import Fixture
from game.modes.tournament import Tournament
from game.sim.level import Level
from game.sim.team import Team
from game.ui import icons, palette, widgets
from game.ui.dialogs import Dialog, Question
from game.ui.file_browser import FileBrowser, ask_where_to_save
from game.ui.panels import standings
from game.ui.pickers import Picker, level_entries, team_entries
from game.ui.screens.screen import Screen, columns
from game.ui.seed_box import SeedBox
from game.ui.theme import px
from game.ui.tournament_job import TournamentJob

if TYPE_CHECKING:
    from game.ui.app import App

_INTRODUCTION = (
    "Add a folder of team files, or drop one on this window. Every team then meets every other, from both sides.\n\n"
    "A file that cannot be read is named and left out. If you stop or quit half way, start the same tournament again "
    "and it goes on from there."
)


class TournamentScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.sources: list[Path] = []
        self.job: TournamentJob | None = None
        self._running = False
        self._rounds, self._seed = 1, SeedBox()
        self._seed.value = 0  # or a tournament started again would not be the same one
        self._teams: Picker[Team] = Picker(app.dialogs, TEAMS, [], lambda _: None)
        self._arena = level_entries(arenas=True)[0].load()
        self._arenas = Picker(app.dialogs, LEVELS, [], self._set_arena, read_arena)

    def open_team(self, path: Path) -> None:
        """Or a folder of them."""
        if not path.is_dir():
            TEAMS.read(path)
        if path not in self.sources:
            self.sources.append(path)

    def open_level(self, path: Path) -> None:
        self._arenas.choose_file(path)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    def advance(self, elapsed: float) -> None:
        if self.job and self._running and self.job.future.done():
            self._running = False
            with self.app.dialogs.reporting_errors():
                self.job.future.result()
            if self.job.report:
                self.app.sound.play("success")

    def draw(self) -> None:
        with self.top_bar("Tournament"):
            pass
        left, middle, _ = columns(290, 0)
        with widgets.panel("Entry", left, scrolls=False):
            self._draw_entry()
        with widgets.panel("Results", middle, scrolls=False):
            if self.job:
                self._draw_job(self.job)
            else:
                widgets.text(_INTRODUCTION, palette.MUTED, wrap=px(560))

    def _draw_entry(self) -> None:
        widgets.heading("Teams")
        imgui.begin_disabled(self._running)
        with widgets.scrolling("Sources", -px(272), sunk=True):
            for number, source in enumerate(list(self.sources), 1):
                icon = icons.FOLDER if not source.suffix else icons.FILE
                if widgets.row(
                    f"Source {number}", "Click to take it out.", False, icons.CLOSE, icon, printable(source.name)
                ):
                    self.sources.remove(source)
        if widgets.button(
            "Add a folder", "Enter every team file in a folder, and in those inside it.", icons.OPEN, width=widgets.FILL
        ):
            self.app.dialogs.open(FileBrowser("Choose a folder of teams", "Add this folder", (), self.open_team))
        self._teams.draw_menu(
            "Add a team", "Enter one of your own teams, or a stock one.", "Add a team", partial(team_entries, None)
        )
        if self._teams.chosen and self._teams.chosen.path:
            self.sources += [self._teams.chosen.path] * (self._teams.chosen.path not in self.sources)
            self._teams.chosen = None
        widgets.heading("Rules")
        self._arenas.draw_menu(
            "Arena", "Where all the matches are fought.", self._arena.name, partial(level_entries, arenas=True)
        )
        self._rounds = int(
            widgets.slider(
                "Rounds", "A round is every pair, from both sides. More give surer ranks.", self._rounds, 1, 10, 1
            )
        )
        self._seed.draw("The same teams, rules and seed give exactly the same results.")
        imgui.end_disabled()
        if self._running:
            if widgets.button(
                "Stop", "Starting again goes on from here.", icons.STOP, width=widgets.FILL, height=px(46)
            ):
                self.stop()
        elif widgets.button(
            "Start",
            "Play all the matches, on every core.",
            icons.PLAY,
            lit=True,
            enabled=bool(self.sources),
            width=widgets.FILL,
            height=px(46),
        ):
            self.job, self._running = TournamentJob(self.sources, self._arena, self._rounds, self._seed.value), True

    def _draw_job(self, job: TournamentJob) -> None:
        tournament, results = job.tournament, job.results
        played, total = (len(tournament.outcomes), len(tournament.fixtures)) if tournament else (0, 1)
        state = "Finished:" if job.report else "Playing:" if self._running else "Stopped at"
        imgui.align_text_to_frame_padding()
        widgets.text(
            f"{state} {played:,} of {total:,} matches" if tournament else f"{job.teams_read} teams read", wrap=-1
        )
        if job.left_out:
            imgui.same_line(spacing=px(16))
            if widgets.button(
                "Left out", "Which files, and why.", icons.WARNING, label=f"{len(job.left_out)} left out", ticked=True
            ):
                self.app.dialogs.open(Question("Left out", "\n\n".join(job.left_out[:50]), dismissal="Close"))
        if results and job.report:
            for name, suffix, write in (("web page", "html", write_html), ("spreadsheet", "csv", write_csv)):
                imgui.same_line(spacing=px(16) if suffix == "html" else -1)
                if widgets.button(
                    f"Export {name}", f"Save a copy anywhere. One is already in {job.report.parent}", icons.EXPORT
                ):
                    ask_where_to_save(
                        self.app.dialogs,
                        f"Export the {name}",
                        f"tournament.{suffix}",
                        partial(self._export, write, results),
                    )
        widgets.meter(played / total, palette.GOOD if job.report else palette.ACCENT)
        if tournament and results and (pair := standings.draw(results)):
            self.app.dialogs.open(_Matches(self, tournament, *pair))

    def _export(self, write: Callable[[Path, Results], None], results: Results, path: Path) -> None:
        write(path, results)
        self.app.notices.tell(f"Exported to {printable(str(path))}")

    def _set_arena(self, arena: Level) -> None:
        self._arena = arena


class _Matches(Dialog):
    title, dismissal, width = "Watch a match", "Close", 620

    def __init__(self, screen: TournamentScreen, tournament: Tournament, first: Standing, second: Standing) -> None:
        self._screen, self._tournament = screen, tournament
        pair = {first.entrant, second.entrant}
        self._fixtures = [
            each for each in tournament.fixtures if {each.blue, each.red} == pair and each in tournament.outcomes
        ]

    def draw(self) -> None:
        for number, fixture in enumerate(self._fixtures, 1):
            names = [self._tournament.contest.teams[index].name for index in (fixture.blue, fixture.red)]
            outcome = self._tournament.outcomes[fixture]
            detail = f"{'a draw' if outcome.winner == 'draw' else f'{outcome.winner} won'}, by {outcome.ending}"
            if widgets.row(
                f"Match {number}", "Watch it.", False, detail, icons.REPLAY, f"{names[0]} (blue) v {names[1]} (red)"
            ):
                self._watch(fixture)

    def _watch(self, fixture: Fixture) -> None:
        self.is_done = True
        self._screen.app.show_replay(self._tournament.contest.battle(fixture), opened_from=("Tournament", self._screen))
