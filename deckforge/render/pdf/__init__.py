"""Paints Drawings as PDF: searchable text in embedded fonts, the same bytes every time."""
