"""The army builder: look at the species and brains of any teams, and mix them into one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery, liveries_of
from game.files.library import LEVELS, TEAMS, add_team, squad_teams
from game.model.level import Level
from game.model.team import MAX_PLATOONS, Brain, SquadTeams, Team
from game.play.matches.army import Draft, mix, needs_platoons, platoon_as_team, species_of, within_budget
from game.play.matches.battle import ROBOTS_PER_SIDE
from game.play.review.behaviour import LABELS, species_labels
from game.play.training.exam import Exam
from game.sim.classes import BUDGET, CLASSES
from game.ui import icons, widgets
from game.ui.choosers.pickers import Option, Picker, level_options, team_options
from game.ui.field.deployment import DeploymentView
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.runner import SessionRunner
from game.ui.screens.screen import MenuEntry, Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.insignia import draw_portrait

_PREVIEW_ROBOTS, _MAX_DRAFTS = 12, MAX_PLATOONS
_VIEWS = {"Preview": "Watch the brains that you clicked.", "Deployment": "Drag each platoon to where it starts."}


class ArmyScreen(Screen):
    route, is_kept = "army", True
    menu_entry = MenuEntry(
        5, "Army", icons.ARMY, "Mix your teams", "Build a team from the brains of several.", "Your squads"
    )

    def __init__(self, services: Services, level: Level | None = None) -> None:
        super().__init__(services)
        self.drafts: list[Draft] = []
        self._saved_drafts: list[Draft] = []
        self._open_species: int | None = None
        self.labels: dict[int, str] = {}
        """How each species of the team on the left behaves."""
        self._shown, self.deployment = "Preview", DeploymentView(services.window)
        self._pace, self._level = Pace(), level or LEVELS.stock("target-practice")
        self._squads: SquadTeams = squad_teams(self._level)
        self._teams = Picker(services.dialogs, TEAMS, self.sources(), self._take_team)
        self._levels = Picker(services.dialogs, LEVELS, [], self._take_level)
        self._teams.chosen = first = self.first_source()
        self._take_team(first.load())

    def sources(self) -> list[Option[Team]]:
        return team_options(self.services.saves.work, "any")

    def first_source(self) -> Option[Team]:
        return next(option for option in self.sources() if option.name == "Regulars (stock)")

    def enter(self) -> None:
        self._teams.relist(self.sources())

    def shut_down(self) -> None:
        """Save an unsaved mix to the library, where the player can easily delete it."""
        if self.drafts and self.drafts != self._saved_drafts:
            add_team(mix("Unsaved army", within_budget(self.drafts)))
            self._saved_drafts = list(map(replace, self.drafts))

    def visit(self, **arguments: Any) -> None:
        """Preview any `recruits` from another screen, and add them to the army if there is room."""
        if not (draft := arguments.get("recruits")):
            return
        self._teams.chosen = Option(draft.team.name, "in training", lambda: draft.team)
        self._show(draft)
        self._label_species(draft.team)
        self.drafts += [replace(draft)] * (len(self.drafts) < _MAX_DRAFTS)

    def open_team(self, path: Path) -> None:
        self._teams.choose_file(path)

    def open_level(self, path: Path) -> None:
        self._levels.choose_file(path)

    def advance(self, elapsed: float) -> None:
        self.is_moving, seconds = not self._pace.paused, self.preview.advance(elapsed)
        self._view.update(self.preview.frame, seconds)

    def draw(self) -> None:
        left, middle, right = columns(330, 310)
        self.draw_top_bar("Army builder", self._pace)
        with widgets.panel("Recruits", left, scrolls=False):
            self._draw_recruits()
        with widgets.panel("Army", right, scrolls=False):
            self._draw_army()
        field = middle._replace(y=middle.y + px(44), height=max(middle.height - px(44), 1))
        with widgets.panel("View", Rect(middle.x, middle.y, middle.width, px(44)), scrolls=False):
            self._shown = widgets.segments(_VIEWS, self._shown)
        if self._shown == "Deployment":
            self.deployment.draw(field, self.drafts)
            caption = "Drag each number to where its platoon starts. The enemy is to the right."
        else:
            self._view.interact(field)
            self._view.show(field, self._pace.blend)
            caption = f"Preview: {self._candidate.team.name}, {self._candidate.label}"
        with widgets.card("Caption", field.centre_x, field.y + px(12), (0.5, 0), clickable=False, within=field):
            widgets.text(caption, wrap=field.width - px(60))

    def _draw_recruits(self) -> None:
        team, names = self._candidate.team, self._candidate.team.names()
        widgets.heading("Recruit from")
        self._teams.draw("Source team", "The team whose brains are listed below.")
        tip = "Take all its platoons, with their sizes and places, in place of the army on the right."
        if self._source.platoon and widgets.wide_button("Edit this army", tip, icons.ARMY):
            self.drafts, self._shown = Draft.of_army(self._source), "Deployment"
        with widgets.scrolling("Brains", -px(122), inset=True):
            self._draw_candidate("Whole team", "all brains", team.best_first(), icons.SQUAD)
            for species, brains in species_of(team).items():
                if self._draw_candidate(
                    f"Species {species}", names.species(species), brains, icons.FOLDER, self.labels.get(species, "")
                ):
                    self._open_species = None if self._open_species == species else species
                imgui.indent(px(18))
                for brain in brains if species == self._open_species else ():
                    self._draw_candidate(f"Brain {brain.member.id}", names.robot(brain.member.id), [brain], icons.ROBOT)
                imgui.unindent(px(18))
        tip = f"Draft the brains on preview. An army holds up to {_MAX_DRAFTS} drafts."
        if widgets.main_button("Add to army", tip, icons.ADD, enabled=len(self.drafts) < _MAX_DRAFTS, height=38):
            self._add(self._candidate)
        widgets.heading("Preview on")
        tip = "The level that they show themselves on."
        self._levels.draw_menu("Preview level", tip, self._level.name, level_options)

    def _add(self, candidate: Draft) -> None:
        self.drafts = within_budget([*self.drafts, replace(candidate)])

    def _draw_candidate(self, name: str, label: str, brains: Sequence[Brain], icon: str, behaviour: str = "") -> bool:
        count = f"{len(brains)} brain{'s' * (len(brains) > 1)}"
        detail = behaviour or (f"{brains[0].member.genome.link_count} links" if icon == icons.ROBOT else count)
        tip = f"{count}. {LABELS[behaviour]} " if behaviour else ""
        shown = "Whole team" if icon == icons.SQUAD else f"{label} ({len(brains)})" if icon == icons.FOLDER else label
        clicked = widgets.row(
            name,
            f"{tip}Click to watch. The fittest are listed first.",
            label == self._candidate.label,
            detail,
            icon,
            shown,
        )
        if clicked:
            self.background.later(partial(self._show, Draft.of(self._candidate.team, label, brains)))
        return clicked

    def _draw_army(self) -> None:
        widgets.heading("Your army")
        with widgets.scrolling("Drafts", -px(150)):
            if not self.drafts:
                widgets.muted("Click a species or a brain to see how it behaves, and add those that you like.")
            for number, draft in enumerate(list(self.drafts), 1):
                with widgets.numbered(number):
                    self._draw_draft(number, draft)
        total = sum(draft.count for draft in self.drafts)
        widgets.fact("Robots", str(total), "The size of the team.", palette.ACCENT)
        cost = sum(draft.cost for draft in self.drafts)
        is_over = needs_platoons(self.drafts) and cost > BUDGET
        if needs_platoons(self.drafts):
            colour = palette.RED if is_over else palette.ACCENT
            widgets.fact(
                "Points", f"{cost} of {BUDGET}", "What its robots cost. It may not be over the budget.", colour
            )
            widgets.meter(min(cost / BUDGET, 1), colour)
        else:
            widgets.note(f"A battle fields {BUDGET} points of robots, in these proportions.")
        self.draw_uses(enabled=total > 0 and not is_over)

    def draw_uses(self, enabled: bool) -> None:
        if widgets.main_button("Save army", "Save the mix as a team.", icons.SAVE, enabled=enabled, height=38):
            self.services.save_dialogs.save_as(
                "Save army", TEAMS, "My army", partial(mix, drafts=self.drafts), self._saved
            )
        option, width = Option("My army", "mix", partial(mix, "My army", self.drafts)), widgets.share_of_row(2)
        if widgets.button("Battle", "Try the mix in a battle.", icons.BATTLE, enabled=enabled, width=width):
            self.services.go("battle", back="Army", blue=option)
        imgui.same_line()
        if widgets.button("Train", "Train on with the mix.", icons.TRAIN, enabled=enabled, width=width):
            self.services.go("setup", back="Army", team=option)

    def _draw_draft(self, number: int, draft: Draft) -> None:
        room = widgets.share_of_row(1) - px(36)
        draw_portrait(
            draft.team.robot_class, Livery.of(self.drafts[0].team.identity if self.drafts else draft.team.identity), 29
        )
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        widgets.text(widgets.shortened(f"{number}. {draft.team.name}, {draft.label}", room - px(42)), wrap=-1)
        imgui.same_line(room)
        if widgets.icon_button(f"Dismiss {number}", "Take these out of the army.", icons.CLOSE):
            del self.drafts[number - 1]
        tip = "How many robots get these brains."
        own = CLASSES[draft.team.robot_class]
        most, label = min(BUDGET // own.cost, ROBOTS_PER_SIDE), f"{own.plural.title()}, {own.cost} points each"
        draft.count = int(widgets.slider(f"Count {number}", tip, draft.count, 1, most, 1, label=label))
        imgui.dummy((0, px(4)))

    def _saved(self, name: str) -> None:
        self.services.notices.tell(f"Saved as team “{name}”.")
        self._saved_drafts = list(map(replace, self.drafts))
        self.enter()

    def _take_team(self, team: Team) -> None:
        self._open_species, self._source = None, team
        team = platoon_as_team(team, team)
        self._show(Draft.of(team, "all brains", team.best_first()))
        self._label_species(team)

    def _label_species(self, team: Team) -> None:
        def show(labels: dict[int, str]) -> None:
            self.labels = labels

        self.labels = {}
        self.background.read("Watching the species", partial(species_labels, team), show)

    def _take_level(self, level: Level) -> None:
        def show(level: Level, squads: SquadTeams) -> None:
            self._level, self._squads = level, squads
            self._show(self._candidate)

        self.services.save_dialogs.with_playable(level, show)

    def _show(self, candidate: Draft) -> None:
        lineup = replace(candidate.team, brains=tuple(candidate.brains)).lineup(_PREVIEW_ROBOTS)
        self._shown = "Preview"
        self._candidate, trial = candidate, Exam(Level.of(self._level.first_task), lineup, 0, self._squads)
        self.preview = SessionRunner(trial, self.background, self.services.notices, self._pace)
        self._view = FieldView(
            self.services.window, self.preview.frame, liveries_of(candidate.team.identity), is_directed=True
        )
