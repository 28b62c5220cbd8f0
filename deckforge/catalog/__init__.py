"""Finds and loads templates and sample decks; picks the game that fits a deck."""
