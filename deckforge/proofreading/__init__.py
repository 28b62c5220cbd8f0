"""A reader's way through a deck: progress and flags."""
