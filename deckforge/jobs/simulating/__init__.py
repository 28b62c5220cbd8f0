"""Simulation: how long a match lasts, how fair it is, and how many cards it needs."""
