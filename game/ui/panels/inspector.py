"""The Inspect tab, which shows the selected robot or piece, or else the rules."""

import math
from concurrent.futures import Future
from functools import partial
from statistics import mode
from time import monotonic

import numpy as np
from imgui_bundle import imgui

from game.art import palette
from game.play import commands
from game.play.learning.learner import Learner
from game.play.learning.registry import LEARNERS
from game.play.review.behaviour import BRAINS_PER_SPECIES, LABELS, labels_of
from game.play.training.workspace import WorkspaceFrame
from game.sim.layout import Address
from game.sim.objectives import OBJECTIVES
from game.sim.pieces import Piece
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, theme, widgets
from game.ui.dialogs.background import in_background
from game.ui.field.editor import Editor
from game.ui.panels import modes, network, rules
from game.ui.panels.career import draw_family_tree, record_of
from game.ui.theme import px
from game.ui.widgets import properties

_SECONDS_BETWEEN_TRIALS = 4


class _BehaviourWatch:
    """Keeps the label of one species up to date, by trials on a thread."""

    def __init__(self) -> None:
        self._species, self._label, self._tried_at = -1, "", 0.0
        self._trial: Future[list[str]] | None = None

    def of_species(self, frame: WorkspaceFrame, slot: int) -> str:
        population, species = frame.population, frame.population.species[slot]
        if species != self._species:
            self._species, self._label, self._tried_at, self._trial = species, "", -math.inf, None
        if self._trial and self._trial.done():
            self._label, self._trial = mode(self._trial.result()), None
        is_due = not self._trial and monotonic() - self._tried_at > _SECONDS_BETWEEN_TRIALS
        if is_due and not frame.task.robot.wheels:
            slots = sorted(np.flatnonzero(population.species == species), key=lambda own: -population.fitness[own])
            genomes = [population.brains[own] for own in slots[:BRAINS_PER_SPECIES]]
            self._trial, self._tried_at = (
                in_background(partial(labels_of, genomes, frame.senses, frame.robot_class)),
                monotonic(),
            )
        return self._label


class Inspector:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._behaviour = editor, _BehaviourWatch()
        self._picked: tuple[int, int] | None = None
        """The slot that was clicked, and the brain that was in it then."""

    def draw(self, frame: WorkspaceFrame) -> None:
        selected, piece = self._editor.selected, self._editor.selected_piece
        if isinstance(selected, int):
            self._draw_robot(frame, selected)
            return
        self._picked = None
        if selected and piece:
            self._draw_piece(selected, piece, is_removable=selected != frame.task.start[0])
        else:
            widgets.muted("Click a robot to see its senses and its brain, or a piece to change it.")
            if frame.allows("brains"):
                widgets.heading("Brains")
                if (kind := modes.choose_kind(frame.brain_kind)) != frame.brain_kind:
                    self._editor.shape(commands.SetBrainKind(kind))
            if frame.allows("rules"):
                rules.draw(frame, self._editor)

    def _draw_robot(self, frame: WorkspaceFrame, slot: int) -> None:
        population = frame.population
        member, fitness, mature = population.members[slot], population.fitness, population.mature
        if not self._picked or self._picked[0] != slot:
            self._picked = slot, member.id
        noun = LEARNERS[frame.learner].subject
        name = frame.names.robot(member.id) if noun == Learner.subject else f"{noun} {member.id}"
        widgets.heading(name + (f"  {icons.CROWN}" if population.champion == slot else ""))
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, px(2))
        with theme.font(theme.SMALL):
            if member.id != self._picked[1]:
                widgets.muted(f"{frame.names.robot(self._picked[1])} was replaced. This one has its body.")
            colour = palette.SPECIES[frame.charts.lanes[slot]]
            behaviour = self._behaviour.of_species(frame, slot)
            tip = f"Its family of similar brains. {LABELS.get(behaviour, '')}"
            species = ": ".join(filter(None, (frame.names.species(int(population.species[slot])), behaviour)))
            widgets.fact("Species", species, tip, colour)
            age, lives = population.ages[slot] / TICKS_PER_SECOND, population.lives[slot, : frame.tasks_open].min()
            tip = "It can be judged once it has lived a whole lifetime."
            widgets.fact("Age", f"{age:.0f} s, life {lives + 1}", tip)
            widgets.fact("Generation", str(member.generation), "Its place in the line of descent.")
            widgets.fact("Record", record_of(frame.career, name), "How it has done in battles.")
            place = 1 + (fitness[mature] > fitness[slot]).sum()
            rank = f"number {place} of {mature.sum()}" if mature[slot] else "too young to judge"
            widgets.fact("Rank", rank, "Its place among the robots that are old enough, under the present sliders.")
            draw_family_tree(
                member.id, population.pedigree, frame.names, {own.id for own in population.members}, generations=2
            )
            self._draw_scores(frame, slot)
            modes.draw_use(frame, slot)
        imgui.pop_style_var()
        widgets.heading("Brain")
        network.draw(frame, slot)

    def _draw_scores(self, frame: WorkspaceFrame, slot: int) -> None:
        lived = frame.population.lives[slot, frame.focus] > 0
        scores = frame.population.scores[slot, frame.focus] if lived else frame.running_scores[slot]
        widgets.heading("Scores" if lived else "Scores so far")
        for (name, objective), score in zip(OBJECTIVES.items(), scores, strict=True):
            if objective.needs in frame.field.features:
                colour = palette.ACCENT if frame.task.sliders.get(name) else palette.MUTED
                tip = f"Averaged over its lives, with the latest counting most, in {objective.unit}."
                widgets.fact(objective.title, f"{score + 0:.2f}", tip, colour, name=f"Score: {objective.title}")

    def _draw_piece(self, address: Address, piece: Piece, is_removable: bool) -> None:
        widgets.heading("Red spawn" if address.group == "red_spawn" else piece.title())
        widgets.note(piece.summary())
        if changes := properties.draw(piece):
            self._editor.change_by_mouse(address, lambda: piece.changed(**changes))
        imgui.dummy((0, px(4)))
        tip = f"Take it off the field.  ({keys.DELETE.shown_as})"
        if is_removable and widgets.wide_button("Remove", tip, icons.DELETE):
            self._editor.remove(address)
