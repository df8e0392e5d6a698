"""Many battles at once: tournaments and sparring."""
