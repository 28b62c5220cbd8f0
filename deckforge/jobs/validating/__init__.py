"""Validating: a deck's findings and summary, as data and as a web page."""
