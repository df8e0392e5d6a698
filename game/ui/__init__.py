"""The pyglet window: screens, field drawing, panels and sound. It draws frames and submits commands."""

import OpenGL
import pyglet

# Both check every GL call for errors unless told not to before they load it.
pyglet.options.debug_gl = False
OpenGL.ERROR_CHECKING = False
