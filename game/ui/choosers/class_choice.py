"""Choosing a team's class, and which platoon of an army learns."""

from imgui_bundle import imgui

from game.art.emblems import Livery
from game.model.insignia import Insignia
from game.model.team import Team
from game.sim.classes import CLASSES
from game.ui import widgets
from game.ui.theme import px
from game.ui.widgets.insignia import draw_portrait


def choose_class(chosen: str, insignia: Insignia) -> str:
    with widgets.drop_down("Class", "The body and the weapon that its robots have.", chosen.title()) as is_open:
        for name, own in CLASSES.items() if is_open else ():
            if widgets.row(f"Class {name}", own.description, name == chosen, f"{own.cost} points", label=name.title()):
                chosen = name
    draw_portrait(chosen, Livery.of(insignia), 76)
    imgui.same_line(spacing=px(10))
    widgets.note(CLASSES[chosen].description)
    return chosen


def choose_learners(team: Team) -> Team:
    """Let the player choose an army's platoon, or a single team's class. Return the team as it then is."""
    if not team.platoon:
        return team.as_class(choose_class(team.robot_class, team.identity))
    tip = "The platoon that learns. The others fight beside it, and stay as they are."
    with widgets.drop_down("Platoon", tip, f"Platoon: {team.platoon.name}") as is_open:
        for own in team.in_listed_order() if is_open else ():
            number, label = own.platoon_number, own.platoon.name if own.platoon else ""
            detail, is_chosen = f"{own.robots_in_battle} {CLASSES[own.robot_class].plural}", own is team
            if widgets.row(f"Platoon {number}", tip, is_chosen, detail, label=label) and not is_chosen:
                return team.led_by(number)
    return team
