"""Plays the Windows build under Wine with a real mouse and a French keyboard, and takes screenshots.

.ci/wine runs this with Linux's Python: drive_window.py WINDOWS_PYTHON SCREENSHOT_FOLDER
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The ordinary game, which also prints where its controls are and how it is being steered.
GAME = """
import json
from game.cli.app import main
from game.ui import keys, widgets
import pyglet

def report(_):
    state = {"controls": widgets.on_screen, "drive": keys.steering()[0], "driving_keys": keys.driving_keys()}
    print(json.dumps(state), flush=True)

pyglet.clock.schedule_interval(report, 0.2)
main()
"""
KEY_IN_THE_PLACE_OF_W = 25
LEAST_COLOURS = 500  # a blank or black window has one


def run(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True).strip()


class Game:
    def __init__(self, python: str, home: str, screenshots: Path) -> None:
        self.process = subprocess.Popen(
            ["wine", python, "-c", GAME],
            env=os.environ | {"NEUROSQUAD_HOME": f"Z:{home}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.screenshots = screenshots
        self.state: dict[str, Any] = {"controls": {}}
        threading.Thread(target=self._read_reports, daemon=True).start()
        self.wait_for("Train")
        self.window = run("xdotool", "search", "--onlyvisible", "--name", "^Neurosquad$")
        run("xdotool", "windowfocus", self.window)

    def _read_reports(self) -> None:
        for line in self.process.stdout or ():
            if line.startswith("{"):
                self.state = json.loads(line)
            else:
                print(line, end="")

    def wait_until(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 180
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"Gave up waiting for {what}. On screen: {list(self.state['controls'])}")
            time.sleep(0.1)

    def wait_for(self, control: str) -> None:
        self.wait_until(control, lambda: control in self.state["controls"])
        time.sleep(0.5)  # a new dialog moves once, when its size is known

    def click(self, *controls: str) -> None:
        for control in controls:
            self.wait_for(control)
            x, y, width, height = self.state["controls"][control]
            run("xdotool", "mousemove", "--window", self.window, int(x + width / 2), int(y + height / 2), "click", 1)

    def screenshot(self, name: str) -> None:
        """Wine draws OpenGL into an unnamed X window of the same size, and the named one stays black."""
        tree = run("xwininfo", "-root", "-tree")
        size = re.findall(r'"Neurosquad".* (\d+x\d+)', tree)[0]
        canvas = re.findall(rf"(0x\w+) \(has no name\).* {size}", tree)[0]
        path = self.screenshots / f"{name}.png"
        run("import", "-window", canvas, path)
        if int(run("identify", "-format", "%k", path)) < LEAST_COLOURS:
            sys.exit(f"The window is blank: see {path}")


def play(game: Game, home: Path) -> None:
    game.screenshot("menu")
    game.click("Train", "Seek the flag (stock)", "Start training", "16x")

    run("xdotool", "keydown", KEY_IN_THE_PLACE_OF_W)
    game.wait_until("the key in the place of W to drive", lambda: game.state["drive"] == 1)
    run("xdotool", "keyup", KEY_IN_THE_PLACE_OF_W)
    game.wait_until("the key to be released", lambda: game.state["drive"] == 0)
    game.wait_until("French key names", lambda: game.state["driving_keys"] == "Z Q S D")
    game.screenshot("training")

    run("xdotool", "key", "ctrl+s")
    game.click("Save")
    game.wait_until("the saved team", lambda: any(home.glob("teams/*.json")))
    game.wait_for("Save team")
    run("xdotool", "key", "F1")
    game.wait_for("Change keys")
    game.screenshot("keys")

    game.click("Close", "Menu", "Quit")
    if status := game.process.wait(timeout=60):
        sys.exit(f"The game ended with status {status}.")
    if not (home / "autosave" / "training.json").exists():
        sys.exit("The game left no autosave.")


def main(python: str, screenshots: str) -> None:
    Path(screenshots).mkdir(exist_ok=True)
    run("setxkbmap", "fr")
    with tempfile.TemporaryDirectory() as home:
        play(Game(python, home, Path(screenshots)), Path(home))
    print(f"The window trained, saved and quit. Its screenshots are in {screenshots}")


if __name__ == "__main__":
    main(*sys.argv[1:])
