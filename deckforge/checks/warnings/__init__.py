"""What is probably a mistake."""
