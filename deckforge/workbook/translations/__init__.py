"""Finds a workbook's translations, in columns or on sheets, and pairs them with its questions."""
