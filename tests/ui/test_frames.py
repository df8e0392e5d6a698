"""Screens draw frames and submit commands. They need nothing else of a session."""

import pickle
import threading

import pytest

from game.files.library import LEVELS
from game.model.team import Team
from game.play.training.workspace import Gesture, Workspace
from tests.helpers import run


class Still:
    """One frame that has been through a file, with no session behind it."""

    def __init__(self, frame):
        self.copy, self.commands = pickle.loads(pickle.dumps(frame)), []

    def frame(self):
        return self.copy

    def advance(self, ticks=1):
        pass

    def submit(self, command):
        self.commands.append(command)


@pytest.mark.parametrize("name", ["turret-run", "kidney", "predator-prey"])
def test_the_training_screen_is_drawn_from_a_frame_alone(player, name):
    from game.ui.screens.training import TrainingScreen

    level = LEVELS.named(name)
    still = Still(run(Workspace(level, Team.random("Still", 0, 20, level.senses), 0), 45).frame())
    player.app.screen = TrainingScreen(player.app.services, still)
    player.wait()
    player.click("Progress")
    assert player.sees("Chart: Species")
    player.click("Timeline", "Teach", "Inspect", "Champion")
    assert player.sees("Network")
    player.click("Lifetime")
    assert any("lifetime" in command.edit.values for command in still.commands if isinstance(command, Gesture))


@pytest.mark.parametrize(
    ("entry", "start", "shown"),
    [("Race", "Start", "Place 1"), ("Territory", "Start", "blue platoon 1"), ("Battle", "Fight", "blue robots")],
)
def test_one_match_screen_draws_every_kind_of_match_from_a_frame_alone(player, entry, start, shown):
    from game.ui.screens.match import MatchScreen

    player.click(entry, start)
    assert (type(player.screen).draw, type(player.screen).advance) == (MatchScreen.draw, MatchScreen.advance)
    player.screen.begin(
        Still(run(player.screen.runner.session, 2).frame()), player.screen.view.liveries, is_running=True
    )
    player.wait()
    assert player.sees(shown)


def test_drawing_changes_nothing_in_the_session(trainer, monkeypatch):
    draw, logged_while_drawing = trainer.screen.draw, []

    def watched_draw():
        before = len(trainer.training.log)
        draw()
        logged_while_drawing.append(len(trainer.training.log) - before)

    monkeypatch.setattr(trainer.screen, "draw", watched_draw)
    trainer.click("Hit target", "Flag", (200, 200), "Undo", share=0.9)
    assert len(trainer.training.log) >= 3
    assert not any(logged_while_drawing)


def test_a_wait_that_starts_between_frames_shows_the_present_screen(trainer):
    shown, release = trainer.pixels(), threading.Event()
    trainer.app.background.write("Saving", release.wait)
    trainer.frame()
    trainer.frame()
    during = trainer.pixels()
    release.set()
    assert (shown == during).mean() > 0.95


def test_a_robot_can_be_picked_in_the_frame_after_an_enemy_is_removed(trainer):
    trainer.click("Dummy", (200, 200))
    trainer.workspace.submit("undo")
    trainer.screen.view.update(trainer.workspace.frame().field)
    body = trainer.screen.view.field.scene.bodies[7]
    assert trainer.screen.view.robot_at(body["x"], body["y"]) == 7
