"""Training that goes on in several places at once: one of them large, and small live views of other tasks or bouts."""

from collections.abc import Iterator

import numpy as np
from imgui_bundle import imgui
from numpy.typing import NDArray

from game.files.preferences import Preferences
from game.play.training.workspace import Workspace
from game.ui import icons, palette, theme, widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_SMALL_SIDE, _GRID_SIDE, _SMALL_SPAN = 112, 4, 260


class Panes:
    def __init__(self, window: GameWindow, workspace: Workspace, preferences: Preferences) -> None:
        self.as_grid = False
        """Whether bouts fill the whole space, with no large view."""
        self.slots: list[int] = []
        """Whose bouts the small views show."""
        self._window, self._workspace, self._preferences = window, workspace, preferences
        self._views: dict[tuple[int | None, Drill], FieldView] = {}

    @property
    def main(self) -> FieldView:
        return self._view_of(None, self._workspace.training.drill)

    @property
    def has_bouts(self) -> bool:
        return any(task.bouts for task in self._workspace.level.tasks)

    def show_bout(self, slot: int | None) -> None:
        """A brain's, in the large view. With None, the one on show while anything happens in it, and then the best."""
        training, view = self._workspace.training, self.main
        if not training.task.bouts:
            return
        if slot is None and (lively := self._lively(training.drill)).any() and not lively[view.bout]:
            slot = int(np.where(lively, training.judge()[0], -np.inf).argmax())
        view.bout = view.bout if slot is None else slot

    def _lively(self, drill: Drill) -> NDArray[np.bool_]:
        """For each slot, whether it has a robot in the task that is near enough to an enemy to be seen with it."""
        scene, robots = drill.world.scene, drill.world.roster.teams[0].size
        in_sight = (scene.sights["enemy_distance"][:robots] < _SMALL_SPAN * 0.7) | (not drill.level.enemies)
        return (in_sight & scene.bodies["alive"][:robots]).reshape(-1, drill.level.robots_per_brain).any(axis=1)

    def _fill_small_views(self, count: int) -> None:
        """Each keeps its brain while there is anything to see."""
        lively = np.any([self._lively(drill) for drill in self._workspace.training.scheduler.drills], axis=0)
        self.slots = self.slots if len(self.slots) == count else list(range(count))
        waiting = [slot for slot in lively.nonzero()[0].tolist() if slot not in self.slots]
        self.slots = [waiting.pop(0) if waiting and not lively[slot] else slot for slot in self.slots]

    def update_effects(self, elapsed: float) -> None:
        for (pane, _), view in self._views.items():
            if pane is not None:
                view.effects.update(elapsed, None)

    def split(self, rect: Rect) -> tuple[Rect | None, list[Rect]]:
        """The large view's part, and the small ones'."""
        if self.has_bouts and self.as_grid:
            return None, list(_cells(rect, _GRID_SIDE, _GRID_SIDE))[: len(self._workspace.training.scheduler.task_of)]
        count = int(rect.width // px(_SMALL_SIDE)) if self.has_bouts else len(self._workspace.level.tasks)
        count = min(count, len(self._workspace.training.scheduler.task_of))
        if not count:
            return rect, []
        height = min(px(_SMALL_SIDE), rect.width / count, rect.height / 3)
        width = rect.width if self.has_bouts else min(rect.width, count * px(1.4 * _SMALL_SIDE))
        strip = Rect(rect.x + (rect.width - width) / 2, rect.bottom - height, width, height)
        return rect._replace(height=rect.height - height), list(_cells(strip, count, 1))

    def draw_small(self, cells: list[Rect], blend: float) -> int | None:
        """Returns the one that was clicked: a slot if the level has bouts, and otherwise a task."""
        training, clicked = self._workspace.training, None
        if self.has_bouts:
            self._fill_small_views(len(cells))
        for pane, cell in enumerate(cells):
            index = self.slots[pane] if self.has_bouts else pane
            drill = training.scheduler.drill_of(index) if self.has_bouts else training.scheduler.drills[index]
            view = self._view_of(pane, drill)
            view.bout, view.bout_span = index if drill.level.bouts else 0, _SMALL_SPAN
            tints = overlays.tints(self._workspace, self._preferences.colouring, drill)
            with view.drawing(cell, blend, drill.level.goal, tints, trails=False):
                pass
            brain = f"Brain {training.population.members[index].id}"
            label = drill.level.name if training.level.tasks else brain
            label += f", {brain.lower()}" * (self.as_grid and self.has_bouts and bool(training.level.tasks))
            if not self.has_bouts and index >= training.scheduler.tasks_open:
                label = f"{icons.LOCK} {label}"
            tip = f"{brain}. Click to follow it." if self.has_bouts else "Click to watch and edit this task."
            if _caption(f"Pane {pane + 1}", cell, label, tip, lit=not self.has_bouts and drill is training.drill):
                clicked = index
        return clicked

    def _view_of(self, pane: int | None, drill: Drill) -> FieldView:
        if (pane, drill) not in self._views:
            drills = self._workspace.training.scheduler.drills
            self._views = {key: view for key, view in self._views.items() if key[1] in drills}
            self._views[pane, drill] = FieldView(self._window, drill.world)
        return self._views[pane, drill]


def _cells(rect: Rect, columns: int, rows: int) -> Iterator[Rect]:
    width, height, gap = rect.width / columns, rect.height / rows, px(2)
    for row in range(rows):
        for column in range(columns):
            x, y = rect.x + column * width + gap, rect.y + row * height + gap
            yield Rect(round(x), round(y), max(round(width - 2 * gap), 1), max(round(height - 2 * gap), 1))


def _caption(name: str, cell: Rect, label: str, tip: str, lit: bool) -> bool:
    with widgets.panel(name, cell, scrolls=False):
        imgui.set_cursor_screen_pos(cell[:2])
        clicked = imgui.invisible_button(name, cell[2:])
        edge = palette.ACCENT if lit else palette.TEXT if imgui.is_item_hovered() else palette.EDGE
        widgets.explain(name, tip)
        imgui.push_clip_rect(cell[:2], (cell.right, cell.bottom), False)
        imgui.get_window_draw_list().add_rect(cell[:2], (cell.right, cell.bottom), widgets.packed(edge))
        with theme.font(12.5):
            widgets.write(cell.x + px(6), cell.y + px(4), widgets.shortened(label, cell.width - px(12)))
        imgui.pop_clip_rect()
    return clicked
