"""The Pareto front: every judged brain as a point, on any two objectives."""

from collections.abc import Callable

import numpy as np
from imgui_bundle import imgui, implot

from game.art import palette
from game.play.learning.front import Axis
from game.play.learning.registry import DEFAULT_LEARNER
from game.play.training.workspace import WorkspaceFrame
from game.sim.state import Floats
from game.ui import icons, theme, widgets
from game.ui.field.editor import Editor
from game.ui.panels import plot
from game.ui.theme import px
from neat import pareto

_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs


class Front:
    def __init__(self, editor: Editor, recruit: Callable[[list[int]], None] | None) -> None:
        """`recruit` is given the slots that the player has picked for a squad."""
        self._editor, self._recruit = editor, recruit
        self._shown = [0, 1]
        self._limits = np.array([[0.0, 0.0], [1.0, 1.0]])
        self._region: Floats | None = None
        """Two corners, in the units of the axes."""
        self._region_axes: list[Axis] = []
        self.places: dict[int, tuple[float, float]] = {}
        """Where each slot's point is on the screen."""

    def draw(self, frame: WorkspaceFrame) -> None:
        population, progress = frame.population, frame.charts
        if len(population.axes.all) < 2:
            widgets.muted("Move two sliders away from 0. Each becomes an axis here.")
            return
        axes = self._choose_axes(population.axes.all)
        if axes != self._region_axes:
            self._region, self._region_axes = None, axes
        points, slots = population.axes.points(population.scores[population.mature]), population.mature.nonzero()[0]
        values = np.stack([population.scores[slots, axis.task, axis.objective] for axis in axes], axis=1)
        on_front = pareto.fronts(points) == 0 if len(points) else np.zeros(0, bool)
        self._draw_scatter(axes, slots, values, on_front)
        if self._recruit:
            _draw_squad_button(slots[self._inside_region(values)].tolist(), frame, self._recruit)
        volumes = progress.samples["hypervolume"]
        tip = "The share of all possible results that some brain matches or beats: the hypervolume of the Pareto front."
        widgets.fact(
            "Trade-offs covered",
            "…" if np.isnan(volumes[-1]) else f"{volumes[-1]:.3g}",
            tip,
            palette.GOOD,
            "Hypervolume",
        )
        limits = plot.limits_for(volumes)
        height = max(imgui.get_content_region_avail().y - px(4), px(70))
        lines = [plot.Line(volumes, palette.GOOD)]
        plot.draw("Hypervolume", progress.samples["seconds"], lines, limits, min(height, px(170)), progress.marks)

    def _choose_axes(self, axes: list[Axis]) -> list[Axis]:
        for side, name in enumerate(("Across", "Up")):
            self._shown[side] = min(self._shown[side], len(axes) - 1)
            imgui.align_text_to_frame_padding()
            widgets.muted(name, wrap=-1)
            imgui.same_line(px(64))
            tip = "The objective on this axis. Better is always up and to the right."
            with widgets.drop_down(name, tip, axes[self._shown[side]].title) as is_open:
                for index, axis in enumerate(axes) if is_open else ():
                    if widgets.row(f"{name} {index + 1}", tip, index == self._shown[side], label=axis.title):
                        self._shown[side] = index
        return [axes[index] for index in self._shown]

    def _draw_scatter(self, axes: list[Axis], slots: np.ndarray, values: Floats, on_front: np.ndarray) -> None:
        self._ease_limits(axes, values)
        with theme.font(12.5):
            if not implot.begin_plot("Front", (-1, px(250)), _FLAGS):
                return
            for which, axis, ends in zip((implot.ImAxis_.x1, implot.ImAxis_.y1), axes, self._limits.T, strict=True):
                implot.setup_axis(which, "", implot.AxisFlags_.invert if axis.best < axis.worst else 0)
                implot.setup_axis_limits(which, ends[0], ends[1], implot.Cond_.always)
            pixels = [implot.plot_to_pixels(x, y) for x, y in values.tolist()]
            self.places = {slot: (at.x, at.y) for slot, at in zip(slots.tolist(), pixels, strict=True)}
            pointer = implot.pixels_to_plot(imgui.get_mouse_pos())
            implot.push_plot_clip_rect()
            self._paint(on_front)
            implot.pop_plot_clip_rect()
            implot.end_plot()
        rect = widgets.last_rect()
        imgui.set_cursor_screen_pos(rect[:2])
        imgui.invisible_button("Scatter", rect[2:])
        self._handle_mouse(np.array([pointer.x, pointer.y]))
        judged = "No brain beats a yellow one in every objective. Click one, or drag round several."
        widgets.note(judged if len(slots) else "A brain appears here once it has been through a whole life.")

    def _ease_limits(self, axes: list[Axis], values: Floats) -> None:
        """Update the axis limits. They widen at once and narrow slowly, so that points do not jump about."""
        bounds = np.sort([[axis.worst, axis.best] for axis in axes]).T
        low, high = (values.min(axis=0), values.max(axis=0)) if len(values) else bounds
        margin = 0.07 * (high - low) + 0.01 * (bounds[1] - bounds[0])
        wanted = np.array([low - margin, high + margin])
        if not imgui.is_mouse_down(0):
            self._limits += (wanted - self._limits) * min(1.5 * imgui.get_io().delta_time, 1)
            self._limits = np.array([np.minimum(self._limits[0], wanted[0]), np.maximum(self._limits[1], wanted[1])])

    def _paint(self, on_front: np.ndarray) -> None:
        canvas = implot.get_plot_draw_list()
        if self._region is not None:
            first, second = (implot.plot_to_pixels(*corner) for corner in self._region.tolist())
            canvas.add_rect_filled(first, second, widgets.packed(palette.faded(palette.BLUE, 0.22)))
        highest, last = np.inf, None
        for x, y in sorted(self.places.values(), key=lambda place: (-place[0], place[1])):
            if y < highest:
                if last:
                    ink = widgets.packed(palette.faded(palette.ACCENT, 0.45))
                    canvas.add_line(last, (x, last[1]), ink, px(1.2))
                    canvas.add_line((x, last[1]), (x, y), ink, px(1.2))
                highest, last = y, (x, y)
        for leads, (slot, place) in sorted(zip(on_front.tolist(), self.places.items(), strict=True)):
            canvas.add_circle_filled(place, px(3.6), widgets.packed(palette.ACCENT if leads else palette.UNJUDGED), 12)
            if slot == self._editor.selected:
                canvas.add_circle(place, px(7.5), widgets.packed(palette.WHITE), 16, px(1.6))

    def _handle_mouse(self, pointer: Floats) -> None:
        widgets.on_screen["Scatter"], mouse = widgets.last_rect(), imgui.get_mouse_pos()
        distances = {slot: np.hypot(x - mouse.x, y - mouse.y) for slot, (x, y) in self.places.items()}
        nearest = min((slot for slot in distances if distances[slot] < px(9)), key=distances.__getitem__, default=None)
        if imgui.is_item_activated():
            self._region, self._editor.selected = np.array([pointer, pointer]), nearest
        elif imgui.is_item_active() and self._region is not None and imgui.is_mouse_dragging(0, px(4)):
            self._region[1] = pointer
        elif imgui.is_item_hovered() and nearest is not None:
            frame = self._editor.runner.frame
            widgets.tooltip(f"{frame.names.robot(frame.population.members[nearest].id)}. Click to follow it.")

    def _inside_region(self, values: Floats) -> np.ndarray:
        if self._region is None:
            return np.zeros(len(values), bool)
        return ((self._region.min(axis=0) <= values) & (values <= self._region.max(axis=0))).all(axis=1)


def _draw_squad_button(slots: list[int], frame: WorkspaceFrame, recruit: Callable[[list[int]], None]) -> None:
    label = f"Make a squad of {len(slots)}" if slots else "Make a squad"
    tip = "Take the brains in the region that you dragged out to the army builder. Training waits."
    enabled = bool(slots) and frame.learner == DEFAULT_LEARNER
    if widgets.wide_button("Make a squad", tip, icons.ARMY, label=label, enabled=enabled):
        recruit(slots)
