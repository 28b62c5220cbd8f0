"""Shows a stored number as the spreadsheet does: 1968, 50%, 007, 3/4.

Excel's format codes are read here because no well-kept library does it: openpyxl and xlrd only
hand them over, and ssf has had no release since 2020. Padding and colours are left out, as a card
has no column to line up.
"""

import math
import operator
import re
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckforge.model.draft import Oddity
from deckforge.workbook.formats.date_formats import DATE_CODE, Token, format_date
from deckforge.workbook.grid import Cell, Font, Number, make_plain_cell

GENERAL = "General"
BOOLEAN = "BOOLEAN"  # as LibreOffice names the format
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
    # East Asian dates and times. Which parts of a date they show depends on the region.
    **{n: f"[$-x-{n}]yyyy/m/d" for n in (*range(27, 32), *range(34, 37), *range(50, 59))},
    32: "h:mm",
    33: "h:mm:ss",
    **dict.fromkeys((37, 38, 41, 42), "#,##0_);(#,##0)"),
    **dict.fromkeys((39, 40, 43, 44), "#,##0.00_);(#,##0.00)"),
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
}

_TOKEN = rf'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|e[+-]|{DATE_CODE}|.'
_REGIONAL = re.compile(r"\[\$-x-(\d\d)\]")
_CONDITION = r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]"
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_PLACES = ("0", "#", "?")  # each stands for a digit; only 0 shows a needless zero
_GENERAL_WIDTH = 11
_LONGEST_PATTERN = 255  # Excel's own limit
_UNSHOWABLE = "########"
_ROUNDING = Context(prec=1500, rounding=ROUND_HALF_UP)  # room for any float in any pattern


class Region(NamedTuple):
    """What the author's computer decides, and the file does not record."""

    language: str = "en"
    decimal: str = "."
    thousands: str = ","
    short_date: str = SHORT_DATE
    true: str = "TRUE"
    false: str = "FALSE"
    built_in: Mapping[str, str] = {}  # its own patterns, by their numbers in BUILT_IN


class _Section(NamedTuple):
    """A part of a pattern between semicolons."""

    tokens: list[Token]
    condition: tuple[str, float] | None
    locale: str  # as in [$-405]
    is_date: bool


ENGLISH = Region()


def number_cell(number: Number, font: Font) -> Cell:
    """The cell as shown in English. It keeps its number if another region may show it otherwise."""
    text = format_number(number)
    cell = make_plain_cell(text, font)
    if text == _UNSHOWABLE:
        return cell._replace(oddity=Oddity.ERROR_VALUE)
    if any(section.is_date for section in _parse_sections(number.pattern)):
        return cell._replace(oddity=Oddity.DATE, number=number)
    if "." in text or "," in text or is_boolean(number):
        return cell._replace(number=number)
    return cell


def is_boolean(number: Number | None) -> bool:
    """LibreOffice saves its own format to Excel's files as the second of these."""
    return number is not None and number.pattern in (BOOLEAN, '"TRUE";"TRUE";"FALSE"')


def format_number(number: Number, region: Region = ENGLISH) -> str:
    value, pattern, from_1904 = number
    if not math.isfinite(value) or len(pattern) > _LONGEST_PATTERN:
        return _UNSHOWABLE
    if pattern == GENERAL:
        return _format_general(value, region)
    if is_boolean(number):
        return region.true if value else region.false
    if pattern.startswith(SHORT_DATE):
        pattern = pattern.replace(SHORT_DATE, region.short_date, 1)
    elif regional := _REGIONAL.match(pattern):
        pattern = region.built_in.get(regional[1], pattern)
    section, sign = _choose_section(value, _parse_sections(pattern))
    if section.is_date:
        try:
            text = format_date(value, section.tokens, section.locale, region.language, from_1904)
        except (OverflowError, ValueError):
            return _UNSHOWABLE
    else:
        text = _format_figure(Decimal(f"{abs(value):.15g}"), section.tokens, region)
        # What rounds to nothing has no sign, and nor has a text that stands for any number.
        text = sign + text.lstrip() if re.search("[1-9]", text) else text
    return re.sub(" +", " ", text).strip()


