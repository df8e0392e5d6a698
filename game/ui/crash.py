"""Telling the player of an unexpected error. ImGui may be half way through a frame, so this does without it."""

import pyglet

from game.files.crash_handling import log_error
from game.files.folders import ASSETS
from game.ui.window import GameWindow


def write_log(error: BaseException, team_is_saved: bool) -> str:
    """Log an error, and return what to tell the player."""
    log = log_error(error)
    team = "Continue will pick up your last autosave."
    if team_is_saved:
        team = "Your training is saved: Continue will pick it up."
    return f"Neurosquad met an error that it did not expect, and has to close.\n\n{team}\n\n{log}"


def show(window: GameWindow, message: str) -> None:
    """Show a message until a key or a button is pressed."""
    pyglet.font.add_file(str(ASSETS / "fonts" / "Play-Bold.ttf"))  # pyglet's default font may not be installed
    text, width = f"{message}\n\nPress any key.", window.width - 120
    label = pyglet.text.Label(text, 60, multiline=True, width=width, anchor_y="center", font_name="Play", weight="bold")

    def draw() -> None:
        window.switch_to()
        pyglet.gl.glDisable(pyglet.gl.GL_SCISSOR_TEST)
        pyglet.gl.glViewport(0, 0, *window.get_framebuffer_size())
        window.clear()
        label.y = window.height // 2
        label.draw()
        window.flip()  # type: ignore[no-untyped-call]

    def close(*_: object) -> bool:
        window.loop.stop()
        return True

    window.push_handlers(on_key_press=close, on_mouse_press=close, on_close=close)
    window.loop.run(draw, 0.2)
