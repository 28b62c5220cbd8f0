"""The ring game: collect six tokens, then head for the centre."""
