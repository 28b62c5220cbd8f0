"""Cards without a board: they print and can be proofread, but there is no match."""
