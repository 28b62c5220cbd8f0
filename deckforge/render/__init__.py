"""Paints a Drawing as PDF, SVG or a picture."""
