r"""Formulas in LaTeX as one line of text, as Word's are written: `$\frac{x^2}{2}$` is x²/2.

A library such as pylatexenc drops what it does not know, and the brackets that a fraction needs.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol
from xml.etree.ElementTree import Element

from deckforge.model.draft import Entry, Unfit
from deckforge.workbook.formats.equations import write_equation
from deckforge.workbook.grid import Cell, make_plain_cell
from deckforge.workbook.layouts.question_cells import PlacedCell

_LONGEST, _DEEPEST = 2000, 12
_FORMULA = re.compile(
    r"\\\((?P<round>.+?)\\\)|\\\[(?P<square>.+?)\\\]|\$\$(?P<double>[^$]+)\$\$|\[\$\$?\](?P<anki>.+?)\[/\$\$?\]"
    r"|(?<![\\$])\$(?P<dollars>[^$\n]+)\$(?![\d$])",
    re.DOTALL,
)
_SURE = re.compile(r"\\[a-zA-Z]{2}|[\w})]\^[\w{]|[\w)]_\{")
# What stands between two prices, or in brackets that Markdown has escaped.
_PROSE = re.compile(r"[^\W\d]{2}\s+\w|\w\s+[^\W\d]{2}|^\d.*[\s,(/–-]$|^\s.*\d$|^ [a-z]{2,} $|\\$")
_BARE = re.compile(r"\\(?:d?frac|sqrt|text|lstinline)\s*[{\[]|(?<=[\d ])\\(?:times|cdot) ")
_INLINE_CODE = re.compile(r"\\(?:lstinline|texttt)\{([^{}]*)\}")
_ABOUT_CODE = re.compile(
    r"(?i)\b(?:(?:la)?tex|mathjax|regexp?|regular expr\w+|php|perl|bash|sed)\b"
)
_TOKEN = re.compile(r"\\(?:text\w*|mbox|operatorname)\s*\{[^{}\\]*\}|\\[a-zA-Z]+|\\?.", re.DOTALL)
_UNIT = re.compile(r"\\(?:text|mathrm)\s*\{([^{}\\]{0,30}[/·])(\w{1,4})\}(?=\s*\^)")
_NAMED = """
    times × cdot · div ÷ pm ± mp ∓ le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt >
    approx ≈ equiv ≡ sim ~ cong ≅ propto ∝ infty ∞ circ ∘ degree ° prime ′ ast * mid | vert |
    to → rightarrow → longrightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒
    Leftrightarrow ⇔ iff ⇔ rightleftharpoons ⇌ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ cup ∪
    cap ∩ emptyset ∅ varnothing ∅ setminus \\ forall ∀ exists ∃ neg ¬ lnot ¬ land ∧ wedge ∧ lor ∨
    vee ∨ oplus ⊕ angle ∠ triangle △ perp ⊥ parallel ∥ partial ∂ nabla ∇ sum ∑ prod ∏ int ∫
    dots … ldots … cdots … langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ ell ℓ hbar ħ
    lambda λ Lambda Λ varepsilon ε varphi φ % % $ $ & & # # _ _ { { } } | ‖
