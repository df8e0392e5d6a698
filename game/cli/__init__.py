"""The commands. Each parses its arguments, runs a mode and reports."""
