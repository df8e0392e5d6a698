"""Choosing teams, levels and seeds."""
