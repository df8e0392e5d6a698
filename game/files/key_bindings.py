"""The actions that have keys, their default keys, and the rules for changing them.

A key is named after its position on a US keyboard, so "W" is the key marked Z on a French one. In a chord with Ctrl,
a key is named after what it types instead, because Ctrl+Z is expected on the letter Z in every layout.
"""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase, digits
from typing import NamedTuple

KEY_NAMES = (
    *ascii_uppercase,
    *digits,
    *"`-=[]\\;',./",
    *(f"F{number}" for number in range(1, 13)),
    *("Space", "Tab", "Enter", "Backspace", "Delete", "Insert", "Home", "End", "Page up", "Page down"),
    *("Left", "Right", "Up", "Down"),
    *(f"Keypad {name}" for name in (*digits, "Enter", "decimal", "divide", "multiply", "subtract", "add")),
)
MODIFIERS = "Ctrl", "Alt", "Shift"
CHORDS_PER_ACTION = 2

type Bindings = Mapping[str, tuple[str, ...]]
"""Chords, such as "Ctrl+Shift+Z", by the name of their action."""


class KeyAction(NamedTuple):
    topic: str
    description: str
    defaults: tuple[str, ...]
    screens: frozenset[str]
    """Two actions can share a chord if no screen has both."""
    is_held: bool = False


_TRAINING, _DEMO, _BATTLE, _TERRITORY = (frozenset([name]) for name in ("training", "demo", "battle", "territory"))
_ALL, _DRIVING = _TRAINING | _DEMO | _BATTLE | _TERRITORY, _TRAINING | _DEMO

KEY_ACTIONS = {
    "help": KeyAction("Everywhere", "List the keys", ("F1",), _ALL),
    "full_screen": KeyAction("Everywhere", "Full screen", ("F11",), _ALL),
    "pause": KeyAction("Time", "Pause or resume", ("Space",), _ALL),
    "step": KeyAction("Time", "Advance by one tick", (".",), _ALL),
    "speed_1": KeyAction("Time", "First speed", ("1",), _ALL),
    "speed_2": KeyAction("Time", "Second speed", ("2",), _ALL),
    "speed_3": KeyAction("Time", "Third speed", ("3",), _ALL),
    "speed_4": KeyAction("Time", "Fourth speed", ("4",), _ALL),
    "speed_5": KeyAction("Time", "Fifth speed", ("5",), _ALL),
    "fit": KeyAction("View", "Show the whole field", ("Home",), _ALL),
    "follow": KeyAction("View", "Follow a robot", ("F",), _ALL),
    "director": KeyAction("View", "Director camera", ("V",), _ALL),
    "heat_map": KeyAction("View", "Heat map", ("H",), _ALL),
    "save": KeyAction("Training", "Save the team", ("Ctrl+S",), _TRAINING),
    "undo": KeyAction("Training", "Undo", ("Ctrl+Z",), _TRAINING),
    "redo": KeyAction("Training", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), _TRAINING),
    "delete": KeyAction("Training", "Remove the piece", ("Delete", "Backspace"), _TRAINING),
    "rotate_left": KeyAction("Training", "Turn the piece left", ("R",), _TRAINING),
    "rotate_right": KeyAction("Training", "Turn the piece right", ("Shift+R",), _TRAINING),
    "snap": KeyAction("Training", "Snapping", ("G",), _TRAINING),
    "panels": KeyAction("Training", "Fold the panels away", ("Tab",), _TRAINING),
    "champion": KeyAction("Training", "Inspect the champion", ("C",), _TRAINING),
    "forward": KeyAction("Driving", "Drive forward", ("W", "Up"), _DRIVING, is_held=True),
    "backward": KeyAction("Driving", "Brake or reverse", ("S", "Down"), _DRIVING, is_held=True),
    "left": KeyAction("Driving", "Steer left", ("A", "Left"), _DRIVING, is_held=True),
    "right": KeyAction("Driving", "Steer right", ("D", "Right"), _DRIVING, is_held=True),
    "fire": KeyAction("Driving", "Fire", ("E", "Enter"), _DRIVING, is_held=True),
    "retake": KeyAction("Driving", "Restart the take", ("Backspace",), _DEMO),
    "rewind": KeyAction("Battles", "Go back five seconds", ("Left",), _BATTLE),
    "skip": KeyAction("Battles", "Skip five seconds", ("Right",), _BATTLE),
    "blue_platoon": KeyAction("Territory", "Blue: the next platoon", ("Tab",), _TERRITORY),
    "blue_mode": KeyAction("Territory", "Blue: the next mode", ("M",), _TERRITORY),
    "red_up": KeyAction("Territory", "Red: the platoon above", ("Up",), _TERRITORY),
    "red_down": KeyAction("Territory", "Red: the platoon below", ("Down",), _TERRITORY),
    "red_left": KeyAction("Territory", "Red: aim at the zone before", ("Left",), _TERRITORY),
    "red_right": KeyAction("Territory", "Red: aim at the next zone", ("Right",), _TERRITORY),
    "red_send": KeyAction("Territory", "Red: send the platoon", ("Enter", "Keypad Enter"), _TERRITORY),
    "red_mode": KeyAction("Territory", "Red: the next mode", ("P",), _TERRITORY),
}


