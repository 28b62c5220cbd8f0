"""Turns a file into a Draft: one module per format, then the layout of its cells."""
