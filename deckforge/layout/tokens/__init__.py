"""The ring game's double-sided tokens."""
