"""Random clicks, drags and keys over every screen. Any exception fails it."""

import os
import random

import pytest

from game.files.library import TEAMS

ACTIONS = int(os.environ.get("NEUROSQUAD_MONKEY_ACTIONS", 120))
KEYS = ["space", ".", "1", "4", "delete", "r", "c", "f", "h", "g", "ctrl+z", "ctrl+y", "escape", "enter", "left", "tab"]
# These would end the test, change the display, take all the cores, or lead outside the test's own folder.
OFF_LIMITS = ("Quit", "Full screen", "Export", "Import", "Open a ", "Add a folder", "Spar", "Tournament")
STARTS = {
    "training": ["Train", "Start training"],
    "bouts": ["Train", "ramming", "Start training"],
    "track": ["Train", "course", "Start training", "Teach"],
    "mission": ["Campaign", "Start mission"],
    "race": ["Race"],
    "tasks": ["Train", "fight-or-flight", "Start training", "Inspect"],
    "battle": ["Battle", "Fight"],
    "territory": ["Territory", "Start"],
    "army": ["Army"],
    "teams": ["Teams", "Stock", "Duplicate"],
}


@pytest.mark.parametrize("start", STARTS)
def test_no_run_of_input_crashes_the_game_or_spoils_a_team(player, start):
    from game.ui import widgets

    rng = random.Random(start)
    player.go(*STARTS[start])

    def somewhere(rect):
        return round(rng.uniform(rect.x, rect.right)), round(player.window.height - rng.uniform(rect.y, rect.bottom))

    for _ in range(ACTIONS):
        names = [name for name in widgets.on_screen if not name.startswith(OFF_LIMITS)]
        roll, field = rng.random(), widgets.on_screen.get("Field")
        if player.dialog and roll < 0.7:
            player.press(rng.choice(["escape", "enter"]))
        elif roll < 0.15:
            player.press(rng.choice(KEYS))
        elif roll < 0.2:
            player.type(rng.choice(["%s%n", "##", "語", "../x", "9"]))
        elif roll < 0.25:
            player.send("on_mouse_scroll", 0, 0, 0, rng.choice([-5, 5]))
        elif roll < 0.5 and field:
            player.drag_pixels(somewhere(field), somewhere(field), rng.choice([1, 1, 1, 4]), steps=rng.choice([0, 2]))
        elif not player.dialog:
            player.click(rng.choice(names), share=rng.random())
    assert all(TEAMS.read(path).brains for path in TEAMS.saved())
