"""One class for each thing that can fill the window."""
