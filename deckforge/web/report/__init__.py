"""The validation report as one web page."""
