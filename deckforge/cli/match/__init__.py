"""A match in the terminal: the board, the cards, the prompts and the loop that hosts them."""
