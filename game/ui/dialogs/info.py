"""The settings, and the list of keys."""

from imgui_bundle import imgui

from game.files.preferences import Preferences
from game.ui import keys, palette, widgets
from game.ui.dialogs.dialog import Dialog
from game.ui.sound import Sound
from game.ui.theme import px


class SettingsDialog(Dialog):
    title, dismissal, width = "Settings", "Close", 420

    def __init__(self, preferences: Preferences, sound: Sound) -> None:
        self._preferences, self._sound = preferences, sound

    def draw(self) -> None:
        settings = self._preferences
        volume = widgets.slider(
            "Volume", "How loud sound effects are.", settings.volume, 0, 1, 0.05, f"{settings.volume:.0%}"
        )
        if volume != settings.volume:
            settings.volume = volume
            self._sound.play("place")
        tip = "The size of panels and text. It is held back where they would not fit the window."
        settings.ui_scale = widgets.slider(
            "UI scale", tip, settings.ui_scale, 0.7, 1.5, 0.05, f"{settings.ui_scale:.0%}"
        )
        imgui.dummy((0, px(2)))
        settings.full_screen = widgets.checkbox("Full screen", "Fill the whole screen.  (F11)", settings.full_screen)


class KeysDialog(Dialog):
    title, dismissal, width = "Keys", "Close", 1000

    def draw(self) -> None:
        columns = ("Everywhere", "Time", "View"), ("Training", "Driving"), ("Battles", "Territory")
        width = widgets.share_of_row(len(columns))
        for index, topics in enumerate(columns):
            if index:
                imgui.same_line()
            imgui.begin_child(f"Column {index}", (width, 0), imgui.ChildFlags_.auto_resize_y)
            for topic in topics:
                widgets.heading(topic)
                for binding in keys.BY_TOPIC[topic]:
                    widgets.text(binding.shown_as, wrap=-1)
                    imgui.same_line(px(92))
                    widgets.text(binding.does, palette.MUTED)
            imgui.end_child()
