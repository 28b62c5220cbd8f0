"""Turns heaps of questions into whole cards. Every question ends on a card, or left over."""
