"""The game as a print shop wants it: a piece a page, with bleed, die lines and specifications."""
