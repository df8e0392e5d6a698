"""Telling the player of an unexpected error. ImGui may be half way through a frame, so this does without it."""

import platform
import sys
import traceback
from datetime import datetime

import pyglet

from game.files import folders
from game.files.disk import FileError, write_atomically
from game.ui.window import GameWindow


def write_log(error: BaseException, team_is_saved: bool) -> str:
    """Returns what to tell the player."""
    path = folders.home() / "last-error.txt"
    heading = f"{datetime.now():%Y-%m-%d %H:%M}, Python {platform.python_version()} on {platform.platform()}\n\n"
    details = heading + "".join(traceback.format_exception(error))
    print(details, file=sys.stderr)
    try:
        write_atomically(path, details.encode(errors="replace"))
        log = f"The details are in {path}"
    except FileError as failure:
        log = f"The details could not be written down. {failure}"
    team = (
        "Your training is saved: Continue will pick it up."
        if team_is_saved
        else "Continue will pick up your last autosave."
    )
    return f"Neurosquad met an error that it did not expect, and has to close.\n\n{team}\n\n{log}"


def show(window: GameWindow, words: str) -> None:
    """Until a key or a button is pressed."""
    label = pyglet.text.Label(
        f"{words}\n\nPress any key.", 60, multiline=True, width=window.width - 120, anchor_y="center"
    )

    def draw() -> None:
        pyglet.gl.glDisable(pyglet.gl.GL_SCISSOR_TEST)
        pyglet.gl.glViewport(0, 0, *window.get_framebuffer_size())
        window.clear()
        label.y = window.height // 2
        label.draw()

    def close(*_: object) -> bool:
        pyglet.app.exit()
        return True

    window.push_handlers(on_draw=draw, on_key_press=close, on_mouse_press=close, on_close=close)
    pyglet.app.run(interval=0.2)
