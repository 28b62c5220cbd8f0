"""The steps that several jobs share: finding, loading and fitting a deck, and writing files."""
