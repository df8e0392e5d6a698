"""The learners, which improve controllers from scores."""
