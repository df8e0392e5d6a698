"""The campaign's screens: the list of missions, a mission, its exam, and the field guide."""
