"""Finds the questions in running text: a Word document or a text file."""
