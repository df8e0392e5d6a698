"""The settings, and the list of keys."""

from imgui_bundle import imgui

from game.art import palette
from game.files.key_bindings import KEY_ACTIONS
from game.files.preferences import Preferences
from game.ui import keys, widgets
from game.ui.dialogs.dialog import Dialog, Dialogs
from game.ui.dialogs.key_bindings import TOPICS, change_keys_button
from game.ui.sound import Sound
from game.ui.theme import px

_FIXED_CONTROLS = {"Everywhere": {"Cancel, deselect or go back": "Esc"}, "View": {"Zoom": "Wheel", "Pan": "Right-drag"}}


class SettingsDialog(Dialog):
    title, close_label, width = "Settings", "Close", 420

    def __init__(self, preferences: Preferences, sound: Sound, dialogs: Dialogs) -> None:
        self._preferences, self._sound, self._dialogs = preferences, sound, dialogs

    def draw(self) -> None:
        settings = self._preferences
        tip = "How loud sound effects are."
        volume = widgets.slider("Volume", tip, settings.volume, 0, 1, 0.05, f"{settings.volume:.0%}")
        if volume != settings.volume:
            settings.volume = volume
            self._sound.play("place")
        tip = "The size of panels and text. It is held back where they would not fit the window."
        scale = settings.ui_scale
        settings.ui_scale = widgets.slider("UI scale", tip, scale, 0.7, 1.5, 0.05, f"{scale:.0%}")
        imgui.dummy((0, px(2)))
        tip = f"Fill the whole screen.  ({keys.FULL_SCREEN.shown_as})"
        settings.full_screen = widgets.checkbox("Full screen", tip, settings.full_screen)
        tip = "Let the camera find the action by itself, until you take it over."
        settings.director = widgets.checkbox("Director camera", tip, settings.director)
        tip = "Draw textures, props, weather, smoke and scars. Without them, a slow computer draws more frames."
        settings.full_detail = widgets.checkbox("Full detail", tip, settings.full_detail)
        tip = "Let a copy of the squad fight the ladder now and then as it trains. That takes a spare core."
        settings.rates_squads = widgets.checkbox("Rate squads in training", tip, settings.rates_squads)
        imgui.dummy((0, px(2)))
        change_keys_button(settings, self._dialogs)


class KeysDialog(Dialog):
    title, close_label, width = "Keys", "Close", 1000

    def __init__(self, preferences: Preferences, dialogs: Dialogs) -> None:
        self._preferences, self._dialogs = preferences, dialogs

    def draw(self) -> None:
        columns = ("Everywhere", "Time", "Battles"), ("Training", "Driving"), ("View", "Territory")
        gap = px(24)
        width = (imgui.get_content_region_avail().x - 2 * gap) // len(columns)
        for index, topics in enumerate(columns):
            if index:
                imgui.same_line(spacing=gap)
            imgui.begin_child(f"Column {index}", (width, 0), imgui.ChildFlags_.auto_resize_y)
            for topic in topics:
                widgets.heading(topic)
                for action in TOPICS[topic]:
                    description, binding = KEY_ACTIONS[action].description, keys.BINDINGS[action]
                    colour = palette.TEXT if binding.chords else palette.ACCENT
                    widgets.fact(description, binding.shown_as, f"{description}: {binding.shown_as}", colour)
                for description, control in _FIXED_CONTROLS.get(topic, {}).items():
                    widgets.fact(description, control, "This control cannot be changed.")
            imgui.end_child()
        imgui.dummy((0, px(2)))
        change_keys_button(self._preferences, self._dialogs)
