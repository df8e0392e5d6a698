"""The game under pyglet's real event loop, with the ways in which Windows and macOS call into it."""

import ctypes
import importlib.util
import sys
from unittest.mock import MagicMock

import pyglet
import pytest

from game.errors import FileError
from game.files.autosave import read_autosave
from tests.helpers import autosave_slot


@pytest.fixture
def run_game(trainer, monkeypatch):
    """Run the game's loop, call each step in one of its turns, and stop it a few frames after the last."""
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", True)  # the loop turns this off for good

    def run(*steps):
        remaining = [*steps, *[lambda: None] * 5]

        def next_step(_):
            pyglet.clock.schedule_once(next_step, 0.02)
            (remaining.pop(0) if remaining else trainer.app.stop)()

        pyglet.clock.schedule_once(next_step, 0.02)
        try:
            trainer.app.run()
        finally:
            pyglet.clock.unschedule(next_step)

    return run


def through_ctypes(function):
    return ctypes.CFUNCTYPE(None)(function)


def fail(*_):
    raise ZeroDivisionError


def test_an_error_in_a_frame_that_the_system_calls_ends_the_game_and_is_raised(trainer, run_game, monkeypatch):
    idle, frames = pyglet.app.event_loop.idle, []

    def idle_as_on_macos():
        through_ctypes(idle)()
        return 0.001

    monkeypatch.setattr(pyglet.app.event_loop, "idle", idle_as_on_macos)
    trainer.window.has_software_gl = False
    monkeypatch.setattr(trainer.app, "frame", lambda *_, **__: fail(frames.append(1)))
    with pytest.raises(ZeroDivisionError):
        run_game()
    assert len(frames) == 1
    assert trainer.app.left_all_saved


def test_an_error_in_an_event_handler_that_the_system_calls_is_raised(trainer, run_game):
    trainer.window.push_handlers(on_text=fail)
    with pytest.raises(ZeroDivisionError):
        run_game(through_ctypes(lambda: trainer.window.dispatch_event("on_text", "a")))


def test_an_error_in_a_timer_is_raised(run_game):
    with pytest.raises(ZeroDivisionError):
        run_game(fail)


def test_each_frame_is_flipped_once_while_the_window_is_dragged(trainer, run_game, monkeypatch):
    calls = []
    trainer.window.has_software_gl = False
    monkeypatch.setattr(trainer.app, "frame", lambda *_, **__: calls.append("frame"))
    monkeypatch.setattr(trainer.window, "flip", lambda: calls.append("flip"))
    monkeypatch.setattr(pyglet.app.platform_event_loop, "set_timer", lambda *_: None)
    monkeypatch.setattr(pyglet.app.event_loop, "idle", lambda: pyglet.app.event_loop._blocking_timer() or 0.001)
    run_game()
    assert calls.count("flip") == calls.count("frame") > 0


@pytest.fixture
def audio_device(monkeypatch):
    """pyglet's silent driver, which fails as the real ones do while `is_plugged_in` is False."""
    from pyglet.media.drivers.silent.adaptation import SilentAudioPlayer

    device = MagicMock(is_plugged_in=True, plays=0)

    def needs_the_device(name):
        def method(*_):
            if not device.is_plugged_in:
                raise AttributeError("'NoneType' object has no attribute 'CreateSourceVoice'")
            device.plays += name == "play"

        return method

    for name in ("play", "stop", "delete", "prefill_audio"):
        monkeypatch.setattr(SilentAudioPlayer, name, needs_the_device(name))
    yield device
    device.is_plugged_in = True


def test_the_game_goes_on_without_its_audio_device_and_sound_returns_with_it(trainer, audio_device):
    sound = trainer.app.sound
    sound.play("rifle")
    trainer.wait(1)
    audio_device.is_plugged_in, audio_device.plays = False, 0
    sound.play("death")
    trainer.wait(1)
    sound.players["rifle"].dispatch_event("on_eos")
    sound.close()
    assert audio_device.plays == 0
    audio_device.is_plugged_in = True
    sound.play("smite")
    trainer.wait(1)
    assert audio_device.plays == 1


def test_an_error_in_one_of_the_audio_drivers_timers_does_not_end_the_game(trainer, run_game, audio_device):
    from pyglet.media import Player, synthesis

    stray, reached = Player(), []
    stray.queue(synthesis.Silence(1))
    audio_device.is_plugged_in = False
    run_game(stray.play, lambda: reached.append(True))
    audio_device.is_plugged_in = True
    stray.delete()
    assert reached


def test_the_training_is_saved_before_sound_is_closed(trainer, monkeypatch):
    trainer.play_for(2)
    saved = []
    monkeypatch.setattr(
        trainer.app.sound, "close", lambda: saved.append(read_autosave(autosave_slot()).team.seconds_trained)
    )
    trainer.app.shut_down()
    assert saved == [trainer.training.seconds]


@pytest.fixture(scope="module")
def cocoa():
    """pyglet's own module for the macOS application, on an Objective-C runtime that only records its methods."""
    methods, runtime = {}, MagicMock(PyObjectEncoding=b"{PyObject=@}")
    runtime.ObjCSubclass().method = lambda _: lambda method: methods.setdefault(method.__name__, method)
    spec = importlib.util.find_spec("pyglet.app.cocoa")
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "pyglet.libs.darwin", runtime)
        spec.loader.exec_module(module)
    return module, methods


@pytest.fixture
def terminate(trainer, cocoa, monkeypatch):
    """Do as NSApplication does on Cmd+Q, and return whether it would now end the process."""
    module, methods = cocoa
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", module)
    monkeypatch.setattr(pyglet, "compat_platform", "darwin")
    return lambda: bool(methods.get("applicationShouldTerminate_", lambda *_: 1)(None, None))


NOT_ON_PER_MAC = pytest.mark.skipif(
    sys.platform == "darwin", reason="the real application delegate is already in place"
)


@NOT_ON_PER_MAC
def test_cmd_q_saves_before_macos_ends_the_process(trainer, terminate, run_game):
    trainer.play_for(2)
    at_the_end = []
    run_game(lambda: at_the_end.extend([terminate(), read_autosave(autosave_slot()).team.seconds_trained]))
    assert at_the_end == [True, trainer.training.seconds]


@NOT_ON_PER_MAC
def test_cmd_q_is_called_off_if_the_training_cannot_be_saved(trainer, terminate, run_game, monkeypatch, home):
    monkeypatch.setattr(trainer.app.saves, "wait", MagicMock(side_effect=FileError(home, "is full")))
    ends = []
    run_game(lambda: ends.append(terminate()))
    assert ends == [False]
    assert "Quit anyway" in [answer.name for answer in trainer.dialog.answers()]
