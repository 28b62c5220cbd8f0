"""Turns a Draft into a Deck, and matches questions between versions of a deck."""
