"""Two teams against each other, with no learning: battles, races and territory."""
