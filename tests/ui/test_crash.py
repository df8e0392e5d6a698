import subprocess
import sys
from pathlib import Path

from game.files.autosave import read_autosave
from tests.helpers import autosave_slot

GAME_THAT_BREAKS = """
import pyglet
from game.files.library import LEVELS
from game.play.training.workspace import Workspace
from game.model.team import Team
from game.play.saving import Work
from game.ui import launch
from game.ui.screens.menu import MenuScreen

def break_down(screen):
    screen.services.saves.work = Work(Workspace(LEVELS.named("maze"), Team.random("Survivor", 0), 0))
    pyglet.clock.schedule_once(lambda _: screen.services.window.dispatch_event("on_key_press", 32, 0), 0.6)
    raise ZeroDivisionError("a fault")

MenuScreen.draw = break_down
launch.launch()
"""


def test_an_unexpected_error_saves_the_team_writes_a_log_and_tells_the_player(display, home):
    done = subprocess.run(
        [sys.executable, "-c", GAME_THAT_BREAKS],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    assert done.stderr.strip().endswith("last-error.txt")
    assert "Your training is saved" in done.stderr
    assert "ZeroDivisionError: a fault" in (home / "last-error.txt").read_text()
    assert read_autosave(autosave_slot()).team.name == "Survivor"
