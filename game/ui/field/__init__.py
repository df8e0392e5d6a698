"""Drawing a world, and working on it with the mouse."""
