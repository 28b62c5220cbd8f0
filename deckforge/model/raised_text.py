"""Raised and lowered text, written as plain text that keeps its meaning in every export.

Unicode's own characters serve where it has them all: 2ⁿ, H₂O, xₘₐₓ. Otherwise a power is 16^0.5 or
8^(1/3), and anything else is as in TeX: e^{iπ}, v_{avg}. The readers write these forms, and the
typesetter draws them raised or lowered. What could mean something else, such as a typed 5^3 or
snake_case, is none of them.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Script = Literal["super", "sub"]

_LEVEL = {
    "super": "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
    "sub": "0123456789+−=()aehijklmnoprstuvx",
}
_SHIFTED = {
    "super": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ",
    "sub": "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
}
_MINUSES = str.maketrans("-–", "−−")
_BRACES = str.maketrans("{} \t\n", "()\xa0\xa0\xa0")  # no line may break inside
_NOTATION = (
    r"(?<=[\w)\]])\^(?:(?P<decimal>[-−]?\d+\.\d+)(?!\w|\.\d)|\((?P<fraction>[-−]?\w+[/,]\w+)\))"
    r"|[\^_]\{(?P<other>[^{} \t\n]+)\}"
)
_STRETCH = f"{_NOTATION}|(?P<super>[{_SHIFTED['super']}]+)|(?P<sub>[{_SHIFTED['sub']}]+)"
# These say the same on the line: signs that stand high by themselves, 1st, and a footnote's [1].
_SIGNS = "®™©°ºª*†‡′″'’.,:;?!"
_ENDINGS = r"st|nd|rd|th|è[mr]es?|(\[\w+\])+"
_LONGEST_PHRASE = 20  # a longer one was raised only to make it small


class Stretch(NamedTuple):
    """Raised or lowered text at `start:end`. It is drawn as `text`, without its signs."""

    start: int
    end: int
    script: Script
    text: str
    opening: str = ""  # none if it is in Unicode's own characters
    closing: str = ""


def shift_text(
    text: str, script: Script, before: str = "", after: str = "", *, is_formula: bool = False
) -> str:
    """The plain form of raised or lowered text that stands between `before` and `after`."""
    core = text.strip()
    is_phrase = " " in core and len(core) > _LONGEST_PHRASE
    is_ending = script == "super" and re.fullmatch(_ENDINGS, core)
    if not core.strip(_SIGNS) or ((is_phrase or is_ending) and not is_formula):
        return text
    left, _, right = text.partition(core)
    if set(signed := core.translate(_MINUSES)) <= {*_LEVEL[script], " "}:
        return left + to_unicode(signed, script) + right
    core, before = core.translate(_BRACES).replace("–", "−"), (before + left)[-1:]
    if script == "super":
        for form in (f"^{core}", f"^({core})"):
            found = re.compile(_NOTATION).match(before + form + right + after[:2], len(before))
            if found and found[0] == form:
                return left + form + right
    return f"{left}{'^' if script == 'super' else '_'}{{{core}}}{right}"


def to_unicode(text: str, script: Script) -> str:
    return text.translate(str.maketrans(_LEVEL[script], _SHIFTED[script]))


def find_shifted(text: str) -> Iterator[Stretch]:
    if text.isascii() and "^" not in text and "_{" not in text:
        return
    for found in re.finditer(_STRETCH, text):
        kind = str(found.lastgroup)
        script: Script = "sub" if kind == "sub" or found[0][0] == "_" else "super"
        if kind == script:
            level = found[0].translate(str.maketrans(_SHIFTED[script], _LEVEL[script]))
            yield Stretch(*found.span(), script, level)
        else:
            signs = text[found.start() : found.start(kind)], text[found.end(kind) : found.end()]
            yield Stretch(*found.span(), script, found[kind], *signs)
