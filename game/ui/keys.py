"""Every key of the game. The help page and the tooltips are made from this table."""

from dataclasses import dataclass

from imgui_bundle import imgui
from imgui_bundle.imgui import Key


@dataclass(frozen=True)
class Binding:
    shown_as: str
    does: str
    chords: tuple[int, ...]

    def pressed(self) -> bool:
        return _listening() and any(map(imgui.is_key_chord_pressed, self.chords))


BY_TOPIC: dict[str, list[Binding]] = {}


def _bind(topic: str, shown_as: str, does: str, *chords: int) -> Binding:
    BY_TOPIC.setdefault(topic, []).append(Binding(shown_as, does, chords))
    return BY_TOPIC[topic][-1]


def _listening() -> bool:
    """Keys belong to a text box while it is typed in, and to a dialog or a drop-down list while that is open."""
    return not imgui.get_io().want_text_input and not imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def _held(*keys: Key) -> float:
    return float(_listening() and not imgui.get_io().key_ctrl and any(map(imgui.is_key_down, keys)))


_CTRL, _SHIFT = int(Key.mod_ctrl), int(Key.mod_shift)
_SPEED_KEYS = Key._1, Key._2, Key._3, Key._4, Key._5

HELP = _bind("Everywhere", "F1", "This list", Key.f1)
FULL_SCREEN = _bind("Everywhere", "F11", "Full screen", Key.f11)
BACK = _bind("Everywhere", "Esc", "Cancel, deselect or go back", Key.escape)

PAUSE = _bind("Time", "Space", "Pause or resume", Key.space)
STEP = _bind("Time", "Full stop", "Advance by one tick", Key.period)
_bind("Time", "1 to 5", "Speed")

_bind("View", "Wheel", "Zoom")
_bind("View", "Right-drag", "Pan")
FIT = _bind("View", "Home", "Show the whole field", Key.home)
FOLLOW = _bind("View", "F", "Follow a robot", Key.f)
HEAT_MAP = _bind("View", "H", "Heat map", Key.h)

SAVE = _bind("Training", "Ctrl+S", "Save the team", _CTRL | Key.s)
UNDO = _bind("Training", "Ctrl+Z", "Undo", _CTRL | Key.z)
REDO = _bind("Training", "Ctrl+Y", "Redo", _CTRL | Key.y, _CTRL | _SHIFT | Key.z)
DELETE = _bind("Training", "Delete", "Remove the selected piece", Key.delete, Key.backspace)
ROTATE = _bind("Training", "R", "Turn the selected piece left", Key.r)
ROTATE_BACK = _bind("Training", "Shift+R", "Turn it right", _SHIFT | Key.r)
SNAP = _bind("Training", "G", "Snapping", Key.g)
CHAMPION = _bind("Training", "C", "Inspect the champion", Key.c)

REWIND = _bind("Battles", "Left", "Back five seconds", Key.left_arrow)
SKIP = _bind("Battles", "Right", "On five seconds", Key.right_arrow)

NEXT_PLATOON = _bind("Territory", "Tab", "Blue: the next platoon", Key.tab)
NEXT_MODE = _bind("Territory", "M", "Blue: the platoon's next mode", Key.m)
RED_UP = _bind("Territory", "Up", "Red: the platoon above", Key.up_arrow)
RED_DOWN = _bind("Territory", "Down", "Red: the platoon below", Key.down_arrow)
RED_LEFT = _bind("Territory", "Left", "Red: aim at the zone before", Key.left_arrow)
RED_RIGHT = _bind("Territory", "Right", "Red: aim at the next zone", Key.right_arrow)
RED_SEND = _bind("Territory", "Enter", "Red: send the platoon there", Key.enter, Key.keypad_enter)
RED_MODE = _bind("Territory", "P", "Red: the platoon's next mode", Key.p)

_bind("Driving", "W A S D", "Drive and turn; so do the arrows")
_bind("Driving", "E or Enter", "Fire")
RETAKE = _bind("Driving", "Backspace", "Start a take over", Key.backspace)


def speed_pressed() -> int | None:
    return next(
        (index for index, key in enumerate(_SPEED_KEYS) if _listening() and imgui.is_key_chord_pressed(key)), None
    )


def steering() -> tuple[float, float, float]:
    """Drive, turn and fire."""
    drive = _held(Key.w, Key.up_arrow) - _held(Key.s, Key.down_arrow)
    return drive, _held(Key.a, Key.left_arrow) - _held(Key.d, Key.right_arrow), _held(Key.e, Key.enter)
