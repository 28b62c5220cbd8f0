"""The list of every question with its answer."""
