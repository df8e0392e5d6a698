"""A world in a part of the window, seen through a camera. The director works that until the player takes it over."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from game.art import palette, scenery
from game.art.artist import PLAIN_LIVERIES, FieldArtist
from game.art.camera import Camera
from game.art.director import ROBOT_PIXELS, Director
from game.art.drawing import Drawing
from game.art.emblems import Livery
from game.art.poses import Poses
from game.sim.definition import Point
from game.sim.frame import FieldFrame
from game.sim.state import NOBODY, Floats
from game.sim.task import Goal
from game.ui import icons, keys, theme, widgets
from game.ui.sound import Sound
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.window import GameWindow

_FOLLOWING_ZOOM, _FLAG_HEIGHT = 2.5, 30.0
_THUMBNAIL_HEIGHT = 130
_SECONDS_TO_SETTLE = 3.0
"""What the director is given after a jump in time, so that it cuts to the new scene."""


class Pointer(NamedTuple):
    """The mouse, as far as the field is concerned. Nothing is set for a press that began on a panel."""

    at: Point
    over_field: bool
    pressed: bool
    held: bool
    released: bool


class FieldView(FieldArtist):
    """Draws the frame that it was last given. A frame of another world resets the camera and the effects."""

    def __init__(
        self,
        window: GameWindow,
        field: FieldFrame,
        liveries: tuple[Livery, Livery] = PLAIN_LIVERIES,
        wrecks_stay: bool = False,
        is_directed: bool = False,
    ) -> None:
        self._window, self.director = window, Director() if is_directed and window.preferences.director else None
        self.centres_on_robot = self._is_held = False
        self.copy_span = 460.0
        """How many units of a copy of the field are shown. The camera keeps to its action until the player pans."""
        self.star: int | None = None
        """A unit that the director keeps to, whatever else happens."""
        self.last_drawing: Drawing | None = None
        self._seconds_to_direct = 0.0
        super().__init__(field, liveries, wrecks_stay)

    def _start_on(self, field: FieldFrame) -> None:
        super()._start_on(field)
        self.camera, self.director = Camera(), self.director and Director()
        self.following, self._keeps_to_copy, self._framed_copy = False, True, -1

    def update(self, field: FieldFrame, elapsed: float = 0, sound: Sound | None = None) -> None:
        """Take a new frame. Effects age by `elapsed` seconds."""
        self._seconds_to_direct += elapsed
        effects = self.take(field, elapsed)
        if sound and elapsed:
            sound.play_ambience(field.layout.terrain)
            for effect in effects:
                sound.play(effect)

    def jump_to(self, field: FieldFrame) -> None:
        """Take a frame from another time, and let the director cut to it."""
        self.take(field, has_jumped=True)
        self.director, self._seconds_to_direct = self.director and Director(), _SECONDS_TO_SETTLE

    def show_whole_field(self) -> None:
        self.following, self.director = False, None
        self.camera.fit()
        self._keeps_to_copy, self._framed_copy = True, -1

    def interact(self, rect: Rect) -> Pointer:
        """Take the mouse over `rect`. The field is a control like any other, so whatever lies over it shields it."""
        camera, io = self.camera, imgui.get_io()
        camera.frame(rect, self.field.layout.size)
        with widgets.panel("Field", rect, scrolls=False):
            imgui.internal.bring_window_to_display_back(imgui.internal.get_current_window())
            imgui.set_cursor_screen_pos(rect[:2])
            buttons = imgui.ButtonFlags_
            imgui.invisible_button("Field", rect[2:], buttons.mouse_button_mask_)
            widgets.on_screen["Field"] = rect
            hovered, active = imgui.is_item_hovered(), imgui.is_item_active()
            pressed = imgui.is_item_activated() and imgui.is_mouse_clicked(0)
            released = imgui.is_item_deactivated()
        self._is_held = active  # the field must not slide away under a drag
        mouse = io.mouse_pos.x, io.mouse_pos.y
        if active or (hovered and io.mouse_wheel):
            self.director = None
        if hovered and io.mouse_wheel:
            camera.zoom_by(1.2**io.mouse_wheel, mouse)
        if active and (imgui.is_mouse_dragging(1) or imgui.is_mouse_dragging(2)):
            camera.shift(-io.mouse_delta.x / camera.scale, io.mouse_delta.y / camera.scale)
            self.following = self._keeps_to_copy = False
        return Pointer(camera.to_world(*mouse), hovered, pressed, active and imgui.is_mouse_down(0), released)

    def draw_camera_controls(self, whom: str) -> None:
        tip = "Let the director frame the action. A click on the field, a drag or the wheel takes the camera over."
        if widgets.icon_button("Director", tip, icons.DIRECTOR, bool(self.director), key=keys.DIRECTOR):
            self.director, self.following = None if self.director else Director(), False
            self._seconds_to_direct += _SECONDS_TO_SETTLE
        imgui.same_line()
        if widgets.icon_button("Follow", f"Keep the camera on {whom}.", icons.FOLLOW, self.following, key=keys.FOLLOW):
            self.following, self.director = not self.following, None
            if self.following:
                self.camera.zoom = max(self.camera.zoom, _FOLLOWING_ZOOM)
        imgui.same_line()
        tip = "Show the whole field. The wheel zooms, and dragging with the right button pans."
        if widgets.icon_button("Fit", tip, icons.FIT, key=keys.FIT):
            self.show_whole_field()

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
        field, camera = self.field, self.camera
        camera.frame(rect, field.layout.size)
        self.is_detailed = self._window.preferences.full_detail and rect.height > px(_THUMBNAIL_HEIGHT)
        if not field.layout.is_copied:
            self._direct()
        elif (self._keeps_to_copy or self.following) and not self._is_held:
            self.poses = Poses.of(field, blend, self.copy)
            self._frame_copy()
        self.paint(camera, blend, goal, tints, trails, flags)
        for target in scenery.targets_of(field, goal, self.poses):
            reach = min(max(goal.within if goal and goal.reach else 0, _FLAG_HEIGHT) * camera.scale, px(90))
            widgets.kept_clear.append(Rect(*camera.to_screen(*target), 0, 0).grown(reach))
        yield
        self.last_drawing = self.finish(camera.bounds)
        self._window.draw_field(camera, self.last_drawing, heat)

    def _direct(self) -> None:
        elapsed, self._seconds_to_direct = self._seconds_to_direct, 0
        robot_pixels = ROBOT_PIXELS * imgui.get_io().display_size.y / theme.DESIGN_SIZE[1]
        if self.director and self.star is not None:
            self.director.follow(self.camera, self.field, self.star, elapsed, robot_pixels)
        elif self.director and elapsed:
            self.director.move(self.camera, self.field, elapsed, robot_pixels)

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

    def name_tag(self, x: float, y: float, name: str) -> None:
        """Write a robot's name under it."""
        canvas, rect, (x, y) = imgui.get_background_draw_list(), self.camera.rect, self.camera.to_screen(x, y - 13)
        canvas.push_clip_rect(rect[:2], (rect.right, rect.bottom))
        with theme.font(theme.SMALL):
            size = imgui.calc_text_size(name)
            tag = Rect(round(x - size.x / 2), round(y + px(5)), size.x, size.y)
            backing = tag.grown(px(3))
            canvas.add_rect_filled(
                backing[:2], (backing.right, backing.bottom), widgets.packed(palette.faded(palette.PANEL, 0.7)), px(4)
            )
            canvas.add_text(tag[:2], widgets.packed(palette.TEXT), name)
        canvas.pop_clip_rect()

    def show(self, rect: Rect, blend: float = 1, goal: Goal | None = None, tints: Floats | None = None) -> None:
        with self.drawing(rect, blend, goal, tints):
            pass
