"""Choosing a team or a level: from the library, from the training in progress, or from any file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal

from imgui_bundle import imgui

from game.art import palette
from game.errors import FileError
from game.files.folders import CAMPAIGN
from game.files.ladder import ladder
from game.files.library import LEVELS, TEAMS, Library
from game.model.level import Level
from game.model.team import Team
from game.play.campaign.progress import latest_squad
from game.play.matches.battle import read_arena
from game.play.matches.race import read_track
from game.play.matches.territory import read_map
from game.play.saving import Work
from game.play.training.counter_drill import USUAL_OPPONENT, counter_drill, needs_an_opponent
from game.text import printable
from game.ui import icons, widgets
from game.ui.dialogs.dialog import Dialogs
from game.ui.dialogs.file_browser import FileBrowser
from game.ui.theme import px

IN_TRAINING, CAMPAIGN_SQUAD = "in training", "campaign"
"""Origins of teams."""
_EASIEST_FIRST = """
    seek-flag seek-enemy around-the-wall target-practice chase two-targets flanking sniping turret-run hit-and-run
    dig-in hold-the-flag follow-orders maze deceptive-medium deceptive-hard blink decoy sandbox
    open-field bold-or-careful fight-or-flight ramming predator-prey oval kidney square esses hairpin grand-prix course
""".split()  # noqa: SIM905
_FOLDERS = {"drills": "Drills", "arenas": "Arenas", "games": "Experiments", "tracks": "Experiments: racing"}


@dataclass(frozen=True, eq=False)
class Option[T]:
    label: str
    origin: str
    load: Callable[[], T]
    tip: str = ""
    path: Path | None = None
    detail: str = ""
    """What a list shows beside the label, if not the origin."""

    @property
    def name(self) -> str:
        return f"{self.label} ({self.origin})"


type _Levels = list[Option[Level]]


def file_option[T](path: Path, read: Callable[[Path], T], origin: str = "file") -> Option[T]:
    return Option(printable(path.stem), origin, partial(read, path), path=path)


def training_option(work: Work) -> Option[Team]:
    team = work.workspace.training.team()
    return Option(team.name, IN_TRAINING, lambda: team)


def saved_options[T](library: Library[T]) -> list[Option[T]]:
    return [file_option(path, library.read, "yours") for path in library.saved()]


def campaign_options() -> list[Option[Team]]:
    if not (path := latest_squad()):
        return []
    return [replace(file_option(path, TEAMS.read, CAMPAIGN_SQUAD), label=_name_as_of(path, path.stat().st_mtime_ns))]


@lru_cache(maxsize=4)
def _name_as_of(path: Path, modified: int) -> str:
    try:
        return TEAMS.read(path).name
    except FileError:
        return "Campaign squad"  # choosing it says what is wrong


def team_options(work: Work | None, purpose: Literal["battle", "race", "any"] = "battle") -> list[Option[Team]]:
    """Return the player's teams, and then the stock ones that suit a purpose, the easiest opponent first."""
    training = [training_option(work)] if work else []
    stock = {path.stem: file_option(path, TEAMS.read, "stock") for path in TEAMS.shipped()}
    rungs = [replace(stock.pop(name), tip=rung.style, detail=f"rated {rung.rating}") for name, rung in ladder().items()]
    racers = [replace(option, detail="racing") for option in stock.values()]
    suited = {"battle": rungs, "race": racers, "any": rungs + racers}[purpose]
    return [*training, *campaign_options(), *saved_options(TEAMS), *suited]


def level_options(arenas: bool = False) -> _Levels:
    """Return the levels or the arenas. A file that cannot be read is listed too, so that choosing it says why."""
    order = {stem: place for place, stem in enumerate(_EASIEST_FIRST)}
    shipped = [path for path in LEVELS.shipped() if path.parent != CAMPAIGN]
    shipped.sort(key=lambda path: ([*_FOLDERS].index(path.parent.name), order.get(path.stem, len(order))))
    options = []
    stock, yours = [("stock", path) for path in shipped], [("yours", path) for path in LEVELS.saved()]
    for origin, path in yours + stock:
        read, level = read_arena if arenas else LEVELS.read, _try_to_read(path)
        if not level:
            options.append(file_option(path, read, "unreadable"))
        elif level.first_task.red_spawn or not arenas:
            label = level.name if origin == "stock" else printable(path.stem)
            read = _read_as_a_drill if origin == "stock" and not arenas else read
            options.append(Option(label, origin, partial(read, path), level.description, path))
    return options


