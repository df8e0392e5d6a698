"""Choosing a team or a level: from the library, from the training in progress, or from any file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Generic, TypeVar

from imgui_bundle import imgui

from game.errors import FileError
from game.files.folders import CAMPAIGN
from game.files.library import LEVELS, TEAMS, Library
from game.model.level import Level, Task
from game.model.team import Team
from game.play.matches.battle import read_arena
from game.play.matches.race import read_track
from game.play.matches.territory import read_map
from game.play.saving import Work
from game.text import printable
from game.ui import icons, palette, widgets
from game.ui.dialogs.dialog import Dialogs, Question
from game.ui.dialogs.file_browser import FileBrowser
from game.ui.theme import px

_T = TypeVar("_T")
_EASIEST_FIRST = (
    "seek-flag",
    "seek-enemy",
    "around-the-wall",
    "target-practice",
    "chase",
    "two-targets",
    "flanking",
    "sniping",
    "turret-run",
    "hit-and-run",
    "hold-the-flag",
    "maze",
    "sandbox",
    "bold-or-careful",
    "fight-or-flight",
    "ramming",
    "predator-prey",
    "oval",
    "kidney",
    "square",
    "esses",
    "hairpin",
    "grand-prix",
    "course",
    "open-field",
)


@dataclass(frozen=True, eq=False)
class Entry(Generic[_T]):
    label: str
    origin: str
    load: Callable[[], _T]
    tip: str = ""
    path: Path | None = None

    @property
    def name(self) -> str:
        return f"{self.label} ({self.origin})"


def file_entry(path: Path, read: Callable[[Path], _T], origin: str = "file") -> Entry[_T]:
    return Entry(printable(path.stem), origin, partial(read, path), path=path)


def training_entry(work: Work) -> Entry[Team]:
    team = work.workspace.training.team()
    return Entry(team.name, "in training", lambda: team)


def team_entries(work: Work | None) -> list[Entry[Team]]:
    training = [training_entry(work)] if work else []
    saved = [file_entry(path, TEAMS.read, "yours") for path in TEAMS.saved()]
    return training + saved + [file_entry(path, TEAMS.read, "stock") for path in TEAMS.shipped()]


def level_entries(arenas: bool) -> list[Entry[Level]]:
    """A file that cannot be read is listed too, so that choosing it says why."""
    order = {stem: place for place, stem in enumerate(_EASIEST_FIRST)}
    shipped = sorted(
        (path for path in LEVELS.shipped() if path.parent != CAMPAIGN),
        key=lambda path: order.get(path.stem, len(order)),
    )
    entries = []
    stock, yours = [("stock", path) for path in shipped], [("yours", path) for path in LEVELS.saved()]
    for origin, path in stock + yours if arenas else yours + stock:
        read, level = read_arena if arenas else LEVELS.read, _glance(path)
        if not level:
            entries.append(file_entry(path, read, "unreadable"))
        elif _is_listed(level.first_task, origin, arenas):
            label = level.name if origin == "stock" else printable(path.stem)
            entries.append(Entry(label, origin, partial(read, path), level.description, path))
    return entries


def _is_listed(task: Task, origin: str, arenas: bool) -> bool:
    return bool(task.red_spawn if arenas else origin == "yours" or task.sliders or not task.red_spawn)


def map_entries() -> list[Entry[Level]]:
    """Arenas that have flags to fight over."""
    arenas = ((entry, entry.path) for entry in level_entries(arenas=True) if entry.path)
    return [
        replace(entry, load=partial(read_map, path))
        for entry, path in arenas
        if (level := _glance(path)) and level.first_task.flags
    ]


def track_entries() -> list[Entry[Level]]:
    levels = sorted(level_entries(arenas=False), key=lambda entry: entry.origin != "stock")
    return [
        replace(entry, load=partial(read_track, entry.path))
        for entry in levels
        if entry.path
        and (level := _glance(entry.path))
        and level.first_task.contest == "race"
        and not level.has_many_tasks
    ]


def _glance(path: Path) -> Level | None:
    try:
        return _level_as_of(path, path.stat().st_mtime_ns)
    except (FileError, OSError):
        return None


@lru_cache(maxsize=512)
def _level_as_of(path: Path, modified: int) -> Level:
    return LEVELS.read(path)


class Picker(Generic[_T]):
    """An entry is read when it is chosen. If it cannot be, the player is told and the choice stays as it was."""

    def __init__(
        self,
        dialogs: Dialogs,
        library: Library[_T],
        entries: Sequence[Entry[_T]],
        on_choice: Callable[[_T], None],
        read: Callable[[Path], _T] | None = None,
    ) -> None:
        self.entries = list(entries)
        self.chosen: Entry[_T] | None = None
        self._was_open = False
        self._dialogs, self._library, self._on_choice, self._read = dialogs, library, on_choice, read or library.read

    def choose(self, entry: Entry[_T]) -> None:
        def take(item: _T) -> None:
            self._on_choice(item)
            if isinstance(item, Team) and item.caveat:
                self._dialogs.open(Question(entry.label, f"{item.caveat}.", dismissal="Close"))
            self.chosen = entry
            self.relist(self.entries)

        self._dialogs.tasks.read(f"Opening the {self._library.noun}", entry.load, take)

    def relist(self, entries: Sequence[Entry[_T]]) -> None:
        self.entries = list(entries)
        if chosen := self.chosen:
            self.chosen = next((listed for listed in entries if listed.name == chosen.name), chosen)

    def choose_file(self, path: Path) -> None:
        self.choose(file_entry(path, self._read))

    def draw_rows(self, by_folder: bool = False) -> None:
        noun, folder = self._library.noun, None
        unlisted = [self.chosen] if self.chosen and self.chosen not in self.entries else []
        for entry in (*unlisted, *self.entries):
            if by_folder and entry.origin == "stock" and entry.path and entry.path.parent != folder:
                folder = entry.path.parent
                imgui.dummy((0, px(2)))
                imgui.set_cursor_pos_x(px(9))
                widgets.note(folder.name.upper(), palette.ACCENT)
            if widgets.row(
                entry.name, entry.tip or f"Choose this {noun}.", entry is self.chosen, entry.origin, label=entry.label
            ):
                self.choose(entry)
        tip = f"Choose a {noun} file from anywhere. You can also drop one on the window."
        if widgets.row(f"Open a {noun} file…", tip, False, icon=icons.OPEN):
            self._dialogs.open(
                FileBrowser(
                    f"Open a {noun}", "Open", self._library.suffixes + self._library.foreign_suffixes, self.choose_file
                )
            )

    def draw(self, name: str, tip: str) -> None:
        with widgets.drop_down(
            name, tip, self.chosen.label if self.chosen else f"Choose a {self._library.noun}"
        ) as is_open:
            if is_open:
                self.draw_rows()

    def draw_menu(
        self,
        name: str,
        tip: str,
        shown: str,
        list_entries: Callable[[], Sequence[Entry[_T]]],
        width: float = widgets.FILL,
        icon: str = icons.DROP_DOWN,
    ) -> None:
        """A list that is read anew each time that it is opened."""
        with widgets.drop_down(name, tip, shown, width, px(260), icon) as is_open:
            if is_open and not self._was_open:
                self.entries, self.chosen = list(list_entries()), None
            self._was_open = is_open
            if is_open:
                self.draw_rows()