def join_chord(modifiers: Iterable[str], key: str) -> str:
    return "+".join([*sorted(set(modifiers), key=MODIFIERS.index), key])


def chords_of(action: str, changes: Bindings) -> tuple[str, ...]:
    """Return an action's chords. A default yields to the player's own, which may be older than the action."""
    if action in changes:
        return changes[action]
    screens = KEY_ACTIONS[action].screens
    taken = {
        chord
        for other, own in changes.items()
        if other in KEY_ACTIONS and screens & KEY_ACTIONS[other].screens
        for chord in own
    }
    return tuple(chord for chord in KEY_ACTIONS[action].defaults if chord not in taken)


def clashes(action: str, chord: str, changes: Bindings) -> list[str]:
    """Return the other actions that `chord` triggers on a screen that has `action`."""
    screens = KEY_ACTIONS[action].screens
    rivals = (other for other, each in KEY_ACTIONS.items() if other != action and screens & each.screens)
    return [other for other in rivals if chord in chords_of(other, changes)]


def rebind(action: str, slot: int, chord: str | None, changes: Bindings) -> dict[str, tuple[str, ...]]:
    """Return `changes` with `chord` in one slot of `action`, and taken from any that clash. None empties the slot."""
    chords = list(chords_of(action, changes))
    chords[slot : slot + 1] = [chord] if chord else []
    changed = {**changes, action: tuple(dict.fromkeys(chords))}
    for other in clashes(action, chord, changes) if chord else ():
        changed[other] = tuple(each for each in chords_of(other, changes) if each != chord)
    return {name: each for name, each in changed.items() if each != KEY_ACTIONS[name].defaults}


def check_bindings(changes: Bindings) -> Bindings:
    """Return `changes`, or raise a ValueError that says what is wrong with them."""
    for action, chords in changes.items():
        if action not in KEY_ACTIONS:
            raise ValueError(f"there is no action called {action[:40]!r}")
        if len(chords) > CHORDS_PER_ACTION:
            raise ValueError(f"{action} has {len(chords)} keys, and the limit is {CHORDS_PER_ACTION}")
        for chord in chords:
            *modifiers, key = chord.split("+")
            if key not in KEY_NAMES or not set(modifiers) <= set(MODIFIERS) or chord != join_chord(modifiers, key):
                raise ValueError(f"{action} should have a key such as 'W' or 'Ctrl+Shift+F5', not {chord[:40]!r}")
            if modifiers and KEY_ACTIONS[action].is_held:
                raise ValueError(f"{action} is held down, so it should have a single key, not {chord!r}")
            if others := clashes(action, chord, changes):
                raise ValueError(f"{action} and {others[0]} both have the key {chord!r}")
    return changes
