import json
from pathlib import Path

import pytest

from game.errors import FileError
from game.files.key_bindings import check_bindings, chords_of
from game.files.preferences import read_preferences

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("version", "keys"),
    [(1, {}), (2, {}), (3, {"fire": ("F", "Enter"), "follow": (), "save": ("Ctrl+S", "Alt+Shift+F5")})],
)
def test_the_settings_of_every_version_open(monkeypatch, version, keys):
    monkeypatch.setenv("NEUROSQUAD_HOME", str(SAMPLES / f"home-{version}"))
    assert read_preferences().keys == keys


def test_no_default_keys_clash():
    from game.files.key_bindings import KEY_ACTIONS, check_bindings

    defaults = {name: action.defaults for name, action in KEY_ACTIONS.items()}
    assert check_bindings(defaults) == defaults


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ({"jump": ["J"]}, "keys: there is no action called 'jump'"),
        ({"fire": "J"}, "keys fire: should be a list"),
        ({"fire": [7]}, "keys fire #1: should be text"),
        ({"fire": ["J", "K", "L"]}, "fire has 3 keys, and the limit is 2"),
        ({"save": ["Hyper+S"]}, "save should have a key such as"),
        ({"save": ["Shift+Ctrl+S"]}, "save should have a key such as"),
        ({"save": [""]}, "save should have a key such as"),
        ({"fire": ["Ctrl+J"]}, "fire is held down"),
        ({"fire": ["F"], "follow": ["F"]}, "fire and follow both have the key 'F'"),
        ([], "keys: should be keys with values"),
    ],
)
def test_damaged_keys_are_refused_with_the_cause(home, keys, text):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"format": "neurosquad-settings", "version": 3, "keys": keys}))
    with pytest.raises(FileError, match=text):
        read_preferences()


def test_a_key_that_the_player_chose_earlier_is_kept_when_a_new_action_has_it_as_its_default():
    changes = check_bindings({"fire": ("V",)})
    assert (chords_of("fire", changes), chords_of("director", changes)) == (("V",), ())
