import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.files.library import add_team
from game.files.preferences import read_preferences
from game.model.team import Team


def fight(player):
    player.click("Fight")
    player.wait_until(lambda: player.sees("Time"))
    player.click("Time", share=1)
    assert player.sees("Result")
    return player.screen.runner.session.replay


def test_two_picked_teams_fight_to_a_result_and_again(player):
    add_team(Team.random("Mine", 0, 10))
    player.click("Battle", "Blue team", "Mine (yours)", "Red team", "Regulars (stock)", "Arena", "Pillars (stock)")
    first = fight(player)
    assert (first.arena.name, first.outcome.headline(first.names)) == ("Pillars", "Regulars (red) wins")
    second = fight(player)
    assert second is not first
    assert second.outcome.damage_taken[0] > 500


def test_an_unreadable_team_leaves_the_pick_as_it_was(player, home):
    add_team(Team.random("Broken", 0, 10)).write_text("{")
    player.click("Battle", "Close", "Red team", "Broken (yours)")
    assert "Broken.json" in player.dialog.text
    assert [team.name for team in player.screen.series.teams] == ["Regulars", "Rookies"]


TOUR = [
    [],
    ["Train"],
    ["Start training", "Pause"],
    ["Turret", (600, 600), "Select", (600, 600)],
    ["Timeline"],
    ["Keys"],
    ["Close", "Settings"],
    ["Close", "To battle"],
    ["Training", "Menu", "Army", "Add to army"],
    ["Menu", "Train", "ramming", "Start training", "Discard it", "Pause"],
    ["Inspect"],
    ["Teach"],
    ["Drive and record"],
    ["Training", "Menu", "Race"],
    ["Menu", "Territory"],
    ["Start"],
    ["Menu", "Tournament"],
    ["Menu", "Spar"],
    ["Menu", "Teams", "Stock"],
    ["Export"],
]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160)], ids=str)
def test_every_control_is_inside_the_window_and_clear_of_the_others(player, size):
    from game.ui import widgets

    player.window.set_size(*size)
    player.wait()
    for clicks in TOUR:
        player.go(*clicks)
        rects = {name: rect for name, rect in widgets.on_screen.items() if name != "Field"}
        for name, rect in rects.items():
            assert 0 <= rect.x < rect.right <= size[0], name
            assert 0 <= rect.y < rect.bottom <= size[1], name
            for other, near in {} if player.dialog else rects.items():
                apart = max(near.x - rect.right, rect.x - near.right, near.y - rect.bottom, rect.y - near.bottom)
                assert other == name or apart >= 0, f"{name} overlaps {other}"


def test_resting_on_a_control_shows_its_tooltip(trainer):
    before = trainer.pixels()
    trainer.point_at("Milestone")
    trainer.wait(10, seconds_each=0.1)
    assert (trainer.pixels() != before).any(axis=2)[:, 300:].sum() > 5000


def test_f1_lists_the_keys(player):
    player.press("f1")
    assert player.dialog.title == "Keys"
    player.press("escape")
    assert player.dialog is None


def test_settings_take_effect_and_persist(player):
    from game.ui import widgets

    height = widgets.on_screen["Train"].height
    player.click("Settings")
    player.click("UI scale", share=0)
    player.click("Volume", share=1)
    player.click("Close")
    player.launch()
    assert widgets.on_screen["Train"].height < 0.8 * height
    assert player.app.preferences.volume == 1


def test_full_screen_comes_and_goes(player):
    player.press("f11")
    assert player.window.fullscreen
    assert read_preferences().full_screen
    player.press("f11")
    assert not player.window.fullscreen
    player.click("Train")
    assert player.sees("Start training")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display_the_game_says_so():
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    main = Path(__file__).parents[2] / "main.py"
    result = subprocess.run([sys.executable, main], env=environment, capture_output=True, text=True, check=False)
    assert "cannot open a window" in result.stderr
    assert "Traceback" not in result.stderr
