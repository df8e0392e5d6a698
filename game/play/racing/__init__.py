"""Making a track for one driver."""
