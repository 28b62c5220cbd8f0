"""Pawns that fold up like tents."""
