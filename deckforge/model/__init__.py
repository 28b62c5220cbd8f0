"""What a deck is: plain data, with no I/O."""
