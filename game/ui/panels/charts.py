"""The charts of a training. They show raw scores, because fitness is relative and would show no progress."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.play.learning.registry import LEARNERS
from game.play.training.workspace import WorkspaceFrame
from game.sim.objectives import OBJECTIVES, Objective
from game.sim.state import Floats
from game.sim.task import Goal
from game.ui import icons, widgets
from game.ui.field.rule_views import rule_view
from game.ui.panels import plot
from game.ui.panels.career import draw_rating
from game.ui.panels.plot import Band, Line
from game.ui.theme import px

_DRAWN = "hypervolume", "modes", "links", "hidden_nodes"
"""The series that have a chart of their own. Any other that a learner declares gets a plain one."""
_FAINT = palette.faded(palette.TEXT, 0.35)


class _Chart(NamedTuple):
    title: str
    value: str
    colour: palette.Colour
    tip: str
    series: Sequence[Line | Band]
    limits: tuple[float, float]


class Charts:
    _all_objectives = False

    def draw(self, frame: WorkspaceFrame) -> None:
        samples, task = frame.charts.samples, frame.task
        means, champions = samples["mean_scores"][:, frame.focus], samples["champion_scores"][:, frame.focus]
        charts = [_goal_chart(frame, task.goal, samples["goal_shares"][:, frame.focus])] if task.goal else []
        charts += [
            _objective_chart(objective, means[:, index], champions[:, index])
            for index, (name, objective) in enumerate(OBJECTIVES.items())
            if task.sliders.get(name) or (self._all_objectives and objective.needs in frame.field.features)
        ]
        charts += [_species_chart(frame, samples["lane_sizes"]), _size_chart(samples["links"], samples["hidden_nodes"])]
        declared = LEARNERS[frame.learner].series_names
        charts += [_series_chart(name, samples[name]) for name in declared if name not in _DRAWN]
        charts += [_modes_chart(samples["modes"])] if frame.has_modes else []
        for name in frame.field.rules:
            rule_view(name).draw_progress(frame)
        count = len(charts) + bool(frame.career.ratings)
        height = min(max((imgui.get_content_region_avail().y - px(52)) / count - px(26), px(64)), px(130))
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(2))
        if frame.career.ratings:
            draw_rating(frame.career, height, frame.charts.seconds, frame.charts.marks)
        for chart in charts:
            imgui.dummy((0, px(4)))
            widgets.fact(chart.title, chart.value, chart.tip, chart.colour, name=f"Chart: {chart.title}")
            plot.draw(chart.title, samples["seconds"], chart.series, chart.limits, height, frame.charts.marks)
        imgui.pop_style_var()
        tip = "Also chart the objectives whose sliders are at 0."
        self._all_objectives = widgets.checkbox("All objectives", tip, self._all_objectives)
        widgets.note(f"Births: {frame.charts.births:,}    Seed: {frame.seed}")


def _goal_chart(frame: WorkspaceFrame, goal: Goal, shares: Floats) -> _Chart:
    share, met = f"{frame.goal_shares[frame.focus]:.0%}", frame.passed_at is not None
    value = f"{icons.CHECK} {share}" if met else f"{share}, goal {goal.share:.0%}"
    tip = f"The share of the last 50 lives that {goal.achievement}."
    if frame.population.is_stuck and frame.goal_shares[frame.focus] < goal.share:
        value = f"stuck at {value}"
        tip += " It has long made no progress, so many newborns now get large mutations or random brains."
    lines = [Line(np.full(len(shares), 100 * goal.share), _FAINT, 1), Line(100 * shares, palette.GOOD)]
    return _Chart(goal.title, value, palette.GOOD if met else palette.TEXT, tip, lines, (0, 100))


def _objective_chart(objective: Objective, means: Floats, champions: Floats) -> _Chart:
    value = "…" if np.isnan(means[-1]) else f"{means[-1]:.2f}"
    tip = f"The team's average, and the champion's as the thin line, in {objective.unit}."
    lines = [Line(champions, _FAINT, 1), Line(means, palette.ACCENT)]
    return _Chart(objective.title, value, palette.ACCENT, tip, lines, plot.limits_for(means, champions))


def _species_chart(frame: WorkspaceFrame, lane_sizes: Floats) -> _Chart:
    tops = lane_sizes.cumsum(axis=1).T.copy()
    lanes, species = zip(tops, lane_sizes.T, palette.SPECIES, strict=True), frame.population.species.tolist()
    bands = [Band(top - size, top, colour) for top, size, colour in lanes if size.any()]
    tip = "How many robots each family of similar brains has. Species shelter new ideas until they pay off."
    return _Chart("Species", str(len(set(species))), palette.TEXT, tip, bands, (0, len(species)))


def _series_chart(name: str, values: Floats) -> _Chart:
    limits = plot.limits_for(values)
    title = name.replace("_", " ").capitalize()
    return _Chart(title, f"{values[-1]:.3g}", palette.BLUE, "From the learner.", [Line(values, palette.BLUE)], limits)


def _modes_chart(modes: Floats) -> _Chart:
    tip = "The average number of modes in a brain."
    limits = 0, max(np.ceil(modes.max()), 4)
    return _Chart("Behaviours in a brain", f"{modes[-1]:.1f}", palette.BLUE, tip, [Line(modes, palette.BLUE)], limits)


def _size_chart(links: Floats, hidden_nodes: Floats) -> _Chart:
    neurons = round(hidden_nodes[-1])
    value = f"{links[-1]:.0f} links" + f", {neurons} extra neuron{'s' * (neurons > 1)}" * bool(neurons)
    tip = (
        "The average number of links in a brain, and of hidden neurons between its senses and its controls. "
        "Both grow as evolution adds structure."
    )
    limits = 10 * (links.min() // 10), 10 * (links.max() // 10 + 1)
    return _Chart("Brain size", value, palette.BLUE, tip, [Line(links, palette.BLUE)], limits)
