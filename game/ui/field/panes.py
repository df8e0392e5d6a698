"""Training that goes on in several places at once: one of them large, and small live views of other tasks or bouts."""

from collections.abc import Iterator

import numpy as np
from imgui_bundle import imgui

from game.files.preferences import Preferences
from game.modes.drill import Drill
from game.modes.workbench import Workbench
from game.ui import icons, palette, theme, widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_SMALL_SIDE, _GRID_SIDE = 112, 4


class Panes:
    def __init__(self, window: GameWindow, bench: Workbench, preferences: Preferences) -> None:
        self.as_grid = False
        """Whether bouts fill the whole space, with no large view."""
        self._window, self._bench, self._preferences = window, bench, preferences
        self._views: dict[tuple[int | None, Drill], FieldView] = {}

    @property
    def main(self) -> FieldView:
        return self._view_of(None, self._bench.training.drill)

    @property
    def has_bouts(self) -> bool:
        return any(task.bouts for task in self._bench.level.all_tasks)

    def show_bout(self, slot: int | None) -> None:
        """A brain's, in the large view. With None, the one on show while anything happens in it, and then the best."""
        training, view = self._bench.training, self.main
        if not training.task.bouts:
            return
        if slot is None:
            scene, squad = training.world.scene, training.task.squad_size
            robots = len(training.rota.task_of) * squad
            in_sight = (scene.sights["enemy_distance"][:robots] < view.bout_span / 2) | (not training.task.enemies)
            lively = (in_sight & scene.bodies["alive"][:robots]).reshape(-1, squad).any(axis=1)
            if lively.any() and not lively[view.bout]:
                slot = int(np.where(lively, training.judge()[0], -np.inf).argmax())
        view.bout = view.bout if slot is None else slot

    def update_effects(self, elapsed: float) -> None:
        for (pane, _), view in self._views.items():
            if pane is not None:
                view.effects.update(elapsed, None)

    def split(self, rect: Rect) -> tuple[Rect | None, list[Rect]]:
        """The large view's part, and the small ones'."""
        if self.has_bouts and self.as_grid:
            return None, list(_cells(rect, _GRID_SIDE, _GRID_SIDE))[: len(self._bench.training.rota.task_of)]
        count = int(rect.width // px(_SMALL_SIDE)) if self.has_bouts else len(self._bench.level.tasks)
        count = min(count, len(self._bench.training.rota.task_of))
        if not count:
            return rect, []
        height = min(px(_SMALL_SIDE), rect.width / count, rect.height / 3)
        width = rect.width if self.has_bouts else min(rect.width, count * px(1.4 * _SMALL_SIDE))
        strip = Rect(rect.x + (rect.width - width) / 2, rect.bottom - height, width, height)
        return rect._replace(height=rect.height - height), list(_cells(strip, count, 1))

    def draw_small(self, cells: list[Rect], blend: float) -> int | None:
        """Returns the one that was clicked: a slot if the level has bouts, and otherwise a task."""
        training, clicked = self._bench.training, None
        for index, cell in enumerate(cells):
            drill = training.rota.drill_of(index) if self.has_bouts else training.rota.drills[index]
            view = self._view_of(index, drill)
            view.bout, view.bout_span = index if drill.level.bouts else 0, 260
            tints = overlays.tints(self._bench, self._preferences.colouring, drill)
            with view.drawing(cell, blend, drill.level.goal, tints, trails=False):
                pass
            brain = f"Brain {training.population.members[index].id}"
            label = drill.level.name if training.level.tasks else brain
            if not self.has_bouts and index >= training.rota.tasks_open:
                label = f"{icons.LOCK} {label}"
            tip = f"{brain}. Click to follow it." if self.has_bouts else "Click to watch and edit this task."
            if _caption(f"Pane {index + 1}", cell, label, tip, lit=not self.has_bouts and drill is training.drill):
                clicked = index
        return clicked

    def _view_of(self, pane: int | None, drill: Drill) -> FieldView:
        if (pane, drill) not in self._views:
            drills = self._bench.training.rota.drills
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
