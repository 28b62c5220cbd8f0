"""Sheets of a heap that do not have one question in each row."""
