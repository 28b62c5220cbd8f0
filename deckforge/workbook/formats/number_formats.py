"""Shows a stored number as the spreadsheet does: 1968, 50%, 007, 3/4."""

import math
import re
from functools import lru_cache

from deckforge.model.draft import Oddity
from deckforge.workbook.grid import Cell, Font, Number, plain_cell

GENERAL = "General"
SHORT_DATE = "m/d/yyyy"  # stands for the short date of the author's own region

# openpyxl has this table too, but importing it takes longer than reading 2,400 questions.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: '"$"#,##0_);("$"#,##0)',
    6: '"$"#,##0_);[Red]("$"#,##0)',
    7: '"$"#,##0.00_);("$"#,##0.00)',
    8: '"$"#,##0.00_);[Red]("$"#,##0.00)',
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: SHORT_DATE,
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{SHORT_DATE} h:mm",
    **dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy/m/d"),  # East Asian dates
    **dict.fromkeys((37, 38, 41, 42), "#,##0_);(#,##0)"),
    **dict.fromkeys((39, 40, 43, 44), "#,##0.00_);(#,##0.00)"),
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
}

_LITERAL = r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]'
_NOT_CODES = re.compile(f"{_LITERAL}|general", re.IGNORECASE)
_DATE_STOP = re.compile(rf"({_LITERAL}|(?<=s)\.0)|[.,]", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?<=\d)[.,](?=\d)")
_GENERAL_WIDTH = 11
_LONGEST_PATTERN = 255  # Excel's own limit
_UNSHOWABLE = "########"


def number_cell(number: Number, font: Font) -> Cell:
    text = shown(number)
    cell = plain_cell(text, font)
    if text == _UNSHOWABLE:
        return cell._replace(oddity=Oddity.ERROR_VALUE)
    if _is_date(number.pattern):
        regional = number.pattern.startswith(SHORT_DATE)
        return cell._replace(oddity=Oddity.DATE, number=number if regional else None)
    if not text.isdecimal() and _SEPARATOR.search(text) and _has_separator(number.pattern):
        return cell._replace(number=number)
    return cell


def regional_text(number: Number, decimal: str, thousands: str, short_date: str) -> str:
    if _is_date(number.pattern):
        return shown(number._replace(pattern=number.pattern.replace(SHORT_DATE, short_date)))
    return _SEPARATOR.sub(lambda found: decimal if found[0] == "." else thousands, shown(number))


def shown(number: Number) -> str:
    """With English separators and month names."""
    value, pattern, from_1904 = number
    if not math.isfinite(value) or len(pattern) > _LONGEST_PATTERN:
        return _UNSHOWABLE
    if _is_general(pattern):
        text, pattern = f"{value + 0:.15g}", GENERAL
        if "e" not in text and (len(text) <= _GENERAL_WIDTH or "." not in text):
            return text
    from xlfmt import format_value

    if _is_date(pattern):  # xlfmt drops the full stops of d.m.yyyy unless they are escaped
        pattern = _DATE_STOP.sub(lambda found: found[1] or f"\\{found[0]}", pattern)
    try:
        return re.sub(" +", " ", format_value(value, pattern, date1904=from_1904)).strip()
    except (ArithmeticError, ValueError, LookupError):
        return _UNSHOWABLE


def _is_general(pattern: str) -> bool:
    return pattern.lower() in ("general", "standard", "@", "")


@lru_cache(maxsize=256)
def _is_date(pattern: str) -> bool:
    codes = _NOT_CODES.sub("", pattern[:_LONGEST_PATTERN])
    return not _is_general(pattern) and bool(re.search("[dmyhs]", codes, re.IGNORECASE))


def _has_separator(pattern: str) -> bool:
    """A full stop that the format spells out, as in 00\\.00, is the same in every region."""
    return not re.search(r'\\[.,]|"[.,]"', pattern)
