"""The dialogs in which the player changes keys."""

from functools import partial

from imgui_bundle import imgui

from game.art import palette
from game.files.key_bindings import CHORDS_PER_ACTION, KEY_ACTIONS, chords_of, clashes, rebind
from game.files.preferences import Preferences
from game.ui import icons, keys, widgets
from game.ui.dialogs.dialog import Answer, Dialog, Dialogs, Question
from game.ui.theme import px

TOPICS = {
    topic: [name for name, action in KEY_ACTIONS.items() if action.topic == topic]
    for topic in dict.fromkeys(action.topic for action in KEY_ACTIONS.values())
}


def change_keys_button(preferences: Preferences, dialogs: Dialogs) -> None:
    if widgets.button("Change keys", "Choose the keys for each action.", icons.RENAME):
        dialogs.open(ChangeKeysDialog(preferences, dialogs))


class ChangeKeysDialog(Dialog):
    title, close_label, width = "Change keys", "Done", 760

    def __init__(self, preferences: Preferences, dialogs: Dialogs) -> None:
        self._preferences, self._dialogs, self._topic = preferences, dialogs, "Driving"

    def draw(self) -> None:
        widgets.muted("Click a key to change it. Each action can have two.")
        tips = {topic: f"Show the keys listed under {topic}." for topic in TOPICS}
        self._topic = widgets.segments(tips, self._topic, prefix="Keys: ")
        imgui.dummy((0, px(2)))
        for action in TOPICS[self._topic]:
            self._draw_row(action)
        for _ in range(max(map(len, TOPICS.values())) - len(TOPICS[self._topic])):  # so that the tabs stay in place
            imgui.dummy((0, imgui.get_frame_height()))
        imgui.dummy((0, px(2)))
        if widgets.button("Reset all keys", "Go back to the default keys.", icons.UNDO, enabled=self._has_changes):
            reset = Answer("Reset", "Go back to the default keys.", self._reset)
            self._dialogs.ask("Reset all keys?", "Every action gets its default keys back.", reset)
        if unbound := [KEY_ACTIONS[name].description for name, chords in self._preferences.keys.items() if not chords]:
            imgui.same_line(spacing=px(14))
            warning = f"{icons.WARNING}  No key for: {', '.join(unbound)}"
            widgets.text(widgets.shortened(warning, imgui.get_content_region_avail().x), palette.ACCENT, wrap=-1)

    @property
    def _has_changes(self) -> bool:
        return bool(self._preferences.keys)

    def _reset(self) -> None:
        self._preferences.keys = {}

    def _draw_row(self, action: str) -> None:
        description, chords = KEY_ACTIONS[action].description, chords_of(action, self._preferences.keys)
        imgui.align_text_to_frame_padding()
        widgets.text(description, palette.TEXT if chords else palette.ACCENT, wrap=-1)
        for slot in range(min(len(chords) + 1, CHORDS_PER_ACTION)):
            imgui.same_line(px(372 + 186 * slot))
            is_bound = slot < len(chords)
            face, tip = (keys.label(chords[slot]), "Change this key.") if is_bound else (icons.ADD, "Add a key.")
            is_changed = is_bound and chords[slot] not in KEY_ACTIONS[action].defaults
            if widgets.button(f"{description}: key {slot + 1}", tip, label=face, ticked=is_changed, width=px(180)):
                self._dialogs.open(_PressKeyDialog(self._preferences, self._dialogs, action, slot))


class _PressKeyDialog(Dialog):
    title = "Press a key"

    def __init__(self, preferences: Preferences, dialogs: Dialogs, action: str, slot: int) -> None:
        self._preferences, self._dialogs, self._action, self._slot = preferences, dialogs, action, slot
        self._was_refused = False

    def draw(self) -> None:
        action, chords = KEY_ACTIONS[self._action], chords_of(self._action, self._preferences.keys)
        widgets.text(f"Press the key for “{action.description}”, or Esc to cancel.")
        modifiers = f"{keys.label('Ctrl')}, {keys.label('Alt')} or Shift"
        if not action.is_held:
            widgets.muted(f"You can hold {modifiers} with it.")
        elif self._was_refused:
            widgets.text(f"Driving takes single keys, without {modifiers}.", palette.ACCENT)
        if self._slot < len(chords):
            label = f"Remove {keys.label(chords[self._slot])}"
            if widgets.button("Remove the key", "Take this key from the action.", icons.DELETE, label=label):
                self._bind(None)
        if chord := keys.chord_pressed():
            self._choose(chord)

    def _choose(self, chord: str) -> None:
        if "+" in chord and KEY_ACTIONS[self._action].is_held:
            self._was_refused = True
        elif others := clashes(self._action, chord, self._preferences.keys):
            self.is_done = True
            self._dialogs.open(self._question_about(chord, others))
        else:
            self._bind(chord)

    def _question_about(self, chord: str, others: list[str]) -> Question:
        uses = " and ".join(f"“{KEY_ACTIONS[other].description}”" for other in others)
        wanted = KEY_ACTIONS[self._action].description
        lines = [f"{keys.label(chord)} is the key for {uses}. Use it for “{wanted}” instead?"]
        for other in others:
            kept = [keys.label(each) for each in chords_of(other, self._preferences.keys) if each != chord]
            lines.append(f"“{KEY_ACTIONS[other].description}” will be left with {kept[0] if kept else keys.NO_KEY}.")
        move = Answer("Move the key", "Take the key from its present use.", partial(self._bind, chord))
        return Question("That key is in use", "\n\n".join(lines), move)

    def _bind(self, chord: str | None) -> None:
        self._preferences.keys = rebind(self._action, self._slot, chord, self._preferences.keys)
        self.is_done = True
