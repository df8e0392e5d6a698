import os
import random
import shutil
import sys

import pytest


@pytest.fixture(scope="session")
def display():
    """The user's display, or else a virtual one."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        return
    if not shutil.which("Xvfb"):
        give_up = pytest.fail if os.environ.get("NEUROSQUAD_REQUIRE_WINDOW") else pytest.skip
        give_up("window tests need a display, or Xvfb and Mesa")
    from pyvirtualdisplay import Display

    # Left to end with the process: Xlib exits on the spot if its server goes first.
    Display(backend="xvfb", size=(1920, 1080), extra_args=["-terminate"]).start()
    import pyglet

    pyglet.display.get_display()  # the server ends with its last client


@pytest.fixture
def player(display, monkeypatch, request):
    """Someone at the main menu of a real window."""
    from tests.ui.harness import Player

    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)  # the seeds that the game rolls
    if "rated" not in request.node.name:  # or most tests would start a worker process
        monkeypatch.setattr("game.ui.rater._is_due", lambda _: False)
    monkeypatch.setattr("game.ui.warm_up.COMMON_STEPS", ())  # this process has warmed up already
    monkeypatch.setattr("game.ui.warm_up.RARE_STEPS", [lambda: None])
    player = Player()
    yield player
    player.close()


@pytest.fixture
def trainer(player):
    """The same, paused at the start of training on Seek the flag, with seed 1."""
    player.start_training()
    return player
