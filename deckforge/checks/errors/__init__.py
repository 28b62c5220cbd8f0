"""Faults that would make a deck print or play wrongly."""
