"""What comes up over a screen: questions, waits and notices."""
