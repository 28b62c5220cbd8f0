"""Word's equations (Office Math) as one line of text: ½, (a+b)/2, x², √(x+1)."""

import re
from collections.abc import Callable
from unicodedata import normalize
from xml.etree.ElementTree import Element

from deckforge.model.raised_text import shift_text
from deckforge.workbook.formats.archive import read_attributes, strip_namespace

_FRACTIONS = {normalize("NFKC", each).replace("⁄", "/"): each for each in "½⅓⅔¼¾⅛⅜⅝⅞"}
_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\|"
_UNSEEN = ("del", "moveFrom")


def write_equation(element: Element) -> str:
    tag = strip_namespace(element.tag)
    if tag == "t":
        return element.text or ""
    if tag.endswith("Pr") or tag in _UNSEEN:
        return ""
    if tag in _STRUCTURES:
        return _STRUCTURES[tag](element)
    parts = [
        (strip_namespace(child.tag), text) for child in element if (text := write_equation(child))
    ]
    line = ""
    for index, (kind, text) in enumerate(parts):
        after = parts[index + 1][1] if index + 1 < len(parts) else ""
        line += _set_apart(text, kind, line, after)
    return line


def _set_apart(text: str, kind: str, before: str, after: str) -> str:
    """On one line, a fraction or a root must not run into its neighbours: (1/5)x is not 1/5x."""
    if kind == "rad" and text[0] != "√" and before[-1:].isalnum():
        text = f"·{text}"  # else its degree would be a power of what stands before it
    if kind == "rad" or (kind == "sSup" and re.search(r"\^[-−\d.]+$", text)):
        return f"{text}·" if after[:1].isalnum() else text
    if kind != "f" or text in _FRACTIONS.values():
        return text
    if before[-1:].isdecimal() and re.fullmatch(r"\d+/\d+", text):
        return f"\xa0{text}"  # a mixed number
    touches = re.search(r"[\w)]$|[/÷:] *$", before) or re.match(r"[\w(√!]", after)
    return f"({text})" if touches else text


def _write_part(element: Element, name: str) -> str:
    return "".join(_write_parts(element, name)).strip()


def _write_parts(element: Element, name: str) -> list[str]:
    return [write_equation(child) for child in element if strip_namespace(child.tag) == name]


def _read_setting(element: Element, name: str, default: str) -> str:
    own = [each for child in element if strip_namespace(child.tag).endswith("Pr") for each in child]
    return next(
        (read_attributes(e).get("val", "") for e in own if strip_namespace(e.tag) == name), default
    )


def _write_operand(text: str) -> str:
    """In brackets, unless it is one number or one letter, with any power."""
    is_one = re.fullmatch(rf"(\d+([.,]\d+)?|[^\W\d]|{_BRACKETED})[²³¹⁰-₉]*|.?", text)
    return text if is_one else f"({text})"


def _add_scripts(base: str, lowered: str, raised: str) -> str:
    base += shift_text(lowered, "sub", is_formula=True)
    return base + shift_text(raised, "super", base, is_formula=True)


def _write_fraction(element: Element) -> str:
    top, bottom = _write_part(element, "num"), _write_part(element, "den")
    if _read_setting(element, "type", "bar") == "noBar":
        return f"{top} over {bottom}"
    return _FRACTIONS.get(f"{top}/{bottom}") or f"{_write_operand(top)}/{_write_operand(bottom)}"


def _write_scripts(element: Element) -> str:
    base = _write_part(element, "e")
    # Word takes a whole word as the base, as in cm² or CO₂. Only a sum or the like needs brackets.
    is_compound = re.search(r".[-−+/·×√]|^√", re.sub(_BRACKETED, "x", base))
    base = f"({base})" if is_compound else base
    return _add_scripts(base, _write_part(element, "sub"), _write_part(element, "sup"))


def _write_root(element: Element) -> str:
    degree = _write_part(element, "deg")
    sign = "√" if degree == "2" else shift_text(degree, "super", is_formula=True) + "√"
    return sign + _write_operand(_write_part(element, "e"))


def _write_brackets(element: Element) -> str:
    inside = _read_setting(element, "sepChr", "|").join(_write_parts(element, "e"))
    return _read_setting(element, "begChr", "(") + inside + _read_setting(element, "endChr", ")")


def _write_sum_or_integral(element: Element) -> str:
    sign = _add_scripts(
        _read_setting(element, "chr", "∫"), *(_write_part(element, n) for n in ("sub", "sup"))
    )
    return f"{sign}\xa0{_write_part(element, 'e')}"


def _write_function(element: Element) -> str:
    argument = _write_part(element, "e")
    return _write_part(element, "fName") + ("" if argument.startswith("(") else "\xa0") + argument


def _add_mark(element: Element, mark: str) -> str:
    return "".join(character + mark for character in _write_part(element, "e"))


_STRUCTURES: dict[str, Callable[[Element], str]] = {
    "f": _write_fraction,
    "sSup": _write_scripts,
    "sSub": _write_scripts,
    "sSubSup": _write_scripts,
    "sPre": lambda e: (
        _add_scripts("", _write_part(e, "sub"), _write_part(e, "sup")) + _write_part(e, "e")
    ),
    "limLow": lambda e: _add_scripts(_write_part(e, "e"), _write_part(e, "lim"), ""),
    "limUpp": lambda e: _add_scripts(_write_part(e, "e"), "", _write_part(e, "lim")),
    "rad": _write_root,
    "d": _write_brackets,
    "nary": _write_sum_or_integral,
    "func": _write_function,
    "acc": lambda e: _add_mark(e, _read_setting(e, "chr", "\u0302")),
    "bar": lambda e: _add_mark(
        e, "\u0305" if _read_setting(e, "pos", "bot") == "top" else "\u0332"
    ),
    "eqArr": lambda e: "; ".join(_write_parts(e, "e")),
    "m": lambda e: "; ".join(_write_parts(e, "mr")),
    "mr": lambda e: ", ".join(_write_parts(e, "e")),
}
