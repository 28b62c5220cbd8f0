"""The ring game's board: a square of spaces around a sunburst."""
