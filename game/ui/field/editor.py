"""Turning what the mouse does on the field into commands."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from imgui_bundle import imgui
from pydantic import ValidationError

from game.errors import FileError, RefusedError
from game.files.preferences import Preferences
from game.files.problems import first_problem
from game.play import commands
from game.play.training.workspace import Workspace
from game.sim.definition import Point
from game.sim.enemies import Squad
from game.sim.layout import Address
from game.sim.pieces import Piece, Wall
from game.ui import keys, palette, widgets
from game.ui.dialogs.dialog import Dialogs
from game.ui.dialogs.notices import Notices
from game.ui.field import handles, marks, picking, tools
from game.ui.field.handles import GRID, Handle
from game.ui.field.panes import Panes
from game.ui.field.view import FieldView, Pointer
from game.ui.theme import px

_SHORTEST_LINE = 8.0


class Editor:
    def __init__(
        self, workspace: Workspace, panes: Panes, preferences: Preferences, notices: Notices, dialogs: Dialogs
    ) -> None:
        self.tool = tools.SELECT
        self.selected: Address | int | None = None
        """A piece, or a robot's slot."""
        self._workspace, self._panes, self._preferences, self._notices = workspace, panes, preferences, notices
        self._dialogs = dialogs
        self._pointer = Pointer((0, 0), False, False, False, False)
        self._line_start: Point | None = None
        self._dragging: Callable[[Point], Piece] | None = None

    @property
    def _view(self) -> FieldView:
        return self._panes.main

    @property
    def selected_slot(self) -> int | None:
        return self.selected if isinstance(self.selected, int) else None

    def focus_on(self, task: int) -> None:
        self.selected = self._line_start = self._dragging = None
        self._workspace.training.apply(commands.Focus(task))

    @property
    def selected_piece(self) -> Piece | None:
        return self._workspace.task.piece_at(self.selected) if isinstance(self.selected, Address) else None

    def edit(self, command: commands.Edit, gesture: Hashable = None) -> bool:
        return self.attempt(lambda: self._workspace.edit(command, gesture))

    def attempt(self, change: Callable[[], None]) -> bool:
        """Change the level, or tell the player why that cannot be."""
        try:
            change()
        except (RefusedError, FileError, ValidationError) as refusal:
            cause = first_problem(refusal)[1] if isinstance(refusal, ValidationError) else str(refusal)
            self._notices.warn(f"Not possible: {cause}")
            return False
        return True

    def attempt_in_turn(self, change: Callable[[], None]) -> None:
        """As an errand, for a change that may lay out whole new worlds."""
        self._dialogs.busy("Changing the field", partial(self.attempt, change))

    def shape(self, command: commands.Shaping) -> None:
        self._dialogs.busy("Changing the brains", partial(self._workspace.shape, command))

    def edit_by_mouse(self, command: commands.Edit) -> bool:
        """All edits made during one press of the button undo together."""
        return self.edit(command, gesture=widgets.current_press())

    def change_by_mouse(self, address: Address, make: Callable[[], Piece]) -> None:
        """For a piece that may refuse to be made."""
        self.attempt(lambda: self._workspace.edit(commands.Change(address, make()), widgets.current_press()))

    def remove(self, address: Address) -> None:
        if address.group in ("spawn", "track"):
            self._notices.warn(f"Robots need somewhere to start. The {address.group} can be moved, but not removed.")
        elif self.edit(commands.Change(address, None)):
            self.selected = None if isinstance(self.selected, Address) else self.selected

    def cancel(self) -> bool:
        """Back out of one thing, and say whether there was any."""
        if self._line_start or self._dragging:
            self._line_start = self._dragging = None
        elif self.tool != tools.SELECT:
            self.tool = tools.SELECT
        elif self.selected is not None:
            self.selected = None
        else:
            return False
        return True

    def update(self, pointer: Pointer) -> None:
        self._pointer = pointer
        if isinstance(self.selected, Address) and not self.selected_piece:
            self.selected = self._dragging = None
        if pointer.pressed:
            self._press(pointer.at)
        elif (
            pointer.held and self._dragging and isinstance(self.selected, Address) and imgui.is_mouse_dragging(0, px(3))
        ):
            self.change_by_mouse(self.selected, partial(self._dragging, pointer.at))
        elif not pointer.held:
            if self._line_start and pointer.released:
                self._finish_line(self._line_start, self._snapped(pointer.at))
            self._line_start = self._dragging = None
        self._obey_keys()

    def _obey_keys(self) -> None:
        piece = self.selected_piece
        if piece and isinstance(self.selected, Address) and not self._dragging:
            if keys.DELETE.pressed():
                self.remove(self.selected)
            elif direction := keys.ROTATE.pressed() - keys.ROTATE_BACK.pressed():
                self.edit(commands.Change(self.selected, handles.turned(piece, direction * handles.ANGLE_STEP)))

    def _press(self, point: Point) -> None:
        if self.tool == tools.SELECT:
            self._grab(point)
        elif not self.tool.places:
            target = self._target_at(point)
            if isinstance(target, Address):
                self.remove(target)
            elif target is not None:
                self._workspace.shape(
                    commands.Smite(self._workspace.training.population.members[self._slot_of(target)].id)
                )
        elif self.tool.is_drawn:
            self._line_start = self._snapped(point)
        else:
            self._place(at=self._snapped(point))

    def _grab(self, point: Point) -> None:
        if handle := self._handle_at(point):
            self._dragging = lambda to: handle.drag(
                self._snapped(to, self.selected) if handle.places_a_point else to, self._preferences.snap
            )
            return
        target = self._target_at(point)
        self.selected = self._slot_of(target) if isinstance(target, int) else target
        if (piece := self.selected_piece) and self._workspace.allows("move"):
            self._dragging = lambda to: self._carried(piece, to[0] - point[0], to[1] - point[1])

    def _slot_of(self, robot: int) -> int:
        return robot // self._workspace.task.robots_per_brain

    def _carried(self, piece: Piece, dx: float, dy: float) -> Piece:
        """The piece moved whole, as far as the field allows."""
        xs, ys = zip(*piece.points().values(), strict=True)
        (width, height), (x, y) = self._workspace.task.size, self._snapped((xs[0] + dx, ys[0] + dy), self.selected)
        dx, dy = min(max(x - xs[0], -min(xs)), width - max(xs)), min(max(y - ys[0], -min(ys)), height - max(ys))
        ends = {
            name: self._view.camera.on_field(*handles.tidy((x + dx, y + dy))) for name, (x, y) in piece.points().items()
        }
        return piece.with_points(ends)

    def _finish_line(self, start: Point, end: Point) -> None:
        if math.dist(start, end) < _SHORTEST_LINE:
            self._notices.tell(f"{self.tool.prompt}: hold the button down from one end to the other.")
        else:
            self._place(**{"start" if self.tool.places is Wall else "at": start, "to": end})

    def _place(self, **values: Any) -> None:
        kind, level = self.tool.places, self._workspace.task
        assert kind is not None
        if kind is Squad:
            values["team"] = "Regulars"
        piece = kind(**values)
        address = self.tool.address or level.address_for(piece)
        existing = level.piece_at(address)
        if self.edit(commands.Place(existing.changed(**values) if existing else piece, address)):
            self._notices.sound.play("place")
            if kind is Squad:  # its team has yet to be chosen
                self.selected, self.tool = address, tools.SELECT

    def _snapped(self, point: Point, ignoring: object = None) -> Point:
        """On the field and, with snapping on, at a nearby wall's end or else on the grid."""
        if self._preferences.snap:
            walls = (
                wall for index, wall in enumerate(self._workspace.task.walls) if Address("walls", index) != ignoring
            )
            ends = [end for wall in walls for end in (wall.start, wall.to) if math.dist(end, point) < self._reach]
            on_grid = round(point[0] / GRID) * GRID, round(point[1] / GRID) * GRID
            point = min(ends, key=lambda end: math.dist(end, point), default=on_grid)
        return self._view.camera.on_field(*handles.tidy(point))

    @property
    def _reach(self) -> float:
        """How near, in units, counts as pointing at something."""
        return px(8) / self._view.camera.scale

    def _handle_at(self, point: Point) -> Handle | None:
        piece = self.selected_piece
        on_offer = handles.handles_of(piece) if piece else []
        return next((handle for handle in on_offer if math.dist(handle.at, point) < self._reach), None)

    def draw(self) -> None:
        """Mark the selection and what the pointer is over, and show what the tool would do."""
        painter, pointer, pixel = self._view.painter, self._pointer, px(1) / self._view.camera.scale
        if isinstance(self.selected, Address) and (piece := self.selected_piece):
            marks.draw_outline(
                painter, piece, palette.ACCENT, pixel, picking.displacement(self._view, self.selected, piece)
            )
            marks.draw_handles(painter, piece, pixel)
        if self._line_start:
            painter.lines(*self._line_start, *self._snapped(pointer.at), 3, palette.faded(palette.ACCENT, 0.7))
        if not pointer.over_field or pointer.held:
            return
        if self.tool.places:
            marks.draw_cursor(painter, self._snapped(pointer.at), pixel)
        elif self.tool == tools.SELECT and (handle := self._handle_at(pointer.at)):
            widgets.tooltip(handle.tip)
        else:
            colour = palette.faded(palette.WHITE, 0.55) if self.tool == tools.SELECT else palette.RED
            target = self._target_at(pointer.at)
            if isinstance(target, int):
                x, y, _ = self._view.poses.of_row(target)
                painter.discs(x, y, self._workspace.task.robot.radius + 5, colour, ring=1.5 * pixel)
            elif target and target != self.selected and (piece := self._workspace.task.piece_at(target)):
                marks.draw_outline(painter, piece, colour, pixel, picking.displacement(self._view, target, piece))

    def _target_at(self, point: Point) -> Address | int | None:
        """A small piece comes before the robots that crowd it, and they come before a spawn or a near miss."""
        world, robot = self._view.world, self._view.robot_at(*point)
        if self.tool == tools.SMITE or (self.tool == tools.SELECT and not self._workspace.allows("move")):
            return robot
        if robot is None or self.tool == tools.ERASE:
            return picking.address_at(self._view, point, self._reach / 2)
        address = picking.address_at(self._view, point, 0)
        return address if address and not isinstance(world.layout.piece_at(address), picking.AREAS) else robot
