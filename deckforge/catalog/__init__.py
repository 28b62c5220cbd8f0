"""Loads templates and finds the sample decks."""
