"""Spending real time on ticks. Speed changes when ticks run, and never what they do."""

from collections.abc import Callable
from time import perf_counter

from imgui_bundle import imgui

from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, widgets
from game.ui.theme import px

SPEEDS = {"1x": 1.0, "2x": 2.0, "4x": 4.0, "16x": 16.0, "Max": float("inf")}

_LONGEST_FRAME = 1 / 32
_MIN_TIME_FOR_TICKS = 0.012
_TICKS_PER_RUN = 4


class Pace:
    def __init__(self, speeds: dict[str, float] = SPEEDS) -> None:
        self._speeds = speeds
        self.speed = "1x"
        self.paused = False
        self.blend = 1.0
        """How far drawing is between the last tick and the one before."""
        self.stepped = False
        """Whether the last frame ran a single step."""
        self.is_between_ticks = False
        """Whether time passed in the last frame, but no tick was due."""
        self._ticks_due = 0.0
        self._stepping = False
        self._spent = 0.0
        self._spent_elsewhere = 0.0

    @property
    def is_uncapped(self) -> bool:
        return self.speed == "Max" and not self.paused

    def run(self, advance: Callable[[int], object], elapsed: float) -> None:
        """Run the ticks that `elapsed` real seconds pay for. Those that would hold up the next frame are dropped."""
        self.stepped, self._stepping, self.is_between_ticks = self._stepping, False, False
        if self.paused:
            if self.stepped:
                advance(1)
            self.blend = 1.0
            return
        started = perf_counter()
        if self._spent > _MIN_TIME_FOR_TICKS / 2:
            elsewhere = min(max(elapsed - self._spent, 0), _LONGEST_FRAME)
            self._spent_elsewhere += 0.2 * (elsewhere - self._spent_elsewhere)
        deadline = started + max(_LONGEST_FRAME - self._spent_elsewhere, _MIN_TIME_FOR_TICKS)
        self._ticks_due += max(elapsed, 1e-6) * TICKS_PER_SECOND * self._speeds[self.speed]
        self.is_between_ticks = self._ticks_due < 1
        while self._ticks_due >= 1:
            advance(ticks := int(min(self._ticks_due, _TICKS_PER_RUN)))
            self._ticks_due = self._ticks_due - ticks if perf_counter() < deadline else 0.999
        self.blend, self._spent = self._ticks_due, perf_counter() - started

    def draw_controls(self) -> None:
        icon, tip = (icons.PLAY, "Resume") if self.paused else (icons.PAUSE, "Pause")
        if widgets.icon_button("Pause", tip, icon, self.paused, key=keys.PAUSE):
            self.paused = not self.paused
        imgui.same_line()
        if widgets.icon_button("Step", "Pause, and advance by one tick.", icons.STEP, key=keys.STEP):
            self.paused = self._stepping = True
        imgui.same_line(spacing=px(12))
        speed_keys = dict(zip(self._speeds, keys.SPEEDS, strict=False))
        imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
        for index, (name, key) in enumerate(speed_keys.items()):
            if index:
                imgui.same_line()
            tip = "Run as fast as this computer can." if name == "Max" else f"Run at {name} speed."
            if widgets.button(name, tip, accent=name == self.speed, width=px(40), key=key):
                self.speed, self.paused = name, False
        imgui.pop_style_var()

    def controls_width(self) -> float:
        return 2 * px(36) + px(12) + len(self._speeds) * px(46)
