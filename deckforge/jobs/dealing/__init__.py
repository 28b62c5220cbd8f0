"""Dealing banks of questions into a deck workbook."""
