"""What differs between operating systems. These modules use private names of pyglet, whose version is pinned."""
