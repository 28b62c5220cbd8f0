"""Fonts, shaping and line breaking. Knows nothing of cards or PDF.

`typesetter` turns text into shaped words, and `lines` breaks those into lines. The other modules
each serve one step of that.
"""
