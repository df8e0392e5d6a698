"""A small chart of something over game time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui, implot

from game.art import palette
from game.play.training.charts import ChartMarker
from game.sim.state import Floats
from game.ui import theme, widgets
from game.ui.theme import px

_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs
_TICK_SPACINGS = 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21_600, 86_400
_SHORTEST_SPAN, _SPIKE_SHARE = 15, 0.05


class Line(NamedTuple):
    values: Floats
    colour: palette.Colour
    weight: float = 2
    has_dots: bool = False


class Band(NamedTuple):
    low: Floats
    high: Floats
    colour: palette.Colour


def draw(
    name: str,
    seconds: Floats,
    series: Sequence[Line | Band],
    limits: tuple[float, float],
    height: float,
    marks: Sequence[ChartMarker] = (),
) -> None:
    seconds, (low, high) = np.ascontiguousarray(seconds), limits
    start, span = seconds[0], max(seconds[-1] - seconds[0], _SHORTEST_SPAN)
    spacing = next((step for step in _TICK_SPACINGS if span / step <= 4), span / 3)
    times = np.arange((start // spacing + 1) * spacing, start + 0.93 * span, spacing).tolist()
    with theme.font(12.5):
        if implot.begin_plot(name, (-1, height), _FLAGS):  # not while it is scrolled out of sight
            implot.setup_axes_limits(start, start + span, low, high + 0.02 * (high - low), implot.Cond_.always)
            implot.setup_axis_ticks(implot.ImAxis_.x1, times, [widgets.clock(time) for time in times])
            implot.setup_axis_ticks(implot.ImAxis_.y1, [low, high], [f"{end:g}".rjust(4, "\u2007") for end in limits])
            for each in series:
                if isinstance(each, Band):
                    spec = implot.Spec(fill_color=each.colour, fill_alpha=0.8)
                    implot.plot_shaded("", seconds, each.low, each.high, spec)
                else:
                    spec = implot.Spec(each.colour, each.weight * imgui.get_style().font_scale_main)
                    spec.marker, spec.marker_size = (
                        implot.Marker_.circle if each.has_dots else implot.Marker_.none,
                        px(2),
                    )
                    implot.plot_line("", seconds, np.ascontiguousarray(each.values), spec)
            if marks:
                _draw_marks(marks, start, span)
            implot.end_plot()


def limits_for(*series: Floats) -> tuple[float, float]:
    """Return limits that hold 0, the latest values, and all but any brief spike, which would flatten the rest."""
    ends = [0.0]
    for values in series:
        if len(known := values[~np.isnan(values)]):
            ends += [*np.quantile(known, (_SPIKE_SHARE, 1 - _SPIKE_SHARE), method="nearest"), *known[-3:]]
    low, high = round_outward(min(ends)), round_outward(max(ends))
    return low, high if high > low else low + 1


def round_outward(value: float) -> float:
    """Round away from 0, to one significant figure."""
    step = 10 ** np.floor(np.log10(max(abs(value), 0.001)))
    return float(np.sign(value) * np.ceil(abs(value) / step) * step)


def _draw_marks(marks: Sequence[ChartMarker], start: float, span: float) -> None:
    times = np.array([mark.seconds for mark in marks], float)
    implot.plot_inf_lines("", times, implot.Spec(palette.faded(palette.WHITE, 0.45)))
    corner, size = implot.get_plot_pos(), implot.get_plot_size()
    if imgui.is_window_hovered() and imgui.is_mouse_hovering_rect(corner, corner + size):
        near = np.abs(corner.x + (times - start) / span * size.x - imgui.get_mouse_pos().x) < px(5)
        if text := [f"{widgets.clock(marks[index].seconds)}  {marks[index].label}" for index in near.nonzero()[0]]:
            widgets.tooltip("\n".join(text[-8:]))
