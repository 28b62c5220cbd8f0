"""EAN-13 numbers, of which an ISBN is one kind."""

import re

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quote


def parse_barcode(text: str) -> str:
    """Its 13 digits. The check digit is never supplied: it is there to catch a slip in typing."""
    digits = re.sub(r"(?i)^(isbn|ean|gtin)(-13)?:?|[\s‐–-]", "", text.strip())
    if not re.fullmatch("[0-9]{13}", digits):
        raise BadChoiceError(
            f"{quote(text)} is not an EAN-13 barcode. Write all 13 digits; to keep a 0 at the "
            "start, type an apostrophe before it."
        )
    due = -sum(int(digit) * (3 if n % 2 else 1) for n, digit in enumerate(digits[:12])) % 10
    if int(digits[12]) != due:
        raise BadChoiceError(
            f"The barcode {digits} has a wrong digit: its first 12 would end in {due}. "
            "Compare it with the number that you were given."
        )
    return digits
