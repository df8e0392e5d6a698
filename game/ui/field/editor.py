"""Turning what the mouse does on the field into commands."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from imgui_bundle import imgui
from pydantic import ValidationError

from game.art import palette
from game.errors import RefusedError
from game.files.preferences import Preferences
from game.files.problems import first_problem
from game.play import commands
from game.play.training.workspace import Gesture, WorkspaceCommand, WorkspaceFrame
from game.sim.definition import Point
from game.sim.enemies import Squad
from game.sim.layout import Address
from game.sim.pieces import Line, Piece
from game.ui import keys, widgets
from game.ui.dialogs.notices import Notices
from game.ui.field import handles, marks, picking, tools
from game.ui.field.handles import GRID, Handle
from game.ui.field.panes import Panes
from game.ui.field.rule_views import all_handles
from game.ui.field.view import FieldView, Pointer
from game.ui.runner import SessionRunner
from game.ui.theme import px

_SHORTEST_LINE = 8.0


class Editor:
    """The level editor. It reads the runner's latest frame and submits commands, and never changes the session."""

    def __init__(
        self, runner: SessionRunner[WorkspaceFrame], panes: Panes, preferences: Preferences, notices: Notices
    ) -> None:
        self.tool = tools.SELECT
        self.selected: Address | int | None = None
        """The address of the selected piece, or the slot of the selected robot."""
        self.runner, self._panes, self._preferences, self._notices = runner, panes, preferences, notices
        self._pointer = Pointer((0, 0), False, False, False, False)
        self._line_start: Point | None = None
        self._dragging: Callable[[Point], Piece] | None = None

    @property
    def _view(self) -> FieldView:
        return self._panes.main

    @property
    def _frame(self) -> WorkspaceFrame:
        return self.runner.frame

    @property
    def selected_slot(self) -> int | None:
        return self.selected if isinstance(self.selected, int) else None

    @property
    def selected_piece(self) -> Piece | None:
        return self._frame.task.piece_at(self.selected) if isinstance(self.selected, Address) else None

    def focus_on(self, task: int) -> None:
        self.selected = self._line_start = self._dragging = None
        self.runner.submit(commands.Focus(task))

    def rebuild(self, command: WorkspaceCommand, then: Callable[[], object] | None = None) -> None:
        """Submit an edit that may lay out whole new worlds."""
        self.runner.submit(command, then, slow="Changing the field")

    def shape(self, command: commands.Shaping, then: Callable[[], object] | None = None) -> None:
        self.runner.submit(command, then, slow="Changing the brains")

    def edit_by_mouse(self, command: commands.Edit) -> None:
        """Submit an edit. All edits that are made during one press of the button are undone together."""
        self.runner.submit(Gesture(command, widgets.current_press()))

    def change_by_mouse(self, address: Address, make: Callable[[], Piece]) -> None:
        try:
            self.edit_by_mouse(commands.Change(address, make()))
        except ValidationError as error:
            self.runner.refuse(RefusedError(first_problem(error)[1]))

    def remove(self, address: Address) -> None:
        def deselect() -> None:
            self.selected = self.selected_slot

        if address == self._frame.task.start[0]:
            self._notices.warn(f"Robots need somewhere to start. The {address.group} can be moved, but not removed.")
        else:
            self.runner.submit(commands.Change(address, None), deselect)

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
        has_moved = imgui.is_mouse_dragging(0, px(3))
        if pointer.pressed:
            self._press(pointer.at)
        elif pointer.held and self._dragging and isinstance(self.selected, Address) and has_moved:
            self.change_by_mouse(self.selected, partial(self._dragging, pointer.at))
        elif not pointer.held:
            if self._line_start and pointer.released:
                self._finish_line(self._line_start, self._snapped(pointer.at))
            self._line_start = self._dragging = None
        self._handle_keys()

    def _handle_keys(self) -> None:
        piece = self.selected_piece
        if piece and isinstance(self.selected, Address) and not self._dragging:
            if keys.DELETE.pressed():
                self.remove(self.selected)
            elif direction := keys.ROTATE.pressed() - keys.ROTATE_BACK.pressed():
                turned = handles.turned(piece, direction * handles.ANGLE_STEP)
                self.runner.submit(commands.Change(self.selected, turned))

    def _press(self, point: Point) -> None:
        if self.tool == tools.SELECT:
            self._grab(point)
        elif not self.tool.places:
            target = self._target_at(point)
            if isinstance(target, Address):
                self.remove(target)
            elif target is not None:
                self.runner.submit(commands.Smite(self._frame.population.members[self._slot_of(target)].id))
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
        if (piece := self.selected_piece) and self._frame.allows("move"):
            self._dragging = lambda to: self._carried(piece, to[0] - point[0], to[1] - point[1])

    def _slot_of(self, robot: int) -> int:
        return robot // self._frame.task.robots_per_brain

    def _carried(self, piece: Piece, dx: float, dy: float) -> Piece:
        """Return the piece moved as a whole, as far as the field allows."""
        xs, ys = zip(*piece.points().values(), strict=True)
        (width, height), (x, y) = self._frame.task.size, self._snapped((xs[0] + dx, ys[0] + dy), self.selected)
        dx, dy = min(max(x - xs[0], -min(xs)), width - max(xs)), min(max(y - ys[0], -min(ys)), height - max(ys))
        moved = {name: handles.rounded((x + dx, y + dy)) for name, (x, y) in piece.points().items()}
        ends = {name: self._view.camera.on_field(*point) for name, point in moved.items()}
        return piece.with_points(ends)

    def _finish_line(self, start: Point, end: Point) -> None:
        if math.dist(start, end) < _SHORTEST_LINE:
            self._notices.tell(f"{self.tool.prompt}: hold the button down from one end to the other.")
        elif kind := self.tool.places:
            self._place(**{"start" if issubclass(kind, Line) else "at": start, "to": end})

    def _place(self, **values: Any) -> None:
        kind, task = self.tool.places, self._frame.task
        assert kind is not None
        if kind is Squad:
            values["team"] = "Regulars"
        piece = kind(**values)
        address = self.tool.address or task.address_for(piece)
        existing = task.piece_at(address)

        def placed() -> None:
            self._notices.sound.play("place")
            if kind is Squad:  # its team has yet to be chosen
                self.selected, self.tool = address, tools.SELECT

        self.runner.submit(commands.Place(existing.changed(**values) if existing else piece, address), placed)

    def _snapped(self, point: Point, ignoring: object = None) -> Point:
        """Return the nearest point on the field. With snapping on, it is a nearby line's end or else on the grid."""
        if self._preferences.snap:
            lines = (
                each.points() for at, each in self._frame.task.pieces() if at != ignoring and isinstance(each, Line)
            )
            ends = [end for line in lines for end in line.values() if math.dist(end, point) < self._reach]
            on_grid = round(point[0] / GRID) * GRID, round(point[1] / GRID) * GRID
            point = min(ends, key=lambda end: math.dist(end, point), default=on_grid)
        return self._view.camera.on_field(*handles.rounded(point))

    @property
    def _reach(self) -> float:
        """How near, in units, counts as pointing at something."""
        return px(8) / self._view.camera.scale

    def _handle_at(self, point: Point) -> Handle | None:
        piece = self.selected_piece
        on_offer = all_handles(piece) if piece else []
        return next((handle for handle in on_offer if math.dist(handle.at, point) < self._reach), None)

    def draw(self) -> None:
        """Mark the selection and what the pointer is over, and show what the tool would do."""
        painter, pointer, pixel = self._view.painter, self._pointer, px(1) / self._view.camera.scale
        if isinstance(self.selected, Address) and (piece := self.selected_piece):
            displacement = picking.displacement(self._view, self.selected, piece)
            marks.draw_outline(painter, piece, self._view.ink, pixel, displacement)
            marks.draw_handles(painter, piece, pixel)
        if self._line_start:
            painter.lines(*self._line_start, *self._snapped(pointer.at), 3, palette.faded(self._view.ink, 0.7))
        if not pointer.over_field or pointer.held:
            return
        if self.tool.places:
            marks.draw_cursor(painter, self._snapped(pointer.at), pixel, self._view.ink)
        elif self.tool == tools.SELECT and (handle := self._handle_at(pointer.at)):
            widgets.tooltip(handle.tip)
        else:
            colour = palette.faded(self._view.ink, 0.7) if self.tool == tools.SELECT else palette.RED
            target = self._target_at(pointer.at)
            if isinstance(target, int):
                x, y, _ = self._view.poses.of_row(target)
                painter.discs(x, y, self._frame.task.robot.radius + 5, colour, ring=1.5 * pixel)
            elif target and target != self.selected and (piece := self._frame.task.piece_at(target)):
                marks.draw_outline(painter, piece, colour, pixel, picking.displacement(self._view, target, piece))

    def _target_at(self, point: Point) -> Address | int | None:
        """Return the piece or robot at a point. Small pieces come first, then robots, then areas and near misses."""
        robot = self._view.robot_at(*point)
        if self.tool == tools.SMITE or (self.tool == tools.SELECT and not self._frame.allows("move")):
            return robot
        if robot is None or self.tool == tools.ERASE:
            return picking.address_at(self._view, point, self._reach / 2)
        address = picking.address_at(self._view, point, 0)
        piece = address and self._frame.task.piece_at(address)
        return address if piece and not piece.is_area else robot
