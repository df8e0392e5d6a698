"""Showing what an exam asks for, how near the squad is, and medals."""

from collections.abc import Sequence

from imgui_bundle import imgui

from game.art import palette
from game.model.mission import Mission
from game.play.campaign.exam_run import ExamScore, blank_scores
from game.ui import icons, theme, widgets
from game.ui.theme import px


def draw_scores(scores: Sequence[ExamScore], tip: str) -> None:
    for score in scores:
        colour = palette.MUTED if score.is_stale else palette.GOOD if score.passes else palette.ACCENT
        imgui.begin_group()
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(3))
        widgets.fact(score.title, f"{icons.CHECK} " * score.passes + score.formatted(score.value), tip, colour)
        widgets.meter(score.nearness, colour, height=8)
        widgets.note(f"To pass: {score.requirement}" + ". This is from your last exam." * score.is_stale)
        imgui.pop_style_var()
        imgui.end_group()
        widgets.on_screen[score.title] = widgets.last_rect()


def draw_medal_terms(mission: Mission, seconds: float | None = None) -> None:
    """Draw what each medal needs. With `seconds`, the medals that are out of reach are dimmed."""
    medals = mission.terms.medals
    with theme.font(theme.SMALL):
        for medal, bound in (("gold", medals.gold), ("silver", medals.silver), ("bronze", None)):
            by_time = medals.by == "time"
            if bound is None:
                text = "pass"
            else:
                text = f"pass within {widgets.clock(bound)} of training" if by_time else _result_for(mission, bound)
            lost = by_time and bound is not None and seconds is not None and seconds > bound
            widgets.text(icons.MEDAL, palette.EDGE if lost else palette.MEDALS[medal], wrap=-1)
            imgui.same_line()
            widgets.text(f"{medal.title()}: {text}", palette.EDGE if lost else palette.MUTED)


def _result_for(mission: Mission, bound: float) -> str:
    score = blank_scores(mission)[0]._replace(bound=bound)
    return f"{score.title}, {score.requirement}"
