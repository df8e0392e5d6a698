"""A world in a part of the window: drawn through a camera that the player can zoom, pan and set to follow."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from game.sim.definition import Point
from game.sim.frame import FieldFrame
from game.sim.state import NOBODY, Floats
from game.sim.task import Goal
from game.ui import icons, keys, palette, theme, widgets
from game.ui.field import scenery
from game.ui.field.effects import Effects, Trails
from game.ui.field.poses import Poses
from game.ui.field.shells import draw_shells
from game.ui.graphics.camera import Camera
from game.ui.sound import Sound
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_FOLLOWING_ZOOM = 2.5


class Pointer(NamedTuple):
    """The mouse, as far as the field is concerned. Nothing is set for a press that began on a panel."""

    at: Point
    over_field: bool
    pressed: bool
    held: bool
    released: bool


class FieldView:
    """Draws the frame that it was last given. A frame of another world resets the camera and the effects."""

    def __init__(self, window: GameWindow, field: FieldFrame, wrecks_stay: bool = False) -> None:
        self.painter, self.floor_painter = window.painter, window.floor_painter
        self._window, self._wrecks_stay = window, wrecks_stay
        self.centres_on_robot = self._is_held = False
        self.copy_span = 460.0
        """How many units of a copy of the field are shown. The camera keeps to its action until the player pans."""
        self._start_on(field)

    def _start_on(self, field: FieldFrame) -> None:
        self.field, self.poses, self.copy = field, Poses.of(field, 1), 0
        self.camera, self.effects, self._trails = Camera(), Effects(field), Trails()
        self.following, self._keeps_to_copy, self._framed_copy = False, True, -1

    def update(self, field: FieldFrame, elapsed: float = 0, sound: Sound | None = None) -> None:
        """Take a new frame. Effects age by `elapsed` seconds."""
        if field.world_id != self.field.world_id:
            self._start_on(field)
        elif len(field.copy_of) != len(self.poses.x):
            self.poses = Poses.of(field, 1, self.copy)
        self.field = field
        if elapsed:
            self.effects.update(field, self.copy, elapsed, sound)

    def interact(self, rect: Rect) -> Pointer:
        """Take the mouse over `rect`. The field is a control like any other, so whatever lies over it shields it."""
        camera, io = self.camera, imgui.get_io()
        camera.frame(rect, self.field.layout.size)
        with widgets.panel("Field", rect, scrolls=False):
            imgui.set_cursor_screen_pos(rect[:2])
            buttons = imgui.ButtonFlags_
            imgui.invisible_button("Field", rect[2:], buttons.mouse_button_mask_)
            widgets.on_screen["Field"] = rect
            hovered, active = imgui.is_item_hovered(), imgui.is_item_active()
            pressed = imgui.is_item_activated() and imgui.is_mouse_clicked(0)
            released = imgui.is_item_deactivated()
        self._is_held = active  # the field must not slide away under a drag
        mouse = io.mouse_pos.x, io.mouse_pos.y
        if hovered and io.mouse_wheel:
            camera.zoom_by(1.2**io.mouse_wheel, mouse)
        if active and (imgui.is_mouse_dragging(1) or imgui.is_mouse_dragging(2)):
            camera.shift(-io.mouse_delta.x / camera.scale, io.mouse_delta.y / camera.scale)
            self.following = self._keeps_to_copy = False
        return Pointer(camera.to_world(*mouse), hovered, pressed, active and imgui.is_mouse_down(0), released)

    def draw_camera_controls(self, whom: str) -> None:
        if widgets.icon_button("Follow", f"Keep the camera on {whom}.", icons.FOLLOW, self.following, key=keys.FOLLOW):
            self.following = not self.following
            if self.following:
                self.camera.zoom = max(self.camera.zoom, _FOLLOWING_ZOOM)
        imgui.same_line()
        tip = "Show the whole field. The wheel zooms, and dragging with the right button pans."
        if widgets.icon_button("Fit", tip, icons.FIT, key=keys.FIT):
            self.following = False
            self.camera.fit()
            self._keeps_to_copy, self._framed_copy = True, -1

    def follow(self, x: float, y: float) -> None:
        if self.following and not self.field.layout.is_copied:
            ease = min(6 * imgui.get_io().delta_time, 1)
            self.camera.shift((x - self.camera.centre[0]) * ease, (y - self.camera.centre[1]) * ease)

    def robot_at(self, x: float, y: float) -> int | None:
        """Return the nearest living robot of a team, if it is near enough to have been clicked."""
        robots = self.field.teams[-1].units.stop
        distances = np.hypot(self.poses.x[:robots] - x, self.poses.y[:robots] - y)
        distances[~(self.field.scene.bodies["alive"] & self.poses.on_show)[:robots]] = np.inf
        nearest = int(distances.argmin())
        return (
            nearest
            if distances[nearest] <= self.field.scene.bodies["radius"][nearest] + px(7) / self.camera.scale
            else None
        )

    @contextmanager
    def drawing(
        self,
        rect: Rect,
        blend: float = 1,
        goal: Goal | None = None,
        tints: Floats | None = None,
        heat: Floats | None = None,
        trails: bool = True,
        flags: bool = True,
    ) -> Iterator[None]:
        """Draw the world. What the caller paints inside the `with` lies on top."""
        field, painter = self.field, self.painter
        self.camera.frame(rect, field.layout.size)
        self.poses = poses = Poses.of(field, blend, self.copy)
        if field.layout.is_copied and (self._keeps_to_copy or self.following) and not self._is_held:
            self._frame_copy()
        sides = np.repeat(palette.SIDES[: len(field.teams)], [len(team.units) for team in field.teams], axis=0)
        scenery.draw_floor(self.floor_painter, field, goal, poses)
        if trails:
            self._trails.draw(painter, field, poses, sides if tints is None else tints)
        self.effects.draw_below(painter, wrecks=not self._wrecks_stay)
        scenery.draw_obstacles(painter, field, poses)
        scenery.draw_units(painter, field, poses, tints, self._wrecks_stay)
        if flags:
            scenery.draw_flags(painter, field)
        self.effects.draw_above(painter)
        draw_shells(painter, field, poses, blend)
        yield
        self._window.draw_field(self.camera, field.layout.size, heat)

    def _frame_copy(self) -> None:
        """Centre the camera on the copy's first enemy or robot, and toward the nearest robot if both fit."""
        robots, enemies = self.field.robots_of(self.copy), [each.units[self.copy] for each in self.field.enemies]
        x, y, _ = self.poses.of_row((robots if self.centres_on_robot or not enemies else enemies)[0])
        camera, frames_an_enemy = self.camera, enemies and not self.centres_on_robot
        nearest = self.field.scene.sights["enemy"][enemies[0]] if frames_an_enemy else NOBODY
        if nearest != NOBODY and math.dist((x, y), (other := self.poses.of_row(nearest))[:2]) < self.copy_span:
            x, y = (x + other[0]) / 2, (y + other[1]) / 2
        if self._framed_copy == -1:
            camera.zoom = max(min(self.field.layout.size) / self.copy_span, 1.0)
        dx, dy = x - camera.centre[0], y - camera.centre[1]
        jumps = self._framed_copy != self.copy or abs(dx) + abs(dy) > self.copy_span / 3
        ease = 1.0 if jumps else min(4 * imgui.get_io().delta_time, 1)
        if camera.zoom > 1:
            camera.shift(dx * ease, dy * ease)
        self._framed_copy = self.copy

    def label(self, x: float, y: float, text: str, colour: palette.Colour, backing: palette.Colour) -> None:
        """Draw a round badge with a letter or a number at a point of the field."""
        canvas, rect, (x, y) = imgui.get_background_draw_list(), self.camera.rect, self.camera.to_screen(x, y)
        canvas.push_clip_rect(rect[:2], (rect.right, rect.bottom))
        with theme.font(17, display=True):
            size = imgui.calc_text_size(text)
            canvas.add_circle_filled((x, y), px(11), widgets.packed(backing))
            canvas.add_text((round(x - size.x / 2), round(y - size.y / 2)), widgets.packed(colour), text)
        canvas.pop_clip_rect()

    def show(self, rect: Rect, blend: float = 1, goal: Goal | None = None, tints: Floats | None = None) -> None:
        with self.drawing(rect, blend, goal, tints):
            pass
