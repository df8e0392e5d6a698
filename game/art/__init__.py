"""How the game looks, as shapes. It needs no display, so the window and exported clips draw with the same code."""
