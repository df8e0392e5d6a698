"""What is drawn beside the field."""
