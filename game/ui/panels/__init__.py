"""The panels beside the training field."""
