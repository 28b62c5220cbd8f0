"""The one writer that changes a deck in its author's own file."""
