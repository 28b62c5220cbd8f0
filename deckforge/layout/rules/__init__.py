"""The rule sheet."""
