"""How training goes. Scores are raw: fitness is relative to the rest of the team, so it would show no progress."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from imgui_bundle import imgui, implot

from game.modes.workbench import Workbench
from game.sim.objectives import OBJECTIVES, Objective
from game.sim.state import Floats
from game.ui import icons, palette, theme, widgets
from game.ui.theme import px

_PLOT_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs
_TICK_SPACINGS = 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21_600, 86_400


class Charts:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._all_objectives = False
        self._seconds = np.zeros(0)
        self._height = 0.0

    def draw(self) -> None:
        training, samples = self._bench.training, self._bench.progress.samples
        self._seconds = np.ascontiguousarray(samples["seconds"])
        shown = [name for name in OBJECTIVES if self._all_objectives or training.level.sliders.get(name)]
        count = len(shown) + 2 + bool(training.level.goal)
        self._height = min(max((imgui.get_content_region_avail().y - px(52)) / count - px(26), px(64)), px(130))
        if goal := training.level.goal:
            share = f"{training.goal_share:.0%}"
            tip = f"The share of the last 50 lives that came within {goal.within:g} of the {goal.reach}."
            met = training.passed_at is not None
            value = f"{icons.CHECK} {share}" if met else f"{share} of {goal.share:.0%}"
            with self._chart(f"Reach the {goal.reach}", value, tip, 0, 100, palette.GOOD):
                self._line(np.full(len(samples), 100 * goal.share), palette.faded(palette.TEXT, 0.3), weight=1)
                self._line(100 * samples["goal_share"], palette.GOOD, filled=True)
        for index, (name, objective) in enumerate(OBJECTIVES.items()):
            if name in shown:
                self._draw_objective(objective, samples["mean_scores"][:, index], samples["champion_scores"][:, index])
        self._draw_species(samples["lane_sizes"])
        self._draw_network_size(samples["links"], samples["hidden_nodes"])
        tip = "Also chart the objectives whose sliders are at 0."
        self._all_objectives = widgets.checkbox("All objectives", tip, self._all_objectives)
        widgets.note(f"{training.births:,} births, seed {training.seed}")

    def _draw_objective(self, objective: Objective, means: Floats, champions: Floats) -> None:
        known = np.concatenate([means, champions, [0]])
        low, high = np.nanmin(known), np.nanmax(known)
        value = "…" if np.isnan(means[-1]) else f"{means[-1]:.2f}"
        tip = f"The team's average, and the champion's as the thin line, in {objective.unit}."
        with self._chart(
            objective.title, value, tip, _round_outward(low), _round_outward(high) if high or low else 1, palette.ACCENT
        ):
            self._line(champions, palette.faded(palette.TEXT, 0.4), weight=1)
            self._line(means, palette.ACCENT)

    def _draw_species(self, lane_sizes: Floats) -> None:
        population = self._bench.training.population
        tip = "How many robots each family of similar brains has. Species shelter new ideas until they pay off."
        with self._chart("Species", str(len(set(population.species.tolist()))), tip, 0, len(population.members)):
            below = np.zeros(len(lane_sizes))
            for sizes, colour in zip(lane_sizes.T, palette.SPECIES, strict=True):
                if sizes.any():
                    implot.plot_shaded(
                        "", self._seconds, below, below + sizes, implot.Spec(fill_color=colour, fill_alpha=0.8)
                    )
                    below = below + sizes

    def _draw_network_size(self, links: Floats, hidden_nodes: Floats) -> None:
        value = f"{links[-1]:.0f} links, {hidden_nodes[-1]:.1f} hidden"
        tip = "The average number of links in a brain, and of hidden neurons. Both grow as evolution adds structure."
        with self._chart(
            "Brain size", value, tip, 10 * (links.min() // 10), 10 * (links.max() // 10 + 1), palette.BLUE
        ):
            self._line(links, palette.BLUE)

    @contextmanager
    def _chart(
        self, title: str, value: str, tip: str, low: float, high: float, colour: palette.Colour = palette.TEXT
    ) -> Iterator[None]:
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(2))
        imgui.dummy((0, px(4)))
        widgets.fact(title, value, tip, colour, name=f"Chart: {title}")
        start, end = self._seconds[0], max(self._seconds[-1], self._seconds[0] + 30)
        span = end - start
        spacing = next((step for step in _TICK_SPACINGS if span / step <= 4), span / 3)
        times = np.arange((start // spacing + 1) * spacing, end - 0.07 * span, spacing).tolist()
        with theme.font(12.5):
            implot.begin_plot(title, (-1, self._height), _PLOT_FLAGS)
            implot.setup_axes_limits(start, end, low, high + 0.02 * (high - low), implot.Cond_.always)
            implot.setup_axis_ticks(implot.ImAxis_.x1, times, [widgets.clock(time) for time in times])
            implot.setup_axis_ticks(
                implot.ImAxis_.y1, [low, high], [f"{limit:g}".rjust(4, "\u2007") for limit in (low, high)]
            )
            yield
            self._draw_marks(start, span)
            implot.end_plot()
        imgui.pop_style_var()

    def _line(self, values: Floats, colour: palette.Colour, weight: float = 2, filled: bool = False) -> None:
        spec = implot.Spec(colour, weight * imgui.get_style().font_scale_main, colour, 0.15)
        spec.flags = implot.LineFlags_.shaded if filled else 0
        implot.plot_line("", self._seconds, np.ascontiguousarray(values), spec)

    def _draw_marks(self, start: float, span: float) -> None:
        marks = self._bench.progress.marks
        if not marks:
            return
        times = np.array([mark.seconds for mark in marks])
        implot.plot_inf_lines("", times, implot.Spec(palette.faded(palette.WHITE, 0.45)))
        corner, size = implot.get_plot_pos(), implot.get_plot_size()
        if imgui.is_window_hovered() and imgui.is_mouse_hovering_rect(corner, corner + size):
            near = np.abs(corner.x + (times - start) / span * size.x - imgui.get_mouse_pos().x) < px(5)
            if words := [f"{widgets.clock(marks[index].seconds)}  {marks[index].label}" for index in near.nonzero()[0]]:
                widgets.tooltip("\n".join(words[-8:]))


def _round_outward(value: float) -> float:
    """Away from 0, to one significant figure."""
    step = 10 ** np.floor(np.log10(max(abs(value), 0.01)))
    return float(np.sign(value) * np.ceil(abs(value) / step) * step)
