"""What the die, tokens, pawns, box, rule sheet and answer list share."""
