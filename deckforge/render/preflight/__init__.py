"""Reads a written file back, with other libraries than wrote it, and holds it against a profile."""
