"""Passing the window's mouse and key events to Dear ImGui, and rendering what it draws."""

from collections.abc import Sequence

from imgui_bundle import imgui
from imgui_bundle.python_backends.pyglet_backend import PygletProgrammablePipelineRenderer
from pyglet import gl
from pyglet.math import Mat4
from pyglet.window import key, mouse

from game.ui import keys

_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_COMMAND_KEYS = key.LCOMMAND, key.RCOMMAND
_MODIFIERS = key.LCTRL, key.RCTRL, key.LSHIFT, key.RSHIFT, key.LALT, key.RALT, *_COMMAND_KEYS
_MAC_OPTION_KEYS = {key.LOPTION: key.LALT, key.ROPTION: key.RALT}


class Backend(PygletProgrammablePipelineRenderer):
    """The stock back end, corrected for macOS, for keyboard layouts, and for a click without a move before it."""

    def __init__(self, window: object) -> None:
        super().__init__(window)
        self._held: dict[int, int] = {}
        """The symbol that ImGui was given for each key that is down, other than modifiers."""

    def render_lists(self, lists: Sequence[imgui.ImDrawList]) -> None:
        """Render a part of the frame, whose clipping rectangles have been scaled to pixels already.

        The stock `render` takes twice as long, because it saves and restores all of OpenGL's state.
        """
        self._update_textures()
        (width, height), scale = self.io.display_size, self.io.display_framebuffer_scale
        rows, index_type = int(height * scale.y), {2: gl.GL_UNSIGNED_SHORT, 4: gl.GL_UNSIGNED_INT}[imgui.INDEX_SIZE]
        gl.glViewport(0, 0, int(width * scale.x), rows)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glUseProgram(self._shader_handle)
        projection = Mat4.orthogonal_projection(0, max(width, 1), max(height, 1), 0, -1, 1)
        gl.glUniformMatrix4fv(self._attrib_proj_mtx, 1, gl.GL_FALSE, (gl.GLfloat * 16)(*projection))
        gl.glBindVertexArray(self._vao_handle)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._vbo_handle)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._elements_handle)
        for each in lists:
            vertices, indices = each.vtx_buffer, each.idx_buffer
            gl.glBufferData(
                gl.GL_ARRAY_BUFFER, vertices.size() * imgui.VERTEX_SIZE, vertices.data_address(), gl.GL_STREAM_DRAW
            )
            gl.glBufferData(
                gl.GL_ELEMENT_ARRAY_BUFFER, indices.size() * imgui.INDEX_SIZE, indices.data_address(), gl.GL_STREAM_DRAW
            )
            for command in each.cmd_buffer:
                left, top, right, bottom = command.clip_rect
                gl.glBindTexture(gl.GL_TEXTURE_2D, command.tex_ref.get_tex_id())
                gl.glScissor(int(left), int(rows - bottom), int(right - left), int(bottom - top))
                gl.glDrawElements(
                    gl.GL_TRIANGLES, command.elem_count, index_type, command.idx_offset * imgui.INDEX_SIZE
                )
        gl.glDisable(gl.GL_SCISSOR_TEST)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._set_button(x, y, button, True)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._set_button(x, y, button, False)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, button: int, modifiers: int) -> None:
        self.io.add_mouse_pos_event(x, self.io.display_size.y - y)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        # On macOS, pyglet negates the wheel as it does the pointer's movement, although the wheel's sign was right.
        super().on_mouse_scroll(x, y, scroll_x, -scroll_y if self.io.config_mac_osx_behaviors else scroll_y)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        symbol, is_mac = _MAC_OPTION_KEYS.get(symbol, symbol), self.io.config_mac_osx_behaviors
        if symbol not in _MODIFIERS:
            self._held[symbol] = _typed_symbol(symbol) if modifiers & key.MOD_CTRL else symbol
        super().on_key_press(self._held.get(symbol, symbol), modifiers)
        if is_mac and (symbol in _COMMAND_KEYS or modifiers & key.MOD_COMMAND):
            # macOS reports no release while Cmd is down, even of a key that was pressed before it.
            for held in list(self._held):
                self.on_key_release(held, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """ImGui reads a chord at the end of a frame, so it misses one whose Ctrl is let go within that frame.

        It ends a frame's input at the second change of any one key, so a tap of a spare key puts the release off.
        """
        symbol = _MAC_OPTION_KEYS.get(symbol, symbol)
        if symbol in _MODIFIERS:
            self.io.add_key_event(imgui.Key.f24, True)
            self.io.add_key_event(imgui.Key.f24, False)
        super().on_key_release(self._held.pop(symbol, symbol), modifiers)

    def _set_button(self, x: int, y: int, button: int, down: bool) -> None:
        self.on_mouse_drag(x, y, 0, 0, button, 0)
        if button in _BUTTONS:
            self.io.add_mouse_button_event(_BUTTONS[button], down)


def _typed_symbol(position: int) -> int:
    """Return the symbol of what a key types. Shortcuts with Ctrl go by that, in the game and in its text boxes."""
    typed = keys.layout.get(chr(position).upper()) if position in range(128) else None
    return ord(typed.lower()) if typed else position
