"""Putting shapes on the screen with OpenGL. These modules know nothing of robots."""
