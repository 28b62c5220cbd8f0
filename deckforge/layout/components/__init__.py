"""A module for each file that `deckforge print` makes. Each but the cards' has a `lay_out(job)`."""