def _read_as_a_drill(path: Path) -> Level:
    level = LEVELS.read(path)
    return counter_drill(level, USUAL_OPPONENT, TEAMS.named(USUAL_OPPONENT)) if needs_an_opponent(level) else level


def map_options() -> _Levels:
    """Return the arenas that have flags to fight over."""
    return _narrowed(level_options(arenas=True), read_map, lambda level: bool(level.first_task.flags))


def track_options() -> _Levels:
    return _narrowed(
        level_options(), read_track, lambda level: level.first_task.match_kind == "race" and not level.has_many_tasks
    )


def _narrowed(options: _Levels, read: Callable[[Path], Level], fits: Callable[[Level], bool]) -> _Levels:
    levels = ((option, option.path, _try_to_read(option.path)) for option in options if option.path)
    return [replace(option, load=partial(read, path)) for option, path, level in levels if level and fits(level)]


def _try_to_read(path: Path) -> Level | None:
    try:
        return _level_as_of(path, path.stat().st_mtime_ns)
    except FileError, OSError:
        return None


@lru_cache(maxsize=512)
def _level_as_of(path: Path, modified: int) -> Level:
    return LEVELS.read(path)


class Picker[T]:
    """A list of options, each of which is read when it is chosen. If that fails, the choice stays as it was."""

    def __init__(
        self,
        dialogs: Dialogs,
        library: Library[T],
        options: Sequence[Option[T]],
        on_choice: Callable[[T], None],
        read: Callable[[Path], T] | None = None,
    ) -> None:
        self.options = list(options)
        self.chosen: Option[T] | None = None
        self._was_open = False
        self._dialogs, self._library, self._on_choice, self._read = dialogs, library, on_choice, read or library.read

    def choose(self, option: Option[T]) -> None:
        def take(item: T) -> None:
            self._on_choice(item)
            if isinstance(item, Team) and item.caveat:
                self._dialogs.inform(option.label, f"{item.caveat}.")
            self.chosen = option
            self.relist(self.options)

        self._dialogs.background.read(f"Opening the {self._library.noun}", option.load, take)

    def relist(self, options: Sequence[Option[T]]) -> None:
        self.options = list(options)
        if chosen := self.chosen:
            self.chosen = next((listed for listed in options if listed.name == chosen.name), chosen)

    def choose_file(self, path: Path) -> None:
        self.choose(file_option(path, self._read))

    def draw_rows(self, by_folder: bool = False) -> None:
        noun, folder = self._library.noun, None
        unlisted = [self.chosen] if self.chosen and self.chosen not in self.options else []
        for option in (*unlisted, *self.options):
            if by_folder and option.origin == "stock" and option.path and option.path.parent != folder:
                folder = option.path.parent
                imgui.dummy((0, px(2)))
                imgui.set_cursor_pos_x(px(9))
                widgets.note(_FOLDERS.get(folder.name, folder.name).upper(), palette.ACCENT)
            tip = option.tip or f"Choose this {noun}."
            detail = option.detail or option.origin * (option.origin != "stock")
            if widgets.row(option.name, tip, option is self.chosen, detail, label=option.label):
                self.choose(option)
        tip = f"Choose a {noun} file from anywhere. You can also drop one on the window."
        if widgets.row(f"Open a {noun} file…", tip, False, icon=icons.OPEN):
            self._dialogs.open(FileBrowser(f"Open a {noun}", "Open", self._library.readable_suffixes, self.choose_file))

    def draw(self, name: str, tip: str) -> None:
        shown = self.chosen.label if self.chosen else f"Choose a {self._library.noun}"
        with widgets.drop_down(name, tip, shown) as is_open:
            if is_open:
                self.draw_rows()

    def draw_menu(
        self,
        name: str,
        tip: str,
        shown: str,
        list_options: Callable[[], Sequence[Option[T]]],
        width: float = widgets.FILL,
        icon: str = icons.DROP_DOWN,
    ) -> None:
        """Draw a drop-down list whose options are listed again each time that it is opened."""
        with widgets.drop_down(name, tip, shown, width, px(260), icon) as is_open:
            if is_open and not self._was_open:
                self.options, self.chosen = list(list_options()), None
            self._was_open = is_open
            if is_open:
                self.draw_rows()
