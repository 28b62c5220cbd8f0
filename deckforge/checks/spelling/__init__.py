"""Spelling: the Hunspell dictionaries on this computer, and telling a slip from a name."""