@lru_cache(maxsize=256)
def _parse_sections(pattern: str) -> list[_Section]:
    if pattern.lower() in ("standard", "@", ""):
        pattern = GENERAL
    parts: list[list[str]] = [[]]
    for piece in re.findall(_TOKEN, pattern):
        if piece == ";":
            parts.append([])
        else:
            parts[-1].append(piece)
    return [_parse_section(part) for part in parts[:3] if "@" not in part] or _parse_sections(
        GENERAL
    )


def _parse_section(pieces: list[str]) -> _Section:
    tokens, condition, locale = [], None, ""
    for piece in pieces:
        if found := re.fullmatch(_CONDITION, piece):
            condition = found[1], float(found[2])
        elif piece.startswith("[$"):
            currency, _, locale = piece[2:-1].partition("-")
            tokens.append(Token("", currency))
        elif piece[0] in '"\\_':
            text = {'"': piece.strip('"'), "\\": piece[1:], "_": " "}[piece[0]]
            tokens.append(Token("", text))
        elif piece[0] not in "[*" or re.fullmatch(DATE_CODE, piece.lower()):
            tokens.append(Token(piece.lower(), piece))
    is_date = any(re.fullmatch(DATE_CODE, token.code) for token in tokens)
    return _Section(tokens, condition, locale, is_date)


def _choose_section(value: float, sections: list[_Section]) -> tuple[_Section, str]:
    """The section, and the minus sign unless that section is for negative numbers alone."""
    sign = "-" if value < 0 else ""
    usual = [(">" if len(sections) > 2 else ">=", 0.0), ("<", 0.0)]
    for index, section in enumerate(sections[:2]):
        comparison, limit = section.condition or usual[index]
        if _COMPARISONS[comparison](value, limit):
            is_for_negatives = comparison in ("<", "<=", "=") and limit <= 0
            # After a condition of the author's, the second of two sections takes all the rest.
            is_rest = len(sections) == 2 and sections[0].condition and not section.condition
            return section, "" if is_for_negatives and not is_rest else sign
    return (_parse_sections(GENERAL)[0] if sections[-1].condition else sections[-1]), sign


def _format_general(value: float, region: Region) -> str:
    """As many digits as a column of the usual width shows, but a whole number in full."""
    sign, size = "-" if value < 0 else "", abs(value)
    text = f"{size:.15g}"
    if "e" in text or ("." in text and len(text) > _GENERAL_WIDTH):
        whole = len(str(int(size)))
        text = _strip_zeros(f"{size:.{max(_GENERAL_WIDTH - 1 - whole, 0)}f}")
        if whole > _GENERAL_WIDTH or (size < 1e-4 and float(text) != size):
            digits, _, exponent = f"{size:.5E}".partition("E")
            text = f"{_strip_zeros(digits)}E{exponent}"
    return sign + text.replace(".", region.decimal)


