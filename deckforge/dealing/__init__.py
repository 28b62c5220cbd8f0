"""Turns heaps of questions into cards."""