""".split()  # noqa: SIM905
_SIGNS = dict(zip(_NAMED[::2], _NAMED[1::2], strict=True)) | dict.fromkeys(
    (",", ";", ":", " ", "quad", "qquad"), " "
)
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|lg|exp|lim|min|max|det|gcd")
_UNSEEN = re.compile(r"left|right|[bB]igg?[lr]?|displaystyle|limits|rm|!|math(?:rm|it|bf|sf)")
_ACCENTS = {
    "vec": "\u20d7",
    "bar": "\u0304",
    "overline": "\u0305",
    "hat": "\u0302",
    "dot": "\u0307",
}
_LEVEL_SIGN = re.compile(r"[^²³¹ᵢ-ᵪ⁰-ₜⱼ]")  # and no index
_SETS = dict(zip("NZQRC", "ℕℤℚℝℂ", strict=True))
_RELATIONS = "=<>≤≥≠≈≡→⇒⇔∈∉"


class _Question(Protocol):
    text: PlacedCell
    variants: list[PlacedCell]
    details: dict[str, Entry]
    unfit: Unfit | None


class _UnknownError(Exception):
    """Holds what a line of text cannot show."""


def write_formulas(questions: Iterable[_Question]) -> None:
    """Sets aside those with more than a line can show. `$5 or $6` and code stay as they are."""
    found = [
        (question, texts)
        for question in questions
        if not {"$", "\\"}.isdisjoint("".join(texts := _list(question)))
        and not _ABOUT_CODE.search(texts[0])
    ]
    formulas = (each for _q, texts in found for text in texts for each in _FORMULA.finditer(text))
    # Where one formula has a command or a power, `$x$` is a formula too.
    is_usual = any(_SURE.search(each[0]) for each in formulas)
    for question, _texts in found:
        try:
            cells = [_write(p, is_usual) for p in (question.text, *question.variants)]
        except _UnknownError as error:
            question.unfit = question.unfit or Unfit("other_kind", f"a formula with {error}")
            continue
        question.text, *question.variants = cells
        for name in question.details.keys() & ("explanation", "accepted"):
            entry = question.details[name]
            with suppress(_UnknownError):
                written = _write(PlacedCell(Cell(entry.text), entry.place), is_usual)
                question.details[name] = entry._replace(text=written.cell.text)


def _list(question: _Question) -> list[str]:
    texts = [placed.cell.text for placed in (question.text, *question.variants)]
    texts += [question.details["explanation"].text] if "explanation" in question.details else []
    return [text[:_LONGEST] for text in texts]


def _write(placed: PlacedCell, is_usual: bool) -> PlacedCell:
    def replace(found: re.Match[str]) -> str:
        source = found[str(found.lastgroup)]
        is_plain = not (is_usual or found["round"]) or _PROSE.search(source)
        if is_plain and not _SURE.search(source):
            return found[0]
        return write_equation(_Parser(source).read_group("")).strip()

    text = placed.cell.text
    if len(text) > _LONGEST:
        return placed
    written = _INLINE_CODE.sub(r"\1", _FORMULA.sub(replace, text))
    if bare := _BARE.search(written):
        if re.search(r"(?<![\\\w])[^\W\d]{3}", written):  # words, with no sign of where it ends
            raise _UnknownError(f"{bare[0][:-1].strip()} and no $ around it")
        written = write_equation(_Parser(written).read_group(""))
    written = re.sub(r"(?<![^\s(])\\\$(?=\d)", "$", written)  # a price
    return placed if written == text else placed._replace(cell=make_plain_cell(written))


def _make(tag: str, *children: Element, **parts: Element) -> Element:
    element = Element(tag)
    element.extend([*children, *(_make(name, part) for name, part in parts.items())])
    return element


def _make_text(text: str) -> Element:
    element = Element("t")
    element.text = text
    return element


class _Parser:
    """Makes the elements that Word would have for the formula."""

    def __init__(self, source: str) -> None:
        source = re.sub(r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", "°", source)
        source = re.sub(r"\\(?:left|right)\.", "", source.replace("{,}", ","))
        source = source.replace("\\text{ ", "\\ \\text{")
        source = _UNIT.sub(r"\\text{\1}\\text{\2}", source)  # m/s² is not (m/s)²
        self._tokens = _TOKEN.findall(source)[::-1]
        self._depth = 0

    def read_group(self, closing: str) -> Element:
        parts: list[Element] = []
        name = ""  # of a function or an integral, which a space parts from what follows
        while (token := self._take(keeps_spaces=True)) != closing:
            if token in ("^", "_"):
                parts.append(self._read_scripts(parts.pop() if parts else _make_text(""), token))
            elif token.isspace():
                # As typed around signs, but `2 \pi r` is one product.
                last, following = write_equation(parts[-1])[-1:] if parts else "", self._peek()
                if not last.isspace() and {last, following} & {*_RELATIONS, *"+-−,;×·÷±"}:
                    parts.append(_make_text(" "))
            else:
                part = self._read_token(token)
                start = write_equation(part)[:1]
                if start and name and start not in "([ ":
                    parts.append(_make_text("\xa0"))
                name = token[1:] if start else name
                name = name if _FUNCTION.fullmatch(name) or name in ("int", "sum", "prod") else ""
                if name and parts and write_equation(parts[-1])[-1:].isalpha():
                    parts.append(_make_text(" "))
                parts += [part] if start or token == "{" else []
        return _make("e", *parts)

    def _take(self, *, keeps_spaces: bool = False) -> str:
        while not keeps_spaces and self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        return str(self._tokens.pop()) if self._tokens else ""

    def _peek(self) -> str:
        token = str(self._tokens[-1]) if self._tokens else ""
        return _SIGNS.get(token[1:], token) if token.startswith("\\") else token

    def _read_scripts(self, base: Element, sign: str) -> Element:
        scripts = {sign: self._read_token(self._take())}
        if self._peek() in {"^", "_"} - {sign}:
            sign = self._take()
            scripts[sign] = self._read_token(self._take())
        parts = {{"^": "sup", "_": "sub"}[sign]: script for sign, script in scripts.items()}
        return _make("sSubSup" if "sub" in parts else "sSup", e=base, **parts)

    def _read_token(self, token: str) -> Element:
        if token in ("", "}", "&", "^", "_"):
            raise _UnknownError(f"a stray {token}" if token else "a part missing")
        if token != "{" and token[0] != "\\":
            return _make_text({"-": "−", "~": " ", "'": "′"}.get(token, token))
        self._depth += 1
        if self._depth > _DEEPEST:
            raise _UnknownError("too many levels")
        element = self.read_group("}") if token == "{" else self._read_command(token[1:])
        self._depth -= 1
        return element

    def _read_command(self, name: str) -> Element:
        def read_argument() -> Element:
            return self._read_token(self._take())

        if name in ("frac", "dfrac", "tfrac"):
            return _make("f", num=read_argument(), den=read_argument())
        if name == "sqrt":
            has_degree = self._peek() == "[" and self._take()
            degree = self.read_group("]") if has_degree else _make_text("")
            return _make("rad", deg=degree, e=read_argument())
        if name in _ACCENTS:
            marked = _LEVEL_SIGN.sub(rf"\g<0>{_ACCENTS[name]}", write_equation(read_argument()))
            return _make_text(marked)
        if name == "mathbb" and (letter := write_equation(read_argument())) in _SETS:
            return _make_text(_SETS[letter])
        if name in _SIGNS or _FUNCTION.fullmatch(name) or _UNSEEN.fullmatch(name):
            return _make_text("" if _UNSEEN.fullmatch(name) else _SIGNS.get(name, name))
        if name.endswith("}"):
            return _make_text(name.partition("{")[2][:-1])
        with suppress(KeyError):
            case = "CAPITAL" if name[:1].isupper() else "SMALL"
            return _make_text(unicodedata.lookup(f"GREEK {case} LETTER {name}"))
        raise _UnknownError(f"\\{name}")
