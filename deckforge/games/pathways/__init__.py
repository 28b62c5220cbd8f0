"""The pathways game: climb five levels, then answer the double and the triple question."""
