"""Reading the game's keys from ImGui, and naming them as the player's keyboard does."""

from dataclasses import dataclass
from functools import cache

from imgui_bundle import imgui
from imgui_bundle.imgui import Key

from game.files.key_bindings import KEY_ACTIONS, KEY_NAMES, chords_of, join_chord
from game.files.preferences import Preferences

_IMGUI_NAMES = {
    **dict(zip("`-=[]", ("grave_accent", "minus", "equal", "left_bracket", "right_bracket"), strict=True)),
    **dict(zip("\\;',./", ("backslash", "semicolon", "apostrophe", "comma", "period", "slash"), strict=True)),
    **{name: f"{name.lower()}_arrow" for name in ("Left", "Right", "Up", "Down")},
    **{str(digit): f"_{digit}" for digit in range(10)},
    **{f"Keypad {digit}": f"keypad{digit}" for digit in range(10)},
}
IMGUI_KEYS = {name: Key[_IMGUI_NAMES.get(name, name.lower().replace(" ", "_"))] for name in KEY_NAMES}
_IMGUI_MODIFIERS = {"Ctrl": Key.mod_ctrl, "Alt": Key.mod_alt, "Shift": Key.mod_shift}

_SPELLED_OUT = {".": "Full stop", ",": "Comma", ";": "Semicolon", ":": "Colon", "'": "Apostrophe", "`": "Backtick"}
_MAC_LABELS = {"Ctrl": "Cmd", "Alt": "Option", "Enter": "Return", "Backspace": "Delete", "Delete": "Fn+Delete"}
NO_KEY = "no key"

layout: dict[str, str] = {}
"""What each letter or punctuation key types, by its name on a US keyboard. The window keeps this up to date."""
_preferences = Preferences()


def use(preferences: Preferences) -> None:
    """Take the bindings from `preferences`, including later changes to them."""
    global _preferences
    _preferences = preferences


def label(chord: str) -> str:
    """Return the chord as it is marked on the player's keyboard."""
    *modifiers, key = chord.split("+")
    marked = key if "Ctrl" in modifiers else layout.get(key, key)
    labels = _SPELLED_OUT | _MAC_LABELS if imgui.get_io().config_mac_osx_behaviors else _SPELLED_OUT
    return "+".join(labels.get(name, name) for name in (*modifiers, marked))


def chord_pressed() -> str | None:
    """Return the chord that was pressed in this frame, whether or not it is bound."""
    modifiers = (name for name, key in _IMGUI_MODIFIERS.items() if imgui.get_io().key_mods & int(key))
    pressed = (name for name, key in IMGUI_KEYS.items() if imgui.is_key_pressed(key, repeat=False))
    return next((join_chord(modifiers, name) for name in pressed), None)


@cache
def _imgui_chord(chord: str) -> int:
    *modifiers, key = chord.split("+")
    return int(IMGUI_KEYS[key]) + sum(int(_IMGUI_MODIFIERS[name]) for name in modifiers)


def _listening() -> bool:
    """Return whether the game gets keys. A text box that is typed in, a dialog or an open list takes them instead."""
    return not imgui.get_io().want_text_input and not imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


@dataclass(frozen=True)
class Binding:
    action: str

    @property
    def chords(self) -> tuple[str, ...]:
        return chords_of(self.action, _preferences.keys)

    @property
    def shown_as(self) -> str:
        return " or ".join(map(label, self.chords)) or NO_KEY

    @property
    def first_key(self) -> str:
        """The label of one key, for use in a sentence."""
        return label(self.chords[0]) if self.chords else f"({NO_KEY})"

    def pressed(self) -> bool:
        return _listening() and any(imgui.is_key_chord_pressed(_imgui_chord(chord)) for chord in self.chords)

    def held(self) -> bool:
        is_down = any(imgui.is_key_down(IMGUI_KEYS[chord]) for chord in self.chords)
        return is_down and _listening() and not imgui.get_io().key_ctrl


class _Escape(Binding):
    """Esc cannot be rebound, because it is also the way out of the dialog that rebinds keys."""

    @property
    def chords(self) -> tuple[str, ...]:
        return ("Esc",)

    def pressed(self) -> bool:
        return _listening() and imgui.is_key_chord_pressed(Key.escape)


BINDINGS = {action: Binding(action) for action in KEY_ACTIONS}

BACK = _Escape("back")
HELP, FULL_SCREEN = BINDINGS["help"], BINDINGS["full_screen"]
PAUSE, STEP = BINDINGS["pause"], BINDINGS["step"]
SPEEDS = [BINDINGS[f"speed_{number}"] for number in range(1, 6)]
FIT, FOLLOW, HEAT_MAP = BINDINGS["fit"], BINDINGS["follow"], BINDINGS["heat_map"]
DIRECTOR, PANELS = BINDINGS["director"], BINDINGS["panels"]
SAVE, UNDO, REDO, DELETE = BINDINGS["save"], BINDINGS["undo"], BINDINGS["redo"], BINDINGS["delete"]
ROTATE, ROTATE_BACK = BINDINGS["rotate_left"], BINDINGS["rotate_right"]
SNAP, CHAMPION = BINDINGS["snap"], BINDINGS["champion"]
FORWARD, BACKWARD, LEFT, RIGHT = BINDINGS["forward"], BINDINGS["backward"], BINDINGS["left"], BINDINGS["right"]
FIRE, RETAKE = BINDINGS["fire"], BINDINGS["retake"]
REWIND, SKIP = BINDINGS["rewind"], BINDINGS["skip"]
NEXT_PLATOON, NEXT_MODE = BINDINGS["blue_platoon"], BINDINGS["blue_mode"]
RED_UP, RED_DOWN = BINDINGS["red_up"], BINDINGS["red_down"]
RED_LEFT, RED_RIGHT = BINDINGS["red_left"], BINDINGS["red_right"]
RED_SEND, RED_MODE = BINDINGS["red_send"], BINDINGS["red_mode"]


def steering() -> tuple[float, float, float]:
    """Return the drive, turn and fire controls."""
    return float(FORWARD.held() - BACKWARD.held()), float(LEFT.held() - RIGHT.held()), float(FIRE.held())


def driving_keys() -> str:
    """Return the four driving keys for use in a sentence: "W A S D" on a US keyboard."""
    return " ".join(binding.first_key for binding in (FORWARD, LEFT, BACKWARD, RIGHT))
