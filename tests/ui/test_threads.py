"""What the window does on other threads: Max speed, and compiling on the first start."""

import time
from threading import Event

import pytest

from game.play.training.session import TrainingSession
from tests.helpers import brains_of


def overlapped_frame(player):
    """Run a frame as the event loop does, and return how many ticks pass before the next."""
    player.app.frame(1 / 60, may_overlap=True)
    before = player.training.ticks
    time.sleep(0.02)
    return player.training.ticks - before


def test_max_speed_goes_on_between_frames_and_trains_the_same_team(trainer):
    trainer.click("Max")
    assert sum(overlapped_frame(trainer) for _ in range(20)) > 100
    trainer.click("Pause")
    assert overlapped_frame(trainer) == 0
    start = trainer.training.start
    alone = TrainingSession(start.level, start.team, start.seed)
    alone.advance(trainer.training.ticks)
    assert brains_of(alone.team()) == brains_of(trainer.training.team())


def test_the_session_stands_still_in_a_frame_that_has_a_key_press(trainer):
    from pyglet.window import key

    trainer.click("Max")
    trainer.window.dispatch_event("on_key_press", key.F9, 0)
    assert overlapped_frame(trainer) == 0


def test_an_error_at_max_speed_is_raised_by_the_next_frame(trainer, monkeypatch):
    trainer.click("Max")
    overlapped_frame(trainer)
    monkeypatch.setattr(trainer.training, "advance", lambda *_, **__: 1 / 0)
    time.sleep(0.05)
    with pytest.raises(ZeroDivisionError):
        trainer.app.frame(1 / 60)


def test_the_first_start_offers_the_menu_while_it_compiles_and_then_obeys_the_click(player, monkeypatch):
    compiled = Event()
    monkeypatch.setattr("game.ui.warm_up.COMMON_STEPS", [lambda: compiled.wait(60)])
    player.window.pop_handlers()
    player.app.shut_down()
    player.app.saves.slot.release()
    player.app = type(player.app)(player.window)
    player.wait(30, seconds_each=0.1)
    assert player.screen.route == "loading"
    x, y = player.spot("Train")
    for event, *arguments in ("on_mouse_motion", 0, 0), ("on_mouse_press", 1, 0), ("on_mouse_release", 1, 0):
        player.window.dispatch_event(event, x, y, *arguments)
        for _ in range(3):
            player.frame()
    assert player.app.background.is_running
    compiled.set()
    player.wait()
    assert player.is_shown("Start training")


def test_at_max_speed_the_panels_look_the_same_whether_they_are_drawn_or_copied(trainer, monkeypatch):
    trainer.click("Max")
    trainer.point_at((400, 400))
    trainer.wait(10)
    drawn, calls, draw = trainer.pixels()[:600, :290], [], trainer.screen._draw_controls
    monkeypatch.setattr(trainer.screen, "_draw_controls", lambda: calls.append(draw()))
    for _ in range(12):
        overlapped_frame(trainer)
        assert (trainer.pixels()[:600, :290] == drawn).all()
        assert trainer.is_shown("Converge")
    assert len(calls) <= 4


@pytest.mark.parametrize("speed", ["1x", "Max"])
def test_a_slow_click_works_while_the_panels_rest(trainer, speed):
    trainer.click(speed)
    x, y = trainer.spot("4x")
    for event, *arguments in ("on_mouse_motion", 0, 0), ("on_mouse_press", 1, 0), ("on_mouse_release", 1, 0):
        trainer.window.dispatch_event(event, x, y, *arguments)
        trainer.window.dispatch_events()
        for _ in range(11):
            trainer.app.frame(1 / 60, may_overlap=True)
    assert trainer.screen.pace.speed == "4x"
