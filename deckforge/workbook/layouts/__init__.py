"""Finds the questions in sheets of cells, however people have laid them out."""
