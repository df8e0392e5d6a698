"""Drives the real window with mouse and key events, a frame at a time. The benchmarks use it too."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyglet

pyglet.options.audio = ("silent",)

from game.ui import widgets  # noqa: E402, I001 (game.ui sets options that must come before pyglet's window)
from game.files.library import LEVELS  # noqa: E402
from game.play.training.session import TrainingSession  # noqa: E402
from game.model.level import Level  # noqa: E402
from game.play.training.workspace import Workspace  # noqa: E402
from game.ui.app import App  # noqa: E402
from game.ui.screens.loading import LoadingScreen  # noqa: E402
from game.ui.window import GameWindow  # noqa: E402
from OpenGL import GL  # noqa: E402
from pyglet.window import key, mouse  # noqa: E402

Pixel = tuple[int, int]
Target = str | tuple[float, float]
_KEY_NAMES = {"ctrl": "LCTRL", "shift": "LSHIFT", "alt": "LALT", ".": "PERIOD"}
_MODIFIERS = {key.LCTRL: key.MOD_CTRL, key.LSHIFT: key.MOD_SHIFT, key.LALT: key.MOD_ALT}


class Player:
    app: App

    def __init__(self, size: tuple[int, int] = (1280, 720), shows_frames: bool = False) -> None:
        """Unless frames are shown, OpenGL fills no pixels until some are asked for. That halves the time of a test."""
        self.window, self._shows_frames, self._fills_pixels = GameWindow(size), shows_frames, shows_frames
        if not shows_frames:
            GL.glEnable(GL.GL_RASTERIZER_DISCARD)
        self.longest_frame = 0.0
        self.launch()

    def launch(self) -> None:
        """Start the game anew in the same window, as after a quit or a crash."""
        if hasattr(self, "app"):
            self.window.pop_handlers()
            self.app.sound.close()
            self.app.saves.slot.release()
        self.app = App(self.window)
        self.wait_until(lambda: not isinstance(self.app.screen, LoadingScreen) or self.dialog)
        self.wait()

    def close(self) -> None:
        self.app.shut_down()
        self.app.saves.slot.release()
        self.window.dispose()

    @property
    def screen(self) -> Any:
        return self.app.screen

    @property
    def training(self) -> TrainingSession:
        return self.workspace.training

    @property
    def workspace(self) -> Workspace:
        assert self.app.saves.work is not None
        return self.app.saves.work.workspace

    @property
    def level(self) -> Level:
        return self.training.level

    @property
    def dialog(self) -> Any:
        return self.app.dialogs.stack[-1] if self.app.dialogs.stack else None

    def sees(self, text: str) -> bool:
        return any(text in name for name in widgets.on_screen)

    def is_shown(self, name: str) -> bool:
        return name in widgets.on_screen

    def wait(self, frames: int = 3, seconds_each: float = 1 / 60) -> None:
        """Run some frames, and any background task that they start."""
        for _ in range(frames):
            self.frame(seconds_each)
            while self.app.background.is_busy:
                self.frame(seconds_each)

    def frame(self, seconds: float = 1 / 60) -> None:
        started = time.perf_counter()
        self.window.dispatch_events()
        self.app.frame(seconds)
        if self._shows_frames:
            self.window.flip()  # type: ignore[no-untyped-call]
        self.longest_frame = max(self.longest_frame, time.perf_counter() - started)

    def wait_until(self, condition: Callable[[], object], seconds_each: float = 1 / 60, rest: float = 0) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.wait(1, seconds_each)
            time.sleep(rest)

    def send(self, event: str, *arguments: object) -> None:
        self.window.dispatch_event(event, *arguments)
        self.wait(1)

    def spot(self, target: Target, share: float = 0.5) -> Pixel:
        """In the window's coordinates: a control by name, or a point of the field."""
        if isinstance(target, str):
            assert target in widgets.on_screen, f"no {target!r} among {list(widgets.on_screen)}"
            rect = widgets.on_screen[target]
            x, y = rect.x + 1 + (rect.width - 2) * share, rect.y + rect.height / 2
        else:
            x, y = self.screen.view.camera.to_screen(*target)
        return round(x), round(self.window.height - y)

    def point_at(self, target: Target) -> None:
        self.send("on_mouse_motion", *self.spot(target), 0, 0)

    def click(self, *targets: Target, share: float = 0.5, button: int = mouse.LEFT) -> None:
        for target in targets:
            self.drag_pixels(self.spot(target, share), self.spot(target, share), button, steps=0)

    def choose(self, drop_down: str, row: str) -> None:
        """Open a list, scroll down to a row, and click it."""
        self.click(drop_down)
        rows = list(widgets.on_screen)
        self.scroll_to(row, from_=rows[rows.index(drop_down) + 1])
        self.click(row)

    def scroll_to(self, name: str, from_: str) -> None:
        self.point_at(from_)
        for _ in range(20):
            if name in widgets.on_screen and widgets.on_screen[name].height > 10:
                return
            self.send("on_mouse_scroll", 0, 0, 0, -1)
            self.wait(1)

    def go(self, *steps: Target) -> None:
        """Click controls. A step in lower case is a shipped level, which is dropped on the window."""
        for step in steps:
            if isinstance(step, str) and step.islower() and (level := LEVELS.find(step)):
                self.drop(level)
            else:
                self.click(step)

    def drag(self, start: Target, end: Target, button: int = mouse.LEFT) -> None:
        self.drag_pixels(self.spot(start), self.spot(end), button)

    def drag_pixels(self, start: Pixel, end: Pixel, button: int = mouse.LEFT, steps: int = 3) -> None:
        self.send("on_mouse_motion", *start, 0, 0)
        self.send("on_mouse_press", *start, button, 0)
        for x, y in np.linspace(start, end, steps + 1)[1:]:
            self.send("on_mouse_drag", round(x), round(y), 0, 0, button, 0)
        self.send("on_mouse_release", *end, button, 0)
        self.wait()

    def press(self, chord: str, frames: int = 1) -> None:
        symbols = [
            getattr(key, _KEY_NAMES.get(name, f"_{name}" if name.isdigit() else name.upper()))
            for name in chord.split("+")
        ]
        modifiers = sum(_MODIFIERS.get(symbol, 0) for symbol in symbols)
        for symbol in symbols:
            self.window.dispatch_event("on_key_press", symbol, modifiers)
        self.wait(frames)
        for symbol in symbols:
            self.window.dispatch_event("on_key_release", symbol, 0)
        self.wait()

    def type(self, text: str, into: str = "") -> None:
        if into:
            self.click(into)
        self.send("on_text", text)
        self.wait()

    def drop(self, path: Path) -> None:
        self.send("on_file_drop", 400, 400, [str(path)])
        self.wait()

    def start_training(self, level: str = "Seek the flag", seed: int = 1) -> None:
        self.click("Train", f"{level} (stock)", "Advanced")
        self.type(str(seed), into="Seed")
        self.click("Start training", "Pause")

    def play_for(self, seconds: float) -> None:
        """Unpause, let game time pass at 16x, and pause again."""
        end = self.training.seconds + seconds
        self.press("4")
        self.wait_until(lambda: self.training.seconds >= end, seconds_each=0.2)
        self.press("space")

    def pixels(self) -> np.ndarray:
        """The last frame, as rows of RGB from the bottom."""
        if not self._fills_pixels:
            self._fills_pixels = True
            GL.glDisable(GL.GL_RASTERIZER_DISCARD)
            self.window._pixels.start_frame((1, 1))  # what it has kept so far is blank
            self.frame(0)
        width, height = self.window.get_framebuffer_size()
        data = GL.glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., :3].astype(int)

    def colour_at(self, target: Target) -> np.ndarray:
        x, y = self.spot(target)
        return self.pixels()[y, x]
