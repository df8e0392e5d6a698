"""The views of a training: one large view, and small live views of other tasks or bouts."""

from collections.abc import Iterator

import numpy as np
from imgui_bundle import imgui
from numpy.typing import NDArray

from game.art import palette
from game.art.emblems import liveries_of
from game.files.preferences import Preferences
from game.play.training.workspace import WorkspaceFrame
from game.sim.frame import FieldFrame
from game.ui import icons, theme, widgets
from game.ui.field import overlays
from game.ui.field.view import FieldView
from game.ui.sound import Sound
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_SMALL_SIDE, _GRID_SIDE, _SMALL_SPAN = 112, 4, 260


class Panes:
    def __init__(self, window: GameWindow, frame: WorkspaceFrame, preferences: Preferences) -> None:
        self.as_grid = False
        """Whether bouts fill the whole space, with no large view."""
        self.slots: list[int] = []
        """The slot whose bout each small view shows."""
        self._window, self._frame, self._preferences = window, frame, preferences
        self._views: dict[tuple[int | None, int], FieldView] = {}
        """The views by pane and world id. The pane of the large view is None."""

    def update(self, frame: WorkspaceFrame, elapsed: float = 0, sound: Sound | None = None) -> None:
        self._frame, fields = frame, {field.world_id: field for field in frame.fields}
        self._views = {key: view for key, view in self._views.items() if key[1] in fields}
        for (pane, world_id), view in self._views.items():
            is_main = pane is None and world_id == frame.field.world_id
            view.update(fields[world_id], elapsed, sound if is_main else None)

    @property
    def main(self) -> FieldView:
        return self._view_of(None, self._frame.field)

    @property
    def has_bouts(self) -> bool:
        return any(task.is_copied for task in self._frame.level.tasks)

    def show_bout(self, slot: int | None) -> None:
        """Show a brain's bout in the large view. With None, keep to one while anything happens in it, then the best."""
        frame, view = self._frame, self.main
        if not frame.task.is_copied:
            return
        if slot is None and (has_action := _has_action(frame.field)).any() and not has_action[view.copy]:
            slot = int(np.where(has_action, frame.population.fitness, -np.inf).argmax())
        view.copy = view.copy if slot is None else slot

    def _fill_small_views(self, count: int) -> None:
        """Assign bouts to the small views. Each view keeps its bout while anything happens in it."""
        has_action = np.any([*map(_has_action, self._frame.fields)], axis=0)
        self.slots = self.slots if len(self.slots) == count else list(range(count))
        waiting = [slot for slot in has_action.nonzero()[0].tolist() if slot not in self.slots]
        self.slots = [waiting.pop(0) if waiting and not has_action[slot] else slot for slot in self.slots]

    def split(self, rect: Rect) -> tuple[Rect | None, list[Rect]]:
        """Return the large view's part of `rect`, and those of the small ones."""
        level, brains = self._frame.level, len(self._frame.task_of)
        if self.has_bouts and self.as_grid:
            return None, list(_cells(rect, _GRID_SIDE, _GRID_SIDE))[:brains]
        wanted = int(rect.width // px(_SMALL_SIDE)) if self.has_bouts else len(level.tasks) * level.has_many_tasks
        count = min(wanted, brains)
        if not count:
            return rect, []
        height = min(px(_SMALL_SIDE), rect.width / count, rect.height / 3)
        width = rect.width if self.has_bouts else min(rect.width, count * px(1.4 * _SMALL_SIDE))
        strip = Rect(rect.x + (rect.width - width) / 2, rect.bottom - height, width, height)
        return rect._replace(height=rect.height - height), list(_cells(strip, count, 1))

    def draw_small(self, cells: list[Rect], blend: float) -> int | None:
        """Return the view that was clicked: a slot if the level has bouts, and otherwise a task."""
        frame, clicked, has_many_tasks = self._frame, None, self._frame.level.has_many_tasks
        if self.has_bouts:
            self._fill_small_views(len(cells))
        for pane, cell in enumerate(cells):
            index = self.slots[pane] if self.has_bouts else pane
            number = frame.task_of[index] if self.has_bouts else index
            task, view = frame.level.tasks[number], self._view_of(pane, frame.fields[number])
            view.copy, view.copy_span = index if task.is_copied else 0, _SMALL_SPAN
            if not self._window.panels.view_rests(cell):
                tints = overlays.tints(frame, self._preferences.colouring, view.field)
                with view.drawing(cell, blend, task.goal, tints, trails=False):
                    pass
            brain = frame.names.robot(frame.population.members[index].id)
            label = task.name if has_many_tasks else brain
            label += f", {brain}" * (self.as_grid and self.has_bouts and has_many_tasks)
            if not self.has_bouts and index >= frame.tasks_open:
                label = f"{icons.LOCK} {label}"
            tip = f"{brain}. Click to follow it." if self.has_bouts else "Click to watch and edit this task."
            if _caption(f"Pane {pane + 1}", cell, label, tip, accent=not self.has_bouts and number == frame.focus):
                clicked = index
        return clicked

    def _view_of(self, pane: int | None, field: FieldFrame) -> FieldView:
        if (pane, field.world_id) not in self._views:
            self._views[pane, field.world_id] = FieldView(self._window, field, is_directed=pane is None)
        (view := self._views[pane, field.world_id]).liveries = liveries_of(self._frame.insignia)
        return view


def _has_action(field: FieldFrame) -> NDArray[np.bool_]:
    """Return for each slot whether it has a robot that is near enough to an enemy to be seen with it."""
    scene, robots = field.scene, field.blue_robots
    in_sight = (scene.sights["enemy_distance"][:robots] < _SMALL_SPAN * 0.7) | (not field.enemies)
    return (in_sight & scene.bodies["alive"][:robots]).reshape(-1, field.layout.robots_per_brain).any(axis=1)


def _cells(rect: Rect, columns: int, rows: int) -> Iterator[Rect]:
    width, height, gap = rect.width / columns, rect.height / rows, px(2)
    for row in range(rows):
        for column in range(columns):
            x, y = rect.x + column * width + gap, rect.y + row * height + gap
            yield Rect(round(x), round(y), max(round(width - 2 * gap), 1), max(round(height - 2 * gap), 1))


def _caption(name: str, cell: Rect, label: str, tip: str, accent: bool) -> bool:
    with widgets.panel(name, cell, scrolls=False):
        imgui.set_cursor_screen_pos(cell[:2])
        clicked = imgui.invisible_button(name, cell[2:])
        edge = palette.ACCENT if accent else palette.TEXT if imgui.is_item_hovered() else palette.EDGE
        widgets.explain(name, tip)
        imgui.push_clip_rect(cell[:2], (cell.right, cell.bottom), False)
        imgui.get_window_draw_list().add_rect(cell[:2], (cell.right, cell.bottom), widgets.packed(edge))
        widgets.fill(cell._replace(height=px(20)), palette.faded(palette.PANEL, 0.75))
        with theme.font(12.5):
            widgets.write(cell.x + px(6), cell.y + px(4), widgets.shortened(label, cell.width - px(12)))
        imgui.pop_clip_rect()
    return clicked
