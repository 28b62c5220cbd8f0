"""Fonts, shaping and line breaking. Knows nothing of cards or PDF."""
