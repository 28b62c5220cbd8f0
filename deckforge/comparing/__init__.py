"""Two versions of a deck: what changed, which cards print differently, and a print's record."""
