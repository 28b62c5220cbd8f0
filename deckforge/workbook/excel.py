"""What reading, writing and changing an xlsx file must agree on: limits, escapes, row heights."""

import math
import re

MAX_CHARACTERS, MAX_ROW, MAX_COLUMN = 32_767, 1_048_576, 16_384  # Excel calls more damaged
TALLEST_ROW = 409  # points
LONGEST_LIST = 255  # characters of a drop-down's choices, where they are typed out
CATEGORY_LIST = "Lists"  # the hidden sheet with the choices that cannot be

_LINE, _PADDING = 15, 5  # points
_FILLED = 0.92  # of a column's width in characters, since words wrap early
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
# What XML cannot carry or would change, and an underscore that would start such an escape.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def escape_text(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def unescape_text(text: str) -> str:
    if "_x" not in text:
        return text
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def is_listable(choice: str) -> bool:
    return choice.isprintable() and not set(choice) & set(',;"')


def estimate_height(text: str, width: float) -> int:
    """In points, of a row that shows all this text in a column of so many characters."""
    if not text.isascii():
        text += " " * sum(character >= "\u2e80" for character in text)  # CJK is twice as wide
    lines = sum(math.ceil(len(line) / max(width * _FILLED, 1)) or 1 for line in text.split("\n"))
    return min(lines * _LINE + _PADDING, TALLEST_ROW)
