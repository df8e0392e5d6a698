"""Brains living, being judged and being bred on a level, and all that a player does to that."""
