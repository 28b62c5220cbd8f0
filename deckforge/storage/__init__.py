"""Writes files whole or not at all, and knows the user's data folder."""
