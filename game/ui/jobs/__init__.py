"""Long work that goes on in the background, for the window to look in on."""
