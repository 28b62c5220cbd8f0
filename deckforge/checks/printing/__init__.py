"""Checks of what a card can hold and a font can draw. Their errors stop only drawing."""
