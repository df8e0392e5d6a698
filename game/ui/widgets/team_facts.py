"""Describing a saved team."""

from collections.abc import Mapping

from imgui_bundle import imgui

from game.art import palette
from game.model.level import MAX_TASKS, in_task
from game.model.team import BRAIN_KINDS, Team
from game.sim.classes import CLASSES
from game.sim.objectives import OBJECTIVES
from game.sim.senses import SENSES
from game.text import duration
from game.ui import widgets
from game.ui.theme import px

_WHAT_IS_SENSED = {
    "enemies": "enemies",
    "flags": "flags",
    "friends": "friends",
    "own_health": "health",
    **dict.fromkeys(("wall_rays", "classic_wall_rays", "long_rays"), "walls"),
}
"""By what a sense needs on the field, or else by its name."""


def draw_team_facts(team: Team) -> None:
    species = len({brain.species for brain in team.brains})
    if team.allies:
        widgets.note(f"The army has {composition_of(team)}.")
    else:
        widgets.fact("Class", team.robot_class.title(), CLASSES[team.robot_class].description)
    tip = "How many robots it has, and of how many kinds."
    widgets.fact("Brains", f"{len(team.brains)}, in {species} species", tip)
    tip = "In game time, since it was made, mixed or imported."
    widgets.fact("Trained for", duration(team.seconds_trained), tip)
    generation = max(brain.member.generation for brain in team.brains)
    if generation:
        widgets.fact("Generations", str(generation), "The longest line of descent in the team.")
    if team.brain_kind != "single":
        widgets.fact("Kind", BRAIN_KINDS[team.brain_kind].title, BRAIN_KINDS[team.brain_kind].description)
    senses = ", ".join(SENSES[name].title for name in team.senses)
    sensed = dict.fromkeys(_WHAT_IS_SENSED.get(SENSES[name].needs or name, "more") for name in team.senses)
    widgets.fact("Senses", ", ".join(sorted(sensed, key=lambda what: what == "more")) or "nothing", senses or "None.")


def draw_history(team: Team) -> None:
    if not team.history:
        widgets.muted("Never trained.")
    for entry in reversed(team.history):
        widgets.text(duration(entry.seconds), palette.ACCENT, wrap=-1)
        imgui.same_line(px(84))
        widgets.text(widgets.shortened(entry.level, px(230)), wrap=-1)
        imgui.same_line(px(330))
        widgets.muted(_format_sliders(entry.sliders))


def _format_sliders(sliders: Mapping[str, float]) -> str:
    titles = {
        in_task(name, task): objective.title + f" in task {task + 1}" * bool(task)
        for name, objective in OBJECTIVES.items()
        for task in range(MAX_TASKS)
    }
    return ", ".join(f"{titles.get(name, name)} {value:+g}" for name, value in sliders.items()) or "No sliders"


def summary_of(team: Team) -> str:
    if not team.history:
        return team.notes or "Never trained"
    return f"{duration(team.seconds_trained)} trained, last on {team.history[-1].level.partition(':')[0]}"


def composition_of(team: Team) -> str:
    """Return how many robots of each class a team sends into a battle."""
    counts = team.robots_by_class.items()
    return ", ".join(f"{count} {name if count == 1 else CLASSES[name].plural}" for name, count in counts)
