"""Missions: attempting one, its exam, their order, and playing their recorded solutions."""
