"""The window goes on drawing while slow work is done, and rests when nothing moves."""

import threading
from pathlib import Path

import numpy as np
import pytest

from game.files.library import TEAMS, add_team
from game.model.team import Team


@pytest.fixture
def slow_team(monkeypatch):
    """A team whose file is not read until the event is set."""
    path, arrived, open_file = add_team(Team.random("Slow", 0, 10)), threading.Event(), Path.open
    monkeypatch.setattr(Path, "open", lambda own, *rest: (own == path and arrived.wait(20), open_file(own, *rest))[1])
    yield path, arrived
    arrived.set()


def drop_and_wait_for_the_card(player, path):
    player.wait()
    before = player.pixels()
    player.window.dispatch_event("on_file_drop", 400, 400, [str(path)])
    while not player.is_shown("Cancel"):
        player.frame()
    return before


def opponent(player):
    return player.screen.series.teams[1].name


def test_slow_work_shows_a_card_over_the_screen_as_it_was_and_then_takes_effect(player, request):
    player.click("Battle")
    path, arrived = request.getfixturevalue("slow_team")
    before = drop_and_wait_for_the_card(player, path)
    assert np.abs(player.pixels() - 0.45 * before)[:, :400].max() <= 2
    arrived.set()
    player.wait()
    assert opponent(player) == "Slow"


def test_slow_work_can_be_cancelled_without_waiting_for_it(player, request):
    player.click("Battle")
    path, arrived = request.getfixturevalue("slow_team")
    drop_and_wait_for_the_card(player, path)
    x, y = player.spot("Cancel")
    for event in ("on_mouse_press", "on_mouse_release"):
        player.window.dispatch_event(event, x, y, 1, 0)
    player.wait()
    assert player.is_shown("Fight")
    arrived.set()
    player.wait()
    assert opponent(player) == "Rookies"


def test_with_the_players_folder_unwritable_a_team_can_be_saved_elsewhere(trainer, home, tmp_path):
    trainer.play_for(3)
    TEAMS.folder.write_text("in the way")
    trainer.click("Save team", "Save", "Save elsewhere")
    trainer.type(str(tmp_path / "rescued.json"), into="File name")
    trainer.click("Export it")
    assert TEAMS.read(tmp_path / "rescued.json").seconds_trained == trainer.training.seconds


@pytest.mark.parametrize(
    "clicks",
    [["Train", "Start training", "Pause"], ["Field guide", "Pause"], ["Battle"], ["Campaign"], ["Army", "Pause"]],
    ids=str,
)
def test_a_screen_that_stands_still_asks_for_no_frames(player, clicks):
    player.click(*clicks)
    assert not player.screen.is_moving
