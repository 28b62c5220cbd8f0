"""A card's two faces: what fits on them, and how they are drawn."""
