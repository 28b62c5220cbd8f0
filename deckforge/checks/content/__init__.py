"""Checks of what a deck says, a module per subject. Their errors stop every command."""
