import pytest

from game.files.preferences import read_preferences


def change(player, topic, button, chord):
    player.click("Keys", "Change keys", f"Keys: {topic}", button)
    player.press(chord)


def test_a_changed_key_replaces_the_old_one_and_is_kept(trainer):
    from game.ui import keys

    change(trainer, "Time", "Pause or resume: key 1", "shift+b")
    trainer.click("Done", "Close")
    trainer.press("space")
    assert trainer.screen.pace.paused
    trainer.press("shift+b")
    assert not trainer.screen.pace.paused
    trainer.launch()
    assert keys.PAUSE.shown_as == "Shift+B"


def test_a_key_that_is_in_use_moves_only_if_the_player_agrees(trainer):
    change(trainer, "Driving", "Fire: key 1", "f")
    assert "“Follow a robot” will be left with no key" in trainer.dialog.text
    trainer.click("Cancel")
    assert read_preferences().keys == {}
    trainer.click("Fire: key 1")
    trainer.press("f")
    trainer.click("Move the key")
    assert read_preferences().keys == {"fire": ("F", "Enter"), "follow": ()}


def test_actions_of_different_screens_can_share_a_key(trainer):
    change(trainer, "Battles", "Skip five seconds: key 2", "enter")
    assert read_preferences().keys == {"skip": ("Right", "Enter")}


@pytest.mark.parametrize(("chord", "dialog"), [("escape", "Change keys"), ("ctrl+b", "Press a key")])
def test_esc_cancels_and_driving_refuses_a_chord(trainer, chord, dialog):
    change(trainer, "Driving", "Fire: key 1", chord)
    assert (trainer.dialog.title, read_preferences().keys) == (dialog, {})


def test_keys_are_removed_and_reset_from_the_settings(player):
    player.click("Settings", "Change keys", "Fire: key 1", "Remove the key")
    assert read_preferences().keys == {"fire": ("Enter",)}
    player.click("Reset all keys", "Reset")
    assert read_preferences().keys == {}
