"""Shows a count of days as the spreadsheet does: 9.11.1989, 18:00, 9. listopadu 1989."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from locale import windows_locale
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

DATE_CODE = r"am/pm|a/p|y+|m+|d+|h+|s+|a{3,4}|\[(?:h+|m+|s+)\]"

_SYSTEM_DATE, _SYSTEM_TIME = ("f800", "x-sysdate"), ("f400", "x-systime")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = 86_400
_FALSE_LEAP_DAY = 60  # Excel counts a 29 February 1900


class Token(NamedTuple):
    """A piece of a number format: its code in lower case, or none for plain text, and as typed."""

    code: str
    text: str


def format_date(
    days: float, tokens: list[Token], locale: str, language: str, from_1904: bool
) -> str:
    """Names are in the language of the format's `locale`, as in [$-405], or else in `language`."""
    if days < 0:
        raise ValueError("Excel shows no date before its first")
    tokens = _mark_minutes_and_decimals(tokens)
    codes = {token.code for token in tokens}
    decimals = max((len(code) - 1 for code in codes if code.startswith(".0")), default=0)
    # Excel rounds to the last digit of the seconds, and cuts off the larger units.
    seconds, part = divmod(int(days * _DAY * 10**decimals + 0.5), 10**decimals)
    first = datetime(1899, 12, 31 if days < _FALSE_LEAP_DAY else 30)
    moment = (datetime(1904, 1, 1) if from_1904 else first) + timedelta(seconds=seconds)
    if (locale := locale.lower().partition(",")[0]) in _SYSTEM_DATE + _SYSTEM_TIME:
        return _format_as_system(moment, language, is_time=locale in _SYSTEM_TIME)
    language = _find_language(locale) or language
    shown = []
    for code, text in tokens:
        if code.startswith("["):
            text = f"{seconds // _SECONDS[code[1]]:0{len(code) - 2}}"
        elif code.startswith(".0"):
            text = f".{part:0{decimals}}"
        elif re.fullmatch(f"{DATE_CODE}|:m+", code):
            text = _format_digits(code, moment, codes) or _format_name(
                code, moment, codes, language
            )
        shown.append(text)
    return "".join(shown)


def _mark_minutes_and_decimals(tokens: list[Token]) -> list[Token]:
    """An m after hours or before seconds gets the code :m, and the seconds' .00 becomes one."""
    joined: list[Token] = []
    for token in tokens:
        last = [each.code.strip("[]") for each in joined[-2:]]
        if token.code == "0" and re.fullmatch(r"s+ \.0{0,2}", " ".join(last)):
            token = Token(joined.pop().code + "0", "")
        joined.append(token)
    places = [index for index, token in enumerate(joined) if re.fullmatch(DATE_CODE, token.code)]
    units = ["", *(joined[index].code.strip("[")[0] for index in places), ""]
    for index, before, after in zip(places, units, units[2:], strict=False):
        if joined[index].code in ("m", "mm") and (before == "h" or after == "s"):
            joined[index] = Token(f":{joined[index].code}", "")
    return joined


def _format_digits(code: str, moment: datetime, codes: set[str]) -> str:
    """Nothing, if the code stands for a name."""
    unit, width = code[0], len(code.lstrip(":"))
    if unit == "y":
        return str(moment.year)[0 if width > 2 else 2 :]
    if unit == "a" or (unit in "md" and width > 2):
        return ""
    hour = moment.hour if codes.isdisjoint(("am/pm", "a/p")) else moment.hour % 12 or 12
    values = {"m": moment.month, "d": moment.day, "h": hour, ":": moment.minute, "s": moment.second}
    return f"{values[unit]:0{min(width, 2)}}"


def _format_name(code: str, moment: datetime, codes: set[str], language: str) -> str:
    if code == "a/p":
        return "AP"[moment.hour >= 12]
    names = _load_locale(language)
    if code == "am/pm":
        return str(names.day_periods["format"]["abbreviated"]["am" if moment.hour < 12 else "pm"])
    width: Literal["abbreviated", "wide"] = "abbreviated" if len(code) == 3 else "wide"
    if code[0] != "m":
        is_one_sign = code == "aaa"  # a Japanese weekday
        return str(names.days["format"]["narrow" if is_one_sign else width][moment.weekday()])
    # Beside its day, a month is declined in some languages: listopad, but 9. listopadu.
    context = "stand-alone" if codes.isdisjoint(("d", "dd")) else "format"
    month = str(names.months[context][width][moment.month])
    return month[0].upper() if len(code) == 5 else month


def _format_as_system(moment: datetime, language: str, *, is_time: bool) -> str:
    """The codes after [$-F800] are only a stand-in for the long date of the reader's computer."""
    from babel import dates

    if is_time:
        text = dates.format_time(moment.time(), "medium", locale=_load_locale(language))
    else:
        text = dates.format_date(moment.date(), "full", locale=_load_locale(language))
    return text.replace("\u202f", " ")


def _find_language(locale: str) -> str | None:
    """From Windows' number for it, in hexadecimal after any calendar's, or a tag such as cs-CZ."""
    if re.fullmatch("[0-9a-f]+", locale) and not re.fullmatch("[a-f]{2}", locale):
        locale = windows_locale.get(int(locale, 16) & 0xFFFF, "")
    found = re.match(r"([a-z]{2,3})(?:[-_]|$)", locale)
    return found[1] if found else None


def _load_locale(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError, ValueError):
        return Locale(language)
    return Locale("en")
