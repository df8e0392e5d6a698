"""The values that players make and save: levels, teams, recordings, missions and outcomes."""
