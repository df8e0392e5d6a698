"""Levels, teams and settings on disk: parse, validate, write."""