def _strip_zeros(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _format_figure(size: Decimal, tokens: list[Token], region: Region) -> str:
    codes = [token.code for token in tokens]
    size = size.scaleb(2 * codes.count("%"))
    if "general" in codes:
        text = _format_general(float(size), region)
        return "".join(text if token.code == "general" else token.text for token in tokens)
    for index, code in enumerate(codes):
        if code in ("e+", "e-"):
            return _format_scientific(
                size, tokens[:index], tokens[index], tokens[index + 1 :], region
            )
        if code == "/" and index and codes[index - 1] in _PLACES:
            return _format_fraction(size, tokens[:index], tokens[index + 1 :], region)
    return _format_decimal(size, tokens, region)


def _format_decimal(size: Decimal, tokens: list[Token], region: Region) -> str:
    """A comma between digits groups thousands, and each after the last divides by a thousand."""
    kept: list[Token] = []
    is_grouped = False
    for index, token in enumerate(tokens):
        if token.code != "," or not kept or kept[-1].code not in _PLACES:
            kept.append(token)
        elif _count_places(tokens[index + 1 : index + 2]):
            is_grouped = True
        else:
            size = size.scaleb(-3)
    before, after = _split_at_point(kept)
    whole, _, part = f"{_round_to(size, _count_places(after)):f}".partition(".")
    text = _fill_whole(whole.lstrip("0"), before, region.thousands if is_grouped else "")
    if after and not _count_places(before):
        text += whole.lstrip("0")
    digits = iter(part.rstrip("0"))
    filled = [next(digits, _fill_blank(each)) if _is_place(each) else each.text for each in after]
    has_decimals = any(shown for shown, each in zip(filled, after, strict=True) if _is_place(each))
    # A full stop with no place after it is punctuation, as in the ordinal 3.
    point = region.decimal if has_decimals else "" if _count_places(after) else "."
    return text + (point if after else "") + "".join(filled[1:])


def _format_scientific(
    size: Decimal, mantissa: list[Token], mark: Token, exponent: list[Token], region: Region
) -> str:
    """With ##0.0E+0, the exponent is a multiple of three."""
    before, after = _split_at_point(mantissa)
    step = _count_places(before) or 1
    power = size.adjusted() // step * step if size else 0
    if _round_to(size.scaleb(-power), _count_places(after)) >= 10**step:
        power += step
    sign = "-" if power < 0 else mark.text[1].strip("-")
    digits = _fill_whole(str(abs(power)), exponent)
    return f"{_format_decimal(size.scaleb(-power), mantissa, region)}{mark.text[0]}{sign}{digits}"


def _format_fraction(size: Decimal, above: list[Token], below: list[Token], region: Region) -> str:
    start = len(above)
    while start and _is_place(above[start - 1]):
        start -= 1
    end = 0
    while end < len(below) and (_is_place(below[end]) or below[end].text.isdecimal()):
        end += 1
    front, rest = above[:start], "".join(token.text for token in below[end:])
    whole = int(size) if _count_places(front) else 0
    fixed = "".join(token.text for token in below[:end])
    if fixed.isdecimal() and (bottom := int(fixed)):
        top = int(_round_to((size - whole) * bottom, 0))
    else:
        top, bottom = Fraction(size - whole).limit_denominator(10**end - 1 or 1).as_integer_ratio()
    if _count_places(front) and top in (0, bottom):
        whole += bool(top)
        return (_format_decimal(Decimal(whole), front, region) if whole else "0") + rest
    return f"{_format_decimal(Decimal(whole), front, region)}{top}/{bottom}{rest}"


def _fill_whole(digits: str, tokens: list[Token], separator: str = "") -> str:
    """From the right. The first place takes all the digits that are left."""
    places = [index for index, token in enumerate(tokens) if _is_place(token)]
    shown, count = [token.text for token in tokens], 0
    for index in reversed(places):
        cut = 0 if index == places[0] else -1
        own, digits = digits[cut:] or _fill_blank(tokens[index]), digits[:cut]
        shown[index] = ""
        for digit in reversed(own):
            shown[index] = digit + (separator if count and not count % 3 else "") + shown[index]
            count += 1
    return "".join(shown)


def _split_at_point(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The second part begins with the point."""
    point = next((index for index, token in enumerate(tokens) if token.code == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _round_to(size: Decimal, places: int) -> Decimal:
    return _ROUNDING.quantize(size, Decimal(1).scaleb(-places))


def _is_place(token: Token) -> bool:
    return token.code in _PLACES


def _count_places(tokens: Sequence[Token]) -> int:
    return sum(map(_is_place, tokens))


def _fill_blank(place: Token) -> str:
    return "0" if place.code == "0" else ""
