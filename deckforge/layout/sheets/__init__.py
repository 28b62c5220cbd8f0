"""Imposition: double-sided pieces on sheets of paper."""
