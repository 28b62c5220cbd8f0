"""Tabletop Simulator: picture sheets, and a saved object that lays the game out."""
