"""Races, and tracks that are made for one driver."""
