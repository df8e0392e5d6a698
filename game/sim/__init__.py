"""The world and its tick: bodies, senses, weapons and scripted enemies."""
