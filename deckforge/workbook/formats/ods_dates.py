"""The dates of an OpenDocument spreadsheet as Excel would store them, to show in another language.

A cell holds its date as it was last shown. That is kept, unless an English computer showed it.
"""

import re
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from deckforge.workbook.formats.archive import read_attributes, strip_namespace
from deckforge.workbook.formats.number_formats import SHORT_DATE, format_number
from deckforge.workbook.grid import Number

_CODES = {  # short and long
    "day": ("d", "dd"),
    "day-of-week": ("ddd", "dddd"),
    "month": ("m", "mm"),
    "year": ("yy", "yyyy"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
}
_ENGLISH_TIME = 'hh":"mm":"ss" "AM/PM'  # how the computer's own format is saved, with no mark
_DURATION = r"PT(\d+)H(\d+)M(\d+(?:\.\d+)?)S"
_WORD = r"[^\W\d]+"


def read_date_pattern(style: Element) -> str:
    """Empty if the style names its language, and so looks the same on every computer."""
    own, pattern = read_attributes(style), ""
    if "language" in own:
        return ""
    for part in style:
        tag, values = strip_namespace(part.tag), read_attributes(part)
        if tag in _CODES:
            pattern += "mm" * (values.get("textual") == "true")
            pattern += _CODES[tag][values.get("style") == "long"]
        elif tag == "text":
            pattern += part.text if part.text == "/" else f'"{part.text or ""}"'
    if own.get("format-source") == "language" and "h" not in pattern:
        return f"[$-F800]{pattern}" if "mmm" in pattern else SHORT_DATE
    return f"[$-F400]{pattern}" if pattern == _ENGLISH_TIME else pattern


def read_date_number(values: dict[str, str], pattern: str, shown: str) -> Number | None:
    if not pattern or (days := _count_days(values)) is None:
        return None
    number = Number(days, pattern)
    english = format_number(number)
    names = re.findall(_WORD, english)
    return number if english == shown or (names and names == re.findall(_WORD, shown)) else None


def _count_days(values: dict[str, str]) -> float | None:
    try:
        if found := re.fullmatch(_DURATION, values.get("time-value", "")):
            hours, minutes, seconds = map(float, found.groups())
            return (hours * 3600 + minutes * 60 + seconds) / 86_400
        moment = datetime.fromisoformat(values.get("date-value", "")).replace(tzinfo=None)
    except ValueError:
        return None
    return (moment - datetime(1899, 12, 30)) / timedelta(days=1)
