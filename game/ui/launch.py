"""Opening the game."""

import sys

from game.errors import raised_in
from game.files.crash_handling import on_stop_signals

# pyglet connects to the display as soon as its GL module is imported, and `launch` has to catch a failure of that.
lazy from game.ui import crash
lazy from game.ui.app import App
lazy from game.ui.window import GameWindow


def launch() -> None:
    try:
        window = GameWindow()
    except Exception as error:
        lacks_gl_library = isinstance(error, ImportError) and raised_in(error, "pyglet", "OpenGL")
        if not lacks_gl_library and not type(error).__module__.startswith("pyglet"):
            raise
        print(f"neurosquad: cannot open a window: {error}", file=sys.stderr)
        sys.exit("The game needs a display with OpenGL 3.3. Its other commands do not: see neurosquad --help.")
    app = App(window)
    try:
        with on_stop_signals(app.stop):
            app.run()
    except Exception as error:
        text = crash.write_log(error, app.left_all_saved)
        print(text, file=sys.stderr)
        crash.show(window, text)
        sys.exit(1)
