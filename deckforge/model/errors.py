"""Failures that a user can cause. Each message names the cause and the way out."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from deckforge.model.findings import Finding


class DeckforgeError(Exception):
    """The base of every error that deckforge raises on purpose."""


class UnreadableFileError(DeckforgeError):
    """A file is missing, damaged, too large, ambiguous or of the wrong kind."""


class UnwritableFileError(DeckforgeError):
    """An output cannot be written; the earlier file is untouched."""


class BadChoiceError(DeckforgeError):
    """An option, a setting or a template holds a value that cannot be used."""


class FaultyDeckError(DeckforgeError):
    """The deck has errors, so it cannot be printed, exported or played."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        count = len(findings)
        super().__init__(f"The deck has {count} error{'' if count == 1 else 's'}.")
        self.findings = tuple(findings)
