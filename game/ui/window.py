"""The operating system's window, with Dear ImGui attached."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from time import monotonic

import pyglet
from imgui_bundle import imgui, implot
from OpenGL import GL
from pyglet.math import Mat4

from game.art import palette
from game.art.camera import Bounds, Camera
from game.art.drawing import Drawing
from game.files.preferences import Preferences
from game.sim.state import Floats
from game.ui import keys, theme, widgets
from game.ui.event_loop import EventLoop
from game.ui.graphics.ground import Ground
from game.ui.graphics.pixel_cache import Box, PixelCache
from game.ui.graphics.shapes import ShapeRenderer
from game.ui.imgui_backend import Backend
from game.ui.resting_panels import RestingPanels
from game.ui.system.keyboard import PositionalKeysWindow
from game.ui.threads import prepare_for_threads
from game.ui.widgets import pictures

_INPUT_EVENTS = "on_mouse_", "on_key_", "on_text", "on_resize", "on_expose", "on_file_drop", "on_activate"
_PRESS_EVENTS = "on_mouse_press", "on_mouse_release", "on_key_", "on_text"
_FRAMES_TO_HANDLE_A_PRESS = 8
_SOFTWARE_RENDERERS = "llvmpipe", "softpipe", "Software", "Basic Render"


class GameWindow(PositionalKeysWindow):
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        prepare_for_threads()
        self.last_input, self._frames_since_press, self.loop = monotonic(), 0, EventLoop()
        screen = pyglet.display.get_display().get_default_screen()
        sides = zip((screen.width, screen.height), theme.DESIGN_SIZE, strict=True)
        roomy = (min(whole, max(least, whole * 5 // 6)) for whole, least in sides)
        width, height = size or roomy
        # A depth buffer would only slow software GL.
        flat = pyglet.gl.Config(double_buffer=True, depth_size=0, major_version=3, minor_version=3)  # type: ignore[abstract]
        super().__init__(width, height, "Neurosquad", resizable=True, file_drops=True, config=flat)
        self._size_before_full_screen = self._width, self._height
        self.set_minimum_size(*theme.SMALLEST_LAYOUT)
        self._shapes, self._ground = ShapeRenderer(), Ground()
        self._pixels, self._fields, self._holds_a_frame = PixelCache(), list[Callable[[], None]](), False
        self.has_software_gl = any(name in self.context.get_info().get_renderer() for name in _SOFTWARE_RENDERERS)
        self.panels = RestingPanels(self._pixels, lambda rect: self._gl_box(rect.x, rect.y, rect.right, rect.bottom))
        self.preferences = Preferences()
        """The app replaces these with the player's."""
        self._theme_scale, self._captured_frame = 0.0, int(GL.glGenTextures(1))
        imgui.create_context()
        implot.create_context()
        imgui.get_io().set_ini_filename(None)
        theme.load_fonts()
        self._backend = Backend(self)
        self._read_keyboard_layout()

    def dispatch_event(self, event: str, *arguments: object) -> None:
        if event.startswith(_INPUT_EVENTS):
            self.last_input = monotonic()
        if event.startswith(_PRESS_EVENTS):
            self._frames_since_press = 0
        with self.loop.deferring_errors():
            if event in ("on_key_press", "on_activate"):  # pyglet has no event for a change of layout
                self._read_keyboard_layout()
            super().dispatch_event(event, *arguments)

    @property
    def has_pending_presses(self) -> bool:
        """Whether a click or a key may act in this frame. ImGui spreads quick presses over several frames."""
        return self._frames_since_press < _FRAMES_TO_HANDLE_A_PRESS

    def _read_keyboard_layout(self) -> None:
        keys.layout = self.keyboard_layout()

    def draw(self, dt: float) -> None:
        """Do nothing. pyglet calls this while the window is dragged on Windows, and would flip a second time."""

    def set_full_screen(self, full_screen: bool) -> None:
        """Enter or leave full screen. pyglet alone would restore the window at twice its size on a Retina display."""
        if full_screen:
            self._size_before_full_screen = self._width, self._height
            self.set_fullscreen(True)
        else:
            width, height = self._size_before_full_screen
            self.set_fullscreen(False, width=width, height=height)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Do nothing. pyglet's own handler would close the window on Escape."""

    def on_activate(self) -> None:
        imgui.get_io().add_focus_event(True)

    def on_deactivate(self) -> None:
        imgui.get_io().add_focus_event(False)  # or a key that is let go elsewhere stays down here

    @contextmanager
    def frame(self, elapsed: float, ui_scale: float) -> Iterator[None]:
        self.switch_to()
        self._pixels.start_frame(self.get_framebuffer_size())
        self._backend.on_resize(self.width, self.height)
        scale = theme.scale_for(self.width, self.height, ui_scale)
        if scale != self._theme_scale and not imgui.is_any_item_active():
            self._theme_scale = scale
            theme.apply(scale)
        imgui.get_io().delta_time = max(elapsed, 1e-4)
        widgets.on_screen.clear()
        widgets.start_cards()
        imgui.new_frame()
        self._frames_since_press += 1
        yield
        imgui.render()
        imgui.get_draw_data().scale_clip_rects(imgui.get_io().display_framebuffer_scale)
        self.show_held_frame()
        GL.glClearColor(*palette.PANEL)  # so that panels need no background, which software GL is slow to fill
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        lists = self.panels.render(self._backend.render_lists)  # first, as keeping a picture waits for all before it
        while self._fields:
            self._fields.pop(0)()
        self._backend.render_lists(lists)

    def show_frame(self) -> None:
        """Show the frame that was just drawn. Software GL is left to fill it in while the next one is worked out."""
        self._holds_a_frame = True
        if self.has_software_gl:
            GL.glFlush()
        else:
            self.show_held_frame()

    def show_held_frame(self) -> None:
        if self._holds_a_frame:
            self._holds_a_frame = False
            self.flip()  # type: ignore[no-untyped-call]

    def capture_frame(self) -> None:
        """Copy the frame that was just drawn, to show while a background task runs."""
        GL.glBindTexture(GL.GL_TEXTURE_2D, self._captured_frame)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_NEAREST)
        width, height = self.get_framebuffer_size()
        GL.glCopyTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGB8, 0, 0, width, height, 0)

    def draw_captured_frame(self) -> None:
        corner = imgui.get_io().display_size
        texture = imgui.ImTextureRef(self._captured_frame)
        imgui.get_background_draw_list().add_image(texture, (0, 0), corner, (0, 1), (1, 0))

    def draw_field(self, camera: Camera, drawing: Drawing, heat: Floats | None) -> None:
        """Show a drawing in the camera's part of the window, when this frame is rendered."""
        rect, scale = camera.rect, camera.scale * imgui.get_io().display_framebuffer_scale.x
        view, (left, bottom, right, top) = self._gl_box(rect.x, rect.y, rect.right, rect.bottom), drawing.bounds
        projection = Mat4.orthogonal_projection(left, right, bottom, top, -1, 1)
        to_screen = copy(camera).to_screen

        def clip_to(bounds: Bounds) -> None:
            shown = bounds.within(drawing.bounds) or Bounds(left, top, left, top)
            GL.glViewport(*view)
            GL.glEnable(GL.GL_SCISSOR_TEST)
            GL.glScissor(*self._gl_box(*to_screen(shown.left, shown.top), *to_screen(shown.right, shown.bottom)))

        def draw_backdrop() -> None:
            clip_to(drawing.bounds)
            self._ground.draw(drawing, projection, scale, heat is not None, clip_to)
            GL.glFlush()  # software GL has a fast path for pictures, but only if no shapes are queued with them
            self._shapes.draw(drawing.floor, projection, 1 / scale)
            clip_to(drawing.bounds)
            self._shapes.draw(drawing.props(scale), projection, 1 / scale)

        def draw_above() -> None:
            clip_to(drawing.bounds)
            self._shapes.draw(drawing.above, projection, 1 / scale)
            GL.glDisable(GL.GL_SCISSOR_TEST)

        def draw_with_a_kept_backdrop() -> None:
            heat_picture = None if heat is None else self._ground.follow_heat(heat)
            backdrop = (
                projection,
                drawing.size,
                drawing.terrain,
                drawing.is_detailed,
                drawing.floor.tobytes(),
                heat_picture,
            )
            self._pixels.draw(view, backdrop, draw_backdrop)
            draw_above()

        if not self.panels.keep_view(rect, draw_backdrop, draw_above):
            self._fields.append(draw_with_a_kept_backdrop)

    def _gl_box(self, left: float, top: float, right: float, bottom: float) -> Box:
        ratio = imgui.get_io().display_framebuffer_scale.x
        x, y, to_x, to_y = (
            max(round(side * ratio), 0) for side in (left, self.height - bottom, right, self.height - top)
        )
        return x, y, max(to_x - x, 0), max(to_y - y, 0)

    def dispose(self) -> None:
        pictures.textures.clear()
        self._backend.shutdown()
        self.close()
        implot.destroy_context()
        imgui.destroy_context()
