"""Pointing at the control to use, and waiting until it has been."""

import math

from imgui_bundle import imgui

from game.art import palette
from game.model.mission import Prompt, Until
from game.play.campaign.attempt import MissionFrame
from game.ui import icons, widgets
from game.ui.field.editor import Editor
from game.ui.pace import SPEEDS
from game.ui.runner import SessionRunner
from game.ui.theme import px
from game.ui.widgets import Rect

_WIDTH = 300


class Tutorial:
    def __init__(self, runner: SessionRunner[MissionFrame], editor: Editor) -> None:
        self._runner, self._editor, self._started_at = runner, editor, runner.frame.clock

    @property
    def prompt(self) -> Prompt | None:
        return next(iter(self._runner.frame.mission.terms.tutorial[self._runner.frame.prompts_done :]), None)

    def draw(self, field: Rect) -> None:
        """Call after everything else, so that the controls of this frame are known."""
        if not (prompt := self.prompt):
            return
        if self._is_done(prompt.until):
            self._move_on()
            return
        target = widgets.on_screen.get(prompt.point_at or "")
        x, y, pivot = _place_beside(target, field)
        with widgets.card("Tutorial", x, y, pivot, padding=(14, 10), within=field):
            widgets.text(prompt.say, wrap=px(_WIDTH))
            widgets.on_screen["Tutorial"] = widgets.last_rect()
            imgui.align_text_to_frame_padding()
            frame = self._runner.frame
            widgets.muted(f"Step {frame.prompts_done + 1} of {len(frame.mission.terms.tutorial)}", wrap=-1)
            imgui.same_line(px(_WIDTH - 62))
            if widgets.button("Skip step", "Go on without doing this.", icons.STEP, label="Skip", width=px(76)):
                self._move_on()
            corner, size = imgui.get_window_pos(), imgui.get_window_size()
        _outline(Rect(corner.x, corner.y, size.x, size.y), 1.5)
        if target:
            _connect(Rect(corner.x, corner.y, size.x, size.y), target)
            grown = px(6 + 1.5 * math.sin(5 * imgui.get_time()))
            _outline(Rect(target.x - grown, target.y - grown, target.width + 2 * grown, target.height + 2 * grown), 2.5)

    def _move_on(self) -> None:
        self._started_at = self._runner.frame.clock
        self._runner.submit("next prompt")

    def _is_done(self, until: Until) -> bool:
        frame = self._runner.frame
        if until.slider:
            return frame.task.sliders.get(until.slider, 0) > 0
        if until.lifetime is not None:
            return frame.task.lifetime >= until.lifetime
        if until.speed is not None:
            return SPEEDS[self._runner.pace.speed] >= until.speed
        if until.seconds is not None:
            return frame.clock - self._started_at >= until.seconds
        if until.tool:
            return until.tool in frame.tools_used or self._editor.tool.name.lower() == until.tool
        return {
            "robot clicked": self._editor.selected_slot is not None,
            "field changed": not frame.is_on_the_exams_field,
            "field restored": frame.is_on_the_exams_field,
            "ready": until.event == "ready" and all(score.passes for score in frame.scores),
            "exam": frame.has_taken_exam,
        }[until.event or "exam"]


def _place_beside(target: Rect | None, field: Rect) -> tuple[float, float, tuple[float, float]]:
    """Return a place and a pivot for a card that lies on the field, as near to the control as possible."""
    gap = px(14)
    if not target:
        return field.centre_x, field.bottom - gap, (0.5, 1)
    y = min(max(target.y - px(10), field.y + gap), field.bottom - px(150))
    if target.right <= field.x + gap:
        return field.x + gap, y, (0, 0)
    return min(max(target.right + px(120), field.x + px(_WIDTH + 50)), field.right - gap), y, (1, 0)


def _connect(card: Rect, target: Rect) -> None:
    """Draw a line from a card to its control, because the card may have had to move away."""

    def nearest(rect: Rect, to: Rect) -> tuple[float, float]:
        return min(max(to.centre_x, rect.x), rect.right), min(max(to.centre_y, rect.y), rect.bottom)

    if not imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        ends = nearest(card, target), nearest(target.grown(px(6)), card)
        imgui.get_foreground_draw_list().add_line(*ends, widgets.packed(palette.ACCENT), px(1.5))


def _outline(rect: Rect, thickness: float) -> None:
    if not imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        canvas = imgui.get_foreground_draw_list()
        colour = widgets.packed(palette.ACCENT)
        canvas.add_rect(rect[:2], (rect.right, rect.bottom), colour, px(6), thickness=px(thickness))
