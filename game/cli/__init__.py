"""The command line's commands. Each one loads its inputs, runs a session and reports the result."""
