"""The field guide. Its pictures are of a copy of the player's own team, training live."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.files.library import LEVELS
from game.files.preferences import Colouring
from game.model.level import Level
from game.model.team import Team
from game.play.campaign.progress import CampaignProgress
from game.play.training.workspace import Workspace
from game.ui import widgets
from game.ui.field import overlays
from game.ui.field.editor import Editor
from game.ui.field.panes import Panes
from game.ui.pace import Pace
from game.ui.panels import network
from game.ui.panels.front import Front
from game.ui.runner import SessionRunner
from game.ui.screens.screen import Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect


class _Page(NamedTuple):
    colouring: Colouring
    text: str


_PAGES = {
    "Networks": _Page(
        "team",
        "A brain is a small network. Numbers from the robot's senses come in on the left. Each link multiplies a "
        "number by its weight, and each control on the right adds up what reaches it.\n\n"
        "That is all: the weights are the behaviour. A child has its parents' weights, with a few changed at random. "
        "Now and then it gains a link or a neuron, or loses one that does little.\n\n"
        "The picture is the brain of the ringed robot, at work.",
    ),
    "Fitness": _Page(
        "fitness",
        "After each life, a robot gets a score for every slider. Its fitness says how far above or below the rest of "
        "the team those scores are, each counted as much as its slider.\n\n"
        "Every second a few unfit brains are removed, and children of fit ones take their places. Newborns are left "
        "alone until they have had a whole life, and a score counts for more once it has been repeated.\n\n"
        "Each bar is one of your robots. The lowest are next to go.",
    ),
    "Species": _Page(
        "species",
        "Brains that are alike form a species, and mostly breed within it.\n\n"
        "A new idea is seldom good at first. So a species shares its fitness among its members: of two weak brains, "
        "the one in the larger species tends to go first. That gives an odd brain a little time to improve.\n\n"
        "Each row is a species of your team, with a dot for each member.",
    ),
    "Trade-offs": _Page(
        "team",
        "Sliders add up to one number, so you must say beforehand what a hit is worth in wounds. "
        "Training for trade-offs, "
        "which is called Pareto training, does not ask.\n\n"
        "A robot is on the front if no other is better in every way. All of those are kept, from the boldest to the "
        "most careful, and you choose afterward.\n\n"
        "Here your team faces a turret. Each point is a robot.",
    ),
}
_LONGEST_HEAD_START = 800


def _with_head_start(level: Level, team: Team) -> Workspace:
    """Return a training that has run for long enough to have something to show."""
    workspace = Workspace(level, replace(team.resized(50), scored_on=None), seed=0)
    workspace.advance(min(round(workspace.training.scheduler.usual_round_ticks) + 30, _LONGEST_HEAD_START))
    return workspace


class GuideScreen(Screen):
    route = "guide"
    page: str

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        progress, task = CampaignProgress(), arguments["task"]
        team = arguments["team"] or progress.squad_for(progress.missions[-1], seed=0)
        level = Level.of(task) if task and task.sliders else LEVELS.stock("seek-flag")
        return {"team": team, "level": level, "workspace": _with_head_start(level, team)}

    def __init__(self, services: Services, team: Team, level: Level, workspace: Workspace) -> None:
        super().__init__(services)
        self._team, self._level, self._pace = team, level, Pace()
        self._show(next(iter(_PAGES)), workspace)

    def advance(self, elapsed: float) -> None:
        self.is_moving, seconds = not self._pace.paused, self._runner.advance(elapsed)
        self._panes.update(self._runner.frame, seconds)

    def draw(self) -> None:
        left, field, right = columns(310, 320)
        self.draw_top_bar("Field guide", self._pace)
        with widgets.panel("Pages", left):
            for name in _PAGES:
                if widgets.row(name, "Read this page.", name == self.page) and name != self.page:
                    self.background.later(partial(self._turn_to, name))
            widgets.heading(self.page)
            widgets.text(_PAGES[self.page].text)
            widgets.note("This is a copy. Nothing here changes your team.")
        frame = self._runner.frame
        slot = self._editor.selected_slot if self._editor.selected_slot is not None else frame.population.champion or 0
        with widgets.panel("Picture", right):
            widgets.heading(widgets.shortened(frame.name, px(230)))
            self._draw_picture(slot)
        self._draw_field(field, slot)

    def _turn_to(self, page: str) -> None:
        if "Trade-offs" in (page, self.page):
            level = LEVELS.stock("bold-or-careful") if page == "Trade-offs" else self._level
            self.background.read(
                "Turning the page", partial(_with_head_start, level, self._team), partial(self._show, page)
            )
        else:
            self.page = page

    def _show(self, page: str, workspace: Workspace) -> None:
        services, self.page = self.services, page
        self._runner = SessionRunner(workspace, self.background, services.notices, self._pace)
        self._panes = Panes(services.window, self._runner.frame, services.preferences)
        self._editor = Editor(self._runner, self._panes, services.preferences, services.notices)
        self._front = Front(self._editor, recruit=None)

    def _draw_picture(self, slot: int) -> None:
        if self.page == "Networks":
            network.draw(self._runner.frame, slot)
        elif self.page == "Fitness":
            self._draw_fitness()
        elif self.page == "Species":
            self._draw_species()
        else:
            self._front.draw(self._runner.frame)

    def _draw_fitness(self) -> None:
        fitness, mature = self._runner.frame.population.fitness, self._runner.frame.population.mature
        ranked, width = np.sort(fitness[mature])[::-1], imgui.get_content_region_avail().x
        widgets.fact("Old enough to judge", f"{len(ranked)} of {len(mature)}", "The rest are grey on the field.")
        imgui.dummy((width, px(500)))
        rect, reach = widgets.last_rect(), max(np.abs(ranked).max(initial=0), 1e-9)
        height, middle = min(rect.height / max(len(ranked), 1), px(18)), rect.x + width / 2
        colours = palette.ramp(palette.LOW_TO_HIGH, np.linspace(1, 0, len(ranked)))
        for row, (own, colour) in enumerate(zip((ranked / reach * width / 2).tolist(), colours, strict=True)):
            bar = Rect(middle + min(own, 0), rect.y + row * height, max(abs(own), px(2)), height - px(2))
            widgets.fill(bar, tuple(colour))
        y = rect.y + len(ranked) * height + px(4)
        widgets.write(middle, y, "below   |   above the average", palette.MUTED, align=0.37)

    def _draw_species(self) -> None:
        population, lanes = self._runner.frame.population, self._runner.frame.charts.lanes
        for species in sorted(set(population.species.tolist())):
            slots = np.flatnonzero(population.species == species)
            colour, links = palette.SPECIES[lanes[slots[0]]], population.members[slots[0]].genome.link_count
            widgets.fact(
                self._runner.frame.names.species(species), f"about {links} links", "The size of its brains.", colour
            )
            imgui.dummy((1, px(16) * (1 + (len(slots) - 1) // 17) + px(6)))
            corner = widgets.last_rect()
            for member in range(len(slots)):
                centre = corner.x + px(7 + 16 * (member % 17)), corner.y + px(7 + 16 * (member // 17))
                imgui.get_window_draw_list().add_circle_filled(centre, px(6), widgets.packed(colour))

    def _draw_field(self, rect: Rect, slot: int) -> None:
        self._panes.show_bout(slot)
        view, frame = self._panes.main, self._runner.frame
        pointer, robot = view.interact(rect), frame.field.lead_robot(slot)
        if pointer.pressed and (clicked := view.robot_at(*pointer.at)) is not None:
            self._editor.selected = clicked // frame.task.robots_per_brain
        tints = overlays.tints(frame, _PAGES[self.page].colouring, frame.field)
        with view.drawing(rect, self._pace.blend, frame.task.goal, tints):
            if self.page == "Networks":
                overlays.draw_senses(view.painter, view.field, view.poses, robot, frame.senses)
            if self.page == "Networks" or self._editor.selected_slot is not None:
                overlays.draw_selection(view, robot)
