"""Everything that is played on a field. Each kind of play is a `Session`."""
