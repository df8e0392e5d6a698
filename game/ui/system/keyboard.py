"""A pyglet window that reports letter, digit and punctuation keys by their position, on every system.

pyglet reports positions on macOS, and elsewhere what the key types. A position is given as the symbol of the key that
a US keyboard has there. pyglet's symbols for these keys are their ASCII codes.
"""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

import pyglet

_ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}
_US_KEYS = {first + place: name for first, row in _ROWS.items() for place, name in enumerate(row)}
"""The key of a US keyboard at each PC scan code."""


def _layout(code_point_at: Callable[[int], int]) -> dict[str, str]:
    """Return what each key types. Digits and non-Latin keys are left out, since those keys also show the US name."""
    typed = {name: chr(code) for scan, name in _US_KEYS.items() if 0x20 < (code := code_point_at(scan)) <= 0xFF}
    marks = {name: mark.upper() if mark.isascii() else mark for name, mark in typed.items()}
    return {name.upper(): mark for name, mark in marks.items() if not name.isdigit()}


if sys.platform == "win32":
    from pyglet.libs.win32 import _user32, constants
    from pyglet.window.win32 import Win32EventHandler, Win32Window

    _SCAN_CODE_TO_VIRTUAL_KEY, _VIRTUAL_KEY_TO_CHARACTER = 1, 2
    _WAS_DOWN = 1 << 30

    class PositionalKeysWindow(Win32Window):
        @Win32EventHandler(constants.WM_KEYDOWN)
        @Win32EventHandler(constants.WM_KEYUP)
        @Win32EventHandler(constants.WM_SYSKEYDOWN)
        @Win32EventHandler(constants.WM_SYSKEYUP)
        def _event_key(self, message: int, virtual_key: int, details: int) -> int | None:
            name = _US_KEYS.get(details >> 16 & 0x1FF)  # the ninth bit tells the keypad's / from the main one
            if name is None:
                return super()._event_key(message, virtual_key, details)
            if message in (constants.WM_KEYUP, constants.WM_SYSKEYUP):
                self.dispatch_event("on_key_release", ord(name), self._get_modifiers(details))
            elif not details & _WAS_DOWN:
                self.dispatch_event("on_key_press", ord(name), self._get_modifiers(details))
            return None

        def keyboard_layout(self) -> dict[str, str]:
            def code_point_at(scan_code: int) -> int:
                virtual_key = _user32.MapVirtualKeyW(scan_code, _SCAN_CODE_TO_VIRTUAL_KEY)
                return _user32.MapVirtualKeyW(virtual_key, _VIRTUAL_KEY_TO_CHARACTER) & 0xFFFF

            return _layout(code_point_at)

elif sys.platform == "darwin":

    class PositionalKeysWindow(pyglet.window.Window):
        def keyboard_layout(self) -> dict[str, str]:
            """Return no changes, because pyglet cannot read the layout on macOS."""
            return {}

else:
    from pyglet.libs.x11 import xlib
    from pyglet.window.xlib import XlibWindow

    _KEY_CODE_OFFSET, _LAYOUT_GROUP_BITS = 8, 0x6000
    _FUNCTION_KEYS = range(0xFF00, 0x10000)

    class PositionalKeysWindow(XlibWindow):
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            self._layout_group = 0
            self._symbols_down: dict[int, int] = {}
            super().__init__(*arguments, **keywords)

        def _event_text_symbol(self, event: xlib.XEvent) -> tuple[str | None, int]:
            text, symbol = super()._event_text_symbol(event)
            key_code, self._layout_group = event.xkey.keycode, event.xkey.state & _LAYOUT_GROUP_BITS
            if event.type == xlib.KeyRelease and key_code in self._symbols_down:
                # A key can change its symbol while it is down, as Alt does under Shift, and would never be released.
                return text, self._symbols_down.pop(key_code)
            name = _US_KEYS.get(key_code - _KEY_CODE_OFFSET)
            if name and (symbol or 0) not in _FUNCTION_KEYS:  # a key that is remapped to Esc or an arrow stays so
                symbol = ord(name)
            if event.type == xlib.KeyPress:
                self._symbols_down[key_code] = symbol
            return text, symbol

        def keyboard_layout(self) -> dict[str, str]:
            def code_point_at(scan_code: int) -> int:
                symbol, key_code = xlib.KeySym(), scan_code + _KEY_CODE_OFFSET
                event = xlib.XKeyEvent(display=self._x_display, keycode=key_code, state=self._layout_group)
                xlib.XLookupString(event, None, 0, ctypes.byref(symbol), None)
                return symbol.value  # X11's symbols are code points as far as Latin-1 goes

            return _layout(code_point_at)
