"""The team library."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.files.library import TEAMS, add_team, rename_team, write_notes
from game.files.team import LONGEST_NOTES
from game.model.insignia import Insignia
from game.model.team import Team
from game.play.campaign.progress import latest_squad
from game.play.matches.army import species_of
from game.play.review.behaviour import LABELS, species_labels
from game.text import printable
from game.ui import icons, theme, widgets
from game.ui.choosers.pickers import CAMPAIGN_SQUAD, IN_TRAINING, campaign_options, file_option, training_option
from game.ui.dialogs.file_browser import FileBrowser
from game.ui.dialogs.insignia import InsigniaDialog
from game.ui.panels.career import draw_family_tree, draw_rating, draw_trophies, record_of
from game.ui.screens.screen import MenuEntry, Screen, columns
from game.ui.services import Services
from game.ui.squads import keep_insignia
from game.ui.theme import px
from game.ui.widgets.insignia import badge, draw_portrait
from game.ui.widgets.team_facts import draw_history, draw_team_facts

_TABS = {
    "Yours": "The teams that you have saved.",
    "Stock": "The teams that come with the game.",
    "Trash": "The last 100 teams that you deleted or replaced.",
}
_WHEN_EMPTY = {
    "Yours": "No teams yet. Train one and save it, or drop a team file on this window.",
    "Stock": "The stock teams are missing.",
    "Trash": "Teams that you delete or replace wait here.",
}


class TeamsScreen(Screen):
    route = "teams"
    menu_entry = MenuEntry(
        4,
        "Teams",
        icons.SQUAD,
        "Your library",
        "See their trophies and champions, and copy or share them.",
        "Your squads",
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._tab = "Yours"
        self._listing: list[tuple[Path, str, str]] = []
        self._path: Path | None = None
        self._team: Team | None = None
        self._problem = self._notes = ""
        self._labels: dict[int, str] = {}
        self._show("Yours")

    def open_team(self, path: Path) -> None:
        self.background.read("Reading the team", partial(TEAMS.read, path), partial(self._add, verb="Imported"))

    def leave(self) -> None:
        self._save_notes()

    def draw(self) -> None:
        self.draw_top_bar("Teams")
        left, middle, _ = columns(300, 0)
        with widgets.panel("Library", left):
            tab = widgets.segments(_TABS, self._tab)
            if tab != self._tab:
                self.background.later(partial(self._show, tab))
            with widgets.scrolling("List", -px(40), inset=True):
                work = self.services.saves.work if self._tab == "Yours" else None
                is_shown = self._team is not None and not self._path
                if work and widgets.row(
                    "In training", "Show this team.", is_shown, IN_TRAINING, label=work.workspace.training.name
                ):
                    self._show_team_in_training()
                for index, (path, name, date) in enumerate(self._listing):
                    with widgets.numbered(index):
                        if widgets.row(name, "Show this team.", path == self._path, date):
                            self._select(path)
            if widgets.wide_button("Import", "Copy a team file into your library.", icons.IMPORT):
                self.services.dialogs.open(
                    FileBrowser("Import a team", "Import it", TEAMS.readable_suffixes, self.open_team)
                )
        with widgets.panel("Details", middle._replace(width=min(middle.width, px(1000)))):
            if self._path or self._team:
                self._draw_details(self._path)
            else:
                widgets.muted(_WHEN_EMPTY[self._tab])

    def _draw_details(self, path: Path | None) -> None:
        team = self._team
        if team:
            badge(Livery.of(team.identity), 66)
            imgui.same_line(spacing=px(14))
        imgui.begin_group()
        widgets.title(widgets.shortened(team.name if team else printable(path.stem if path else ""), px(360)))
        actions = self._actions(path, team and replace(team, notes=self._notes))
        for index, (name, icon, tip, act) in enumerate(actions):
            if index:
                imgui.same_line()
            if widgets.button(name, tip, icon, accent=index == 0 and team is not None):
                self._save_notes()
                self.background.later(act)
        imgui.end_group()
        if not team:
            widgets.text(self._problem, palette.ACCENT)
            return
        width = widgets.share_of_row(2) - px(10)
        for index, draw_column in enumerate((self._draw_make_up, self._draw_career)):
            if index:
                imgui.same_line(spacing=px(24))
            imgui.begin_child(f"Column {index}", (width, 0), imgui.ChildFlags_.auto_resize_y)
            imgui.dummy((0, px(2)))
            draw_column(team)
            imgui.end_child()
        widgets.heading("Training history")
        draw_history(team)

    def _draw_career(self, team: Team) -> None:
        career, champion, names = team.career, team.best_first()[0].member, team.names()
        widgets.heading("Champion")
        draw_portrait(team.robot_class, Livery.of(team.identity), 72)
        imgui.same_line(spacing=px(12))
        imgui.begin_group()
        with theme.font(20, display=True):
            widgets.text(f"{icons.CROWN}  {names.robot(champion.id)}")
        widgets.on_screen["Champion"] = widgets.last_rect()
        widgets.note(f"Generation {champion.generation}, with {record_of(career, names.robot(champion.id))}.")
        imgui.end_group()
        draw_family_tree(champion.id, team.pedigree(), names, {brain.member.id for brain in team.brains}, generations=3)
        if career.battles or self._tab != "Stock":
            widgets.heading("Record")
            widgets.fact("Battles", career.tally, "In its latest thousand battles in the window.")
            draw_trophies(career)
        if career.ratings:
            draw_rating(career, px(90))
        if career.battles:
            widgets.heading("Best fighters")
            for name in list(career.fighters)[:3]:
                widgets.fact(
                    widgets.shortened(name, px(150)),
                    record_of(career, name),
                    "A brain keeps its place here after it is replaced.",
                )
            widgets.heading("Latest battles")
            for battle in career.battles[:-4:-1]:
                colour = {"won": palette.GOOD, "lost": palette.RED}.get(battle.result, palette.TEXT)
                widgets.fact(
                    widgets.shortened(f"{battle.opponent}, {battle.arena}", px(230)),
                    battle.result,
                    "The opponent, and the arena.",
                    colour,
                )

    def _draw_make_up(self, team: Team) -> None:
        widgets.heading("Team")
        draw_team_facts(team)
        widgets.heading("Species")
        for species, brains in list(species_of(team).items())[:8]:
            label = self._labels[species]
            widgets.fact(f"{team.names().species(species)} ({len(brains)})", label, LABELS[label])
        widgets.heading("Notes")
        if self._tab == "Yours" and self._path:
            tip = "Anything worth remembering. It is saved with the team."
            self._notes = widgets.text_box("Notes", tip, self._notes, LONGEST_NOTES, lines=3)
            if self._notes != team.notes and not widgets.is_in_use():  # a wait would swallow a click that has begun
                self._save_notes()
        else:
            widgets.muted(team.notes or "None.")

    def _actions(self, path: Path | None, team: Team | None) -> list[tuple[str, str, str, Callable[[], object]]]:
        if not path:
            assert self.services.saves.work is not None
            battle = partial(self.services.go, "battle", blue=training_option(self.services.saves.work))
            return [
                ("Continue", icons.PLAY, "Go back to its training.", self.services.continue_training),
                ("Battle", icons.BATTLE, "Send this team into battle.", battle),
                ("Save team", icons.SAVE, "Save the team to your library.", self.services.save_dialogs.save_team),
            ]
        delete = "Delete", icons.DELETE, "Move the team to the trash.", partial(self._delete, path)
        if not team:
            return [delete] if self._tab == "Yours" else []
        if self._tab == "Trash":
            return [("Restore", icons.UNDO, "Put the team back in your library.", partial(self._restore, path))]
        option = (
            campaign_options()[0] if path == self._campaign_squad else file_option(path, TEAMS.read, self._tab.lower())
        )
        for_any = [
            ("Train", icons.TRAIN, "Train on with this team.", partial(self.services.go, "setup", team=option)),
            ("Battle", icons.BATTLE, "Send this team into battle.", partial(self.services.go, "battle", blue=option)),
            ("Duplicate", icons.DUPLICATE, "Add a copy to your library.", partial(self._add, team, "Copied")),
            (
                "Export",
                icons.EXPORT,
                "Save a copy anywhere, to pass on.",
                partial(self.services.save_dialogs.export, team),
            ),
        ]
        rename = "Rename", icons.RENAME, "Give the team another name.", partial(self._rename, path, team)
        colours = "Colours", icons.COLOURS, "Choose its colours and its emblem.", partial(self._recolour, path, team)
        return (
            [*for_any, colours, *[rename, delete] * (path != self._campaign_squad)]
            if self._tab == "Yours"
            else [*for_any]
        )

    def _show(self, tab: str, path: Path | None = None) -> None:
        self._save_notes()
        paths = {"Yours": TEAMS.saved, "Stock": TEAMS.shipped, "Trash": TEAMS.trash.files}[tab]()
        self._campaign_squad = latest_squad()
        self._tab, self._listing = (
            tab,
            [(own, printable(own.stem), "" if tab == "Stock" else _date_of(own)) for own in paths],
        )
        if tab == "Yours":
            self._listing[:0] = [(own.path, own.label, CAMPAIGN_SQUAD) for own in campaign_options() if own.path]
        self._path = self._team = None
        if path or self._listing:
            self._select(path or self._listing[0][0])
        elif tab == "Yours" and self.services.saves.work:
            self._show_team_in_training()

    def _show_team_in_training(self) -> None:
        assert self.services.saves.work is not None
        self._select(None, training_option(self.services.saves.work).load)

    def _select(self, path: Path | None, load: Callable[[], Team] | None = None) -> None:
        def show(team: Team | None, problem: object = "") -> None:
            self._path, self._team, self._notes, self._problem = path, team, team.notes if team else "", str(problem)

        def read(load: Callable[[], Team]) -> tuple[Team, dict[int, str]]:
            return (team := load()), species_labels(team)

        def show_with_labels(found: tuple[Team, dict[int, str]]) -> None:
            show(found[0])
            self._labels = found[1]

        self._save_notes()
        if load := partial(TEAMS.read, path) if path else load:
            self.background.read("Reading the team", partial(read, load), show_with_labels, partial(show, None))

    def _recolour(self, path: Path, team: Team) -> None:
        def keep(insignia: Insignia, _: str) -> None:
            keep_insignia(self.services, path, team, insignia)
            self._select(path)

        self.services.dialogs.open(InsigniaDialog("Colours and emblem", "Wear them", team.identity, keep))

    def _save_notes(self) -> None:
        if self._path and self._team and self._notes != self._team.notes:
            self._team = replace(self._team, notes=self._notes)
            self.background.write("Saving the notes", partial(write_notes, self._path, self._notes))

    def _add(self, team: Team, verb: str) -> None:
        def added(path: Path) -> None:
            self._show("Yours", path)
            self.services.notices.tell(f"{verb} as “{printable(path.stem)}”. {team.caveat}")

        self.background.write("Saving the team", partial(add_team, team), added)

    def _rename(self, path: Path, team: Team) -> None:
        def rename(name: str) -> None:
            self.background.write("Renaming the team", partial(rename_team, path, name), partial(self._show, "Yours"))

        self.services.save_dialogs.ask_name("Rename team", "Rename it", TEAMS, team.name, rename, own_path=path)

    def _delete(self, path: Path) -> None:
        def deleted(trashed: Path) -> None:
            self._show("Yours")
            self.services.notices.tell(f"Moved “{printable(path.stem)}” to the trash.", partial(self._restore, trashed))

        self.background.write("Deleting the team", partial(TEAMS.delete, path), deleted)

    def _restore(self, trashed: Path) -> None:
        self.services.notices.current = None
        self.background.write("Restoring the team", partial(TEAMS.restore, trashed), partial(self._show, "Yours"))


def _date_of(path: Path) -> str:
    try:
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"
    except OSError:
        return ""
