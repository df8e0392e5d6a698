"""What starting the game, and starting a command, takes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.speed import MAIN

_UNTIL_ALL_IS_COMPILED = """
import resource, sys, time
sys.modules["scipy"] = None  # numba would load it. The benchmarks need it, and players do not have it.
from game.ui.screens.menu_panel import MenuPanel
from game.cli.app import main
moments, draw = {}, MenuPanel.draw
def watched_draw(panel, side):
    draw(panel, side)
    warm_up = panel.services.warm_up
    for name, has_come in (("menu", True), ("playable", warm_up.is_playable), ("done", warm_up.is_done)):
        if has_come and name not in moments:
            moments[name] = time.perf_counter() - float(sys.orig_argv[-1])
    if "done" in moments:
        panel.services.window.loop.stop()
MenuPanel.draw, sys.argv = watched_draw, ["neurosquad"]
try:
    main()
finally:
    print(*moments.values(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def _seconds_of(*command: str | Path) -> float:
    started = perf_counter()
    subprocess.run([sys.executable, *command], capture_output=True, check=True)
    return perf_counter() - started


def startup() -> None:
    """Seconds to the menu, to play and to the last kernel, and the most memory used. It needs a display, and Linux."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as cache:
        for name in ("First start", "Second start"):
            command = [sys.executable, "-c", _UNTIL_ALL_IS_COMPILED, str(perf_counter())]
            output = subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, cwd=MAIN.parent)
            menu, playable, done, megabytes = map(float, output.split())
            print(f"{name}: menu {menu:.1f} s, playable {playable:.1f} s, all kernels {done:.1f} s, {megabytes:.0f} MB")
    libraries = "-c", "import numba, pydantic.fields, pymunk, rich.progress, typer, yaml"
    command = [str(MAIN), "train", "maze", "--team", "Regulars", "--seconds", "0"]
    whole, floor = map(median, zip(*((_seconds_of(*command), _seconds_of(*libraries)) for _ in range(9)), strict=True))
    print(f"A command that loads and saves a team: {whole:.2f} s. Importing its libraries alone: {floor:.2f} s.")
