"""One fight between two teams: a battle with its replay, or a game of territory."""
