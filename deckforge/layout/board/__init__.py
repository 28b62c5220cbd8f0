"""The board on paper and on screen, drawn from the engine's own."""
