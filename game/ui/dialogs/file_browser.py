"""Choosing a file anywhere on the disk, the same way on every system."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from imgui_bundle import imgui
from platformdirs import user_documents_path

from game.files.disk import check_writable
from game.text import printable
from game.ui import icons, widgets
from game.ui.dialogs.dialog import Answer, Dialog, Dialogs
from game.ui.theme import px

_MAX_LISTED = 500


class FileBrowser(Dialog):
    """A dialog that chooses a file with one of the given suffixes, or with none a folder."""

    width = 560
    last_folder = ""

    def __init__(
        self, title: str, verb: str, suffixes: Sequence[str], act: Callable[[Path], object], name: str = ""
    ) -> None:
        self.title, self._verb, self._suffixes, self._act, self._name = title, verb, suffixes, act, name
        documents = user_documents_path() if user_documents_path().is_dir() else Path.home()
        self._folder = FileBrowser.last_folder or printable(str(documents))
        self._listed: str | None = None
        self._entries: list[tuple[bool, str]] = []
        self._problem = ""

    def draw(self) -> None:
        if widgets.icon_button("Up", "Go to the folder that holds this one.", icons.UP):
            self._folder = str(Path(self._folder).parent)
        imgui.same_line()
        tip = "The folder shown below. You can type or paste one."
        self._folder = widgets.text_box("Folder", tip, self._folder, 4096)
        if self._folder != self._listed:
            self._list()
        with widgets.scrolling("Files", px(240), inset=True):
            if self._problem:
                widgets.note(self._problem)
            for is_file, name in self._entries:
                tip = "A file in this folder." if is_file else "Look in this folder."
                icon = icons.FILE if is_file else icons.FOLDER
                if widgets.row(name, tip, is_file and name == self._name, icon=icon):
                    if not is_file:
                        self._folder = str(Path(self._folder, name))
                    elif self._suffixes:
                        self._name = name
        if not self._suffixes:
            return
        imgui.align_text_to_frame_padding()
        widgets.text("File name", wrap=-1)
        imgui.same_line()
        self._name = widgets.text_box("File name", "The file's name, or its whole path.", self._name, 4096)

    def answers(self) -> Sequence[Answer]:
        path = Path(os.path.expanduser(self._folder), os.path.expanduser(self._name))  # noqa: PTH111 (Path's raises)
        is_chosen = bool(self._name) or not self._suffixes
        return [Answer(self._verb, "Go ahead with what is chosen.", lambda: self._act(path), enabled=is_chosen)]

    def _list(self) -> None:
        self._listed, self._entries, self._problem = self._folder, [], ""
        try:
            with os.scandir(os.path.expanduser(self._folder)) as found:  # noqa: PTH111
                entries = [(not entry.is_dir(), entry.name) for entry in found if not entry.name.startswith(".")]
        except OSError as error:
            self._problem = f"  {error.strerror}"
            return
        FileBrowser.last_folder = self._folder
        wanted = [(is_file, name) for is_file, name in entries if name == printable(name)]
        if self._suffixes:
            wanted = [
                (is_file, name)
                for is_file, name in wanted
                if not is_file or Path(name).suffix.lower() in self._suffixes
            ]
        self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))[:_MAX_LISTED]
        if len(wanted) > _MAX_LISTED:
            self._problem = f"  Showing the first {_MAX_LISTED}. Type the name of any other."


def ask_where_to_save(dialogs: Dialogs, title: str, name: str, write: Callable[[Path], object]) -> None:
    """Ask for a path with the suffix of the suggested `name`. Ask again before any file is replaced."""
    suffix = Path(name).suffix

    def check(chosen: Path) -> None:
        path = chosen if chosen.suffix.lower() == suffix else Path(f"{chosen}{suffix}")
        check_writable(path)
        if not path.exists():
            write(path)
            return
        again = Answer("Choose another", "Pick another name or folder.", lambda: dialogs.open(browser))
        overwrite = Answer("Replace", "Write over it, and keep a copy in the trash.", lambda: write(path))
        dialogs.ask("Replace the file?", f"{printable(str(path))} already exists.", again, overwrite)

    browser = FileBrowser(title, "Export it", [suffix], check, name)
    dialogs.open(browser)
