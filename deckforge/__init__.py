"""Check, print, export and play quiz board games."""

__version__ = "1.0.0"
