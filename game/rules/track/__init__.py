"""Racing: the track as a piece, its keys in a level, and its rule set."""
