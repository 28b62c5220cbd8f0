"""Cuts a text into words, numbers and signs, and reads variants that are numbers."""

import re
from collections.abc import Sequence
from functools import cache

_BREAKS = r"""\s.?!:,;"'“”„‘’‚«»‹›()\[\]{}\-–—…/\\_&%°、。「」『』・？！，：（）؟،¿¡+*×÷=<>^"""
_TOKEN = re.compile(
    rf"(?<![^\s(])[-−]?\d+(?:[.,/:]\d+)*(?![^{_BREAKS}])"  # a number
    r"|(?:[A-Z]\.){2,}"  # U.S.A.
    rf"|[^{_BREAKS}]+(?:['’][^{_BREAKS}]+|\++(?!\w))?"  # a word, with its 's or ++
    r"|[.?!+*×÷=<>^%]|(?<=\d)[-–](?=\d)"  # a sentence's end, or a sign
)
_SPACED_NUMBERS = re.compile(r" (?<=\d )(?:(?=\d{3}\b)|([-–/:]) (?=\d))")  # 1 000 and 7 - 1
_THOUSANDS = re.compile(r"[,.](?=\d{3}\b)")
_ROMAN = re.compile("(?=..|[VX])X{0,3}(?:IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def split_chunks(text: str) -> list[str]:
    """What stands between spaces. Most chunks recur, so that each is cut into tokens only once."""
    if not text.isascii() and any("\u0e00" <= c < "\u1800" or c >= "\u3000" for c in set(text)):
        text = _compile_unspaced().sub(_insert_spaces, text)
    return _SPACED_NUMBERS.sub(_close_gap, text.replace("\xa0", " ")).split()


def split_tokens(chunk: str) -> list[str]:
    return [chunk] if chunk.isalnum() else _TOKEN.findall(chunk)


def spell_number(token: str) -> str | None:
    """One spelling for 1,000 and 1000, and for IV and 4."""
    if token.lstrip("-−")[:1].isdigit():
        return _THOUSANDS.sub("", token.lower()).replace("−", "-").replace(",", ".")
    if _ROMAN.fullmatch(token):
        units = token.lstrip("X")
        return str(10 * (len(token) - len(units)) + _ROMAN_UNITS.index(units))
    return None


def _close_gap(gap: re.Match[str]) -> str:
    return gap[1] or ""


@cache
def _compile_unspaced() -> re.Pattern[str]:
    """Thai, Lao, Burmese, Khmer, Chinese and Japanese. Slow to compile, so left until needed."""
    return re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3400-\u9fff]+|[ぁ-ゟ]+|[ァ-ヿ]+")


def _insert_spaces(run: re.Match[str]) -> str:
    """Without spaces to go by, each pair of characters is a word. Katakana spells whole words."""
    text = run[0]
    if len(text) == 1 or "ァ" <= text[0] <= "ヿ":
        return f" {text} "
    return f" {' '.join(text[start : start + 2] for start in range(len(text) - 1))} "


_NUMBER = re.compile(r"(\D{0,12}?)([-−]?\d{1,15}(?:[.,\s]\d{3}(?!\d))*(?:[.,]\d{1,15})?)(\D*)")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:[.,]\d{3})+")
_ORDINAL = re.compile(r"^(?:st|nd|rd|th)\b")


def parse_numbers(variants: Sequence[str]) -> list[float] | None:
    """The variants' values, if each is one number with the same unit: `$5`, `1,200 km`, `3rd`."""
    numbers, units = [], set()
    for variant in variants:
        if not (parts := _NUMBER.fullmatch(variant)):
            return None
        numbers.append("".join(parts[2].split()).replace("−", "-"))
        # Three letters tell units apart, and let `1 year` stand beside `2 years`.
        units.add((parts[1].casefold(), _ORDINAL.sub("", parts[3]).strip().casefold()[:3]))
    if len(units) != 1:
        return None
    # 1.250 is a thousand and a quarter beside 900, but one and a quarter beside 1.5.
    grouped = all(_GROUPED.fullmatch(n) or n.lstrip("-").isdigit() for n in numbers)
    return [_parse_number(number, grouped) for number in numbers]


def _parse_number(number: str, grouped: bool) -> float:
    groups = re.split("[.,]", number)
    decimals = "" if grouped or len(groups) == 1 else groups.pop()
    return float(f"{''.join(groups)}.{decimals}")
