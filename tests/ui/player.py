"""Drives the real window with mouse and key events, a frame at a time."""

import time

import numpy as np
import pyglet

pyglet.options.audio = ("silent",)

from game.ui import widgets  # noqa: E402, I001 (game.ui sets options that must come before pyglet's window)
from game.files.library import LEVELS  # noqa: E402
from game.ui.app import App  # noqa: E402
from game.ui.screens.loading import LoadingScreen  # noqa: E402
from game.ui.window import GameWindow  # noqa: E402
from OpenGL import GL  # noqa: E402
from pyglet.window import key, mouse  # noqa: E402

_KEY_NAMES = {"ctrl": "LCTRL", "shift": "LSHIFT", ".": "PERIOD"}


class Player:
    def __init__(self, size=(1280, 720)):
        self.window = GameWindow(size)
        self.launch()

    def launch(self):
        """Start the game anew in the same window, as after a quit or a crash."""
        if hasattr(self, "app"):
            self.window.pop_handlers()
            self.app.sound.close()
            self.app.keeper.desk.release()
        self.app = App(self.window)
        self.wait_until(lambda: not isinstance(self.app.screen, LoadingScreen) or self.dialog)
        self.wait()

    def close(self):
        self.app.wind_up()
        self.app.keeper.desk.release()
        self.window.dispose()

    @property
    def screen(self):
        return self.app.screen

    @property
    def training(self):
        return self.screen.bench.training

    @property
    def level(self):
        return self.screen.bench.level

    @property
    def dialog(self):
        return self.app.dialogs.stack[-1] if self.app.dialogs.stack else None

    def sees(self, words):
        return any(words in name for name in widgets.on_screen)

    def wait(self, frames=3, seconds_each=1 / 60):
        for _ in range(frames):
            self.window.dispatch_events()
            self.app.frame(seconds_each)

    def wait_until(self, condition, seconds_each=1 / 60):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.wait(1, seconds_each)

    def send(self, event, *arguments):
        self.window.dispatch_event(event, *arguments)
        self.wait(1)

    def spot(self, target, share=0.5):
        """In the window's coordinates: a control by name, or a point of the field."""
        if isinstance(target, str):
            assert target in widgets.on_screen, f"no {target!r} among {list(widgets.on_screen)}"
            rect = widgets.on_screen[target]
            x, y = rect.x + 1 + (rect.width - 2) * share, rect.y + rect.height / 2
        else:
            x, y = getattr(self.screen, "theatre", self.screen).view.camera.to_screen(*target)
        return round(x), round(self.window.height - y)

    def point_at(self, target):
        self.send("on_mouse_motion", *self.spot(target), 0, 0)

    def click(self, *targets, share=0.5, button=mouse.LEFT):
        for target in targets:
            self.drag_pixels(self.spot(target, share), self.spot(target, share), button, steps=0)

    def go(self, *steps):
        """Click controls. A step in lower case is a shipped level, which is dropped on the window."""
        for step in steps:
            if isinstance(step, str) and step.islower() and LEVELS.find(step):
                self.drop(LEVELS.find(step))
            else:
                self.click(step)

    def drag(self, start, end, button=mouse.LEFT):
        self.drag_pixels(self.spot(start), self.spot(end), button)

    def drag_pixels(self, start, end, button=mouse.LEFT, steps=3):
        self.send("on_mouse_motion", *start, 0, 0)
        self.send("on_mouse_press", *start, button, 0)
        for x, y in np.linspace(start, end, steps + 1)[1:]:
            self.send("on_mouse_drag", round(x), round(y), 0, 0, button, 0)
        self.send("on_mouse_release", *end, button, 0)
        self.wait()

    def press(self, chord, frames=1):
        symbols = [
            getattr(key, _KEY_NAMES.get(name, f"_{name}" if name.isdigit() else name.upper()))
            for name in chord.split("+")
        ]
        for symbol in symbols:
            self.window.dispatch_event("on_key_press", symbol, 0)
        self.wait(frames)
        for symbol in symbols:
            self.window.dispatch_event("on_key_release", symbol, 0)
        self.wait()

    def type(self, text, into=None):
        if into:
            self.click(into)
        self.send("on_text", text)
        self.wait()

    def drop(self, path):
        self.send("on_file_drop", 400, 400, [str(path)])
        self.wait()

    def start_training(self, level="Seek the flag", seed=1):
        self.click("Train", f"{level} (stock)")
        self.type(str(seed), into="Seed")
        self.click("Start training", "Pause")

    def play_for(self, seconds):
        """Unpause, let game time pass at 16x, and pause again."""
        end = self.training.seconds + seconds
        self.press("4")
        self.press("space")
        self.wait_until(lambda: self.training.seconds >= end, seconds_each=0.2)
        self.press("space")

    def pixels(self):
        """The last frame, as rows of RGB from the bottom."""
        width, height = self.window.get_framebuffer_size()
        data = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., :3].astype(int)

    def colour_at(self, target):
        x, y = self.spot(target)
        return self.pixels()[y, x]
