"""The events that pyglet sends on macOS, simulated."""

import pytest
from imgui_bundle import imgui


@pytest.fixture
def mac(trainer):
    imgui.get_io().config_mac_osx_behaviors = True
    return trainer


@pytest.fixture
def key(display):
    from pyglet.window import key

    return key


def steering():
    from game.ui import keys

    return keys.steering()


def test_a_key_that_is_pressed_with_cmd_works_each_time_and_does_not_stay_down(mac, key):
    for _ in range(2):
        mac.send("on_key_press", key.LCOMMAND, key.MOD_COMMAND)
        mac.send("on_key_press", key.S, key.MOD_COMMAND)
        mac.send("on_key_release", key.LCOMMAND, 0)
        mac.wait()
        assert mac.is_shown("Save")
        mac.click("Cancel")
        assert steering() == (0, 0, 0)


def test_a_key_that_is_let_go_while_cmd_is_down_does_not_stay_down(mac, key):
    mac.send("on_key_press", key.W, 0)
    assert steering() == (1, 0, 0)
    mac.send("on_key_press", key.LCOMMAND, key.MOD_COMMAND)
    mac.send("on_key_release", key.LCOMMAND, 0)
    mac.wait()
    assert steering() == (0, 0, 0)


def test_option_is_the_alt_key(mac, key):
    mac.send("on_key_press", key.LOPTION, key.MOD_OPTION)
    assert imgui.get_io().key_alt


def test_keys_are_named_as_on_a_mac(mac):
    from game.ui import keys

    names = [binding.shown_as for binding in (keys.SAVE, keys.REDO, keys.RETAKE)]
    assert names == ["Cmd+S", "Cmd+Y or Cmd+Shift+Z", "Delete"]


@pytest.mark.parametrize(("is_mac", "wheel_away_from_the_player"), [(True, -1), (False, 1)])
def test_turning_the_wheel_away_zooms_in(trainer, is_mac, wheel_away_from_the_player):
    imgui.get_io().config_mac_osx_behaviors = is_mac
    scale = trainer.screen.view.camera.scale
    trainer.point_at((400, 400))
    trainer.send("on_mouse_scroll", *trainer.spot((400, 400)), 0, wheel_away_from_the_player)
    trainer.wait()
    assert trainer.screen.view.camera.scale > scale
