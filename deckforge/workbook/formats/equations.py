"""Word's equations (Office Math) as one line of text: ½, (a+b)/2, x², √(x+1)."""

import re
from collections.abc import Callable
from unicodedata import normalize
from xml.etree.ElementTree import Element

from deckforge.model.raised_text import shift_text
from deckforge.workbook.formats.archive import attributes, local

_FRACTIONS = {normalize("NFKC", each).replace("⁄", "/"): each for each in "½⅓⅔¼¾⅛⅜⅝⅞"}
_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|\|[^|]*\|"
_UNSEEN = ("del", "moveFrom")


def equation_text(element: Element) -> str:
    tag = local(element.tag)
    if tag == "t":
        return element.text or ""
    if tag.endswith("Pr") or tag in _UNSEEN:
        return ""
    if tag in _STRUCTURES:
        return _STRUCTURES[tag](element)
    parts = [(local(child.tag), text) for child in element if (text := equation_text(child))]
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


def _part(element: Element, name: str) -> str:
    return "".join(_parts(element, name)).strip()


def _parts(element: Element, name: str) -> list[str]:
    return [equation_text(child) for child in element if local(child.tag) == name]


def _setting(element: Element, name: str, default: str) -> str:
    own = [each for child in element if local(child.tag).endswith("Pr") for each in child]
    return next((attributes(e).get("val", "") for e in own if local(e.tag) == name), default)


def _operand(text: str) -> str:
    """In brackets, unless it is one number or one letter, with any power."""
    is_one = re.fullmatch(rf"(\d+([.,]\d+)?|[^\W\d]|{_BRACKETED})[²³¹⁰-₉]*|.?", text)
    return text if is_one else f"({text})"


def _with_scripts(base: str, lowered: str, raised: str) -> str:
    base += shift_text(lowered, "sub", is_formula=True)
    return base + shift_text(raised, "super", base, is_formula=True)


def _fraction(element: Element) -> str:
    top, bottom = _part(element, "num"), _part(element, "den")
    if _setting(element, "type", "bar") == "noBar":
        return f"{top} over {bottom}"
    return _FRACTIONS.get(f"{top}/{bottom}") or f"{_operand(top)}/{_operand(bottom)}"


def _scripts(element: Element) -> str:
    base = _part(element, "e")
    # Word takes a whole word as the base, as in cm² or CO₂. Only a sum or the like needs brackets.
    is_compound = re.search(r".[-−+/·×√]|^√", re.sub(_BRACKETED, "x", base))
    base = f"({base})" if is_compound else base
    return _with_scripts(base, _part(element, "sub"), _part(element, "sup"))


def _root(element: Element) -> str:
    degree = _part(element, "deg")
    sign = "√" if degree == "2" else shift_text(degree, "super", is_formula=True) + "√"
    return sign + _operand(_part(element, "e"))


def _brackets(element: Element) -> str:
    inside = _setting(element, "sepChr", "|").join(_parts(element, "e"))
    return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")


def _sum_or_integral(element: Element) -> str:
    sign = _with_scripts(
        _setting(element, "chr", "∫"), *(_part(element, n) for n in ("sub", "sup"))
    )
    return f"{sign}\xa0{_part(element, 'e')}"


def _function(element: Element) -> str:
    argument = _part(element, "e")
    return _part(element, "fName") + ("" if argument.startswith("(") else "\xa0") + argument


def _marked(element: Element, mark: str) -> str:
    return "".join(character + mark for character in _part(element, "e"))


_STRUCTURES: dict[str, Callable[[Element], str]] = {
    "f": _fraction,
    "sSup": _scripts,
    "sSub": _scripts,
    "sSubSup": _scripts,
    "sPre": lambda e: _with_scripts("", _part(e, "sub"), _part(e, "sup")) + _part(e, "e"),
    "limLow": lambda e: _with_scripts(_part(e, "e"), _part(e, "lim"), ""),
    "limUpp": lambda e: _with_scripts(_part(e, "e"), "", _part(e, "lim")),
    "rad": _root,
    "d": _brackets,
    "nary": _sum_or_integral,
    "func": _function,
    "acc": lambda e: _marked(e, _setting(e, "chr", "\u0302")),
    "bar": lambda e: _marked(e, "\u0305" if _setting(e, "pos", "bot") == "top" else "\u0332"),
    "eqArr": lambda e: "; ".join(_parts(e, "e")),
    "m": lambda e: "; ".join(_parts(e, "mr")),
    "mr": lambda e: ", ".join(_parts(e, "e")),
}
