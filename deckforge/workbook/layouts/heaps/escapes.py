r"""How a program spells what its file cannot hold: `l\'eau`, `caf\u00e9`, `_` for a space.

A question may be about any of these, so each is read only where it is the file's habit.
"""

import re
from collections import Counter
from collections.abc import Callable

from deckforge.workbook.grid import cut_out, join_cells, make_plain_cell
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells

_FEWEST = 3
_CODE = re.compile(r"""\w\(["']|;$|<<""")
_CODE_IN_WORD = re.compile(r"\w\\u[0-9a-fA-F]{4}")
_ABOUT_ESCAPES = re.compile(
    r'(?i)unicode|\bchar|escape|string|print|output|newline|literal|regex|"[^"]{1,30}\\n[^"]{1,30}"'
)
_BREAK_IN_PROSE = re.compile(
    r"""(?<=\w[.?!:])["”]? ?(?:\\n ?){1,2}(?=["“(]?[A-Z][a-z: ])|\\n(?=[①-⑳•]|\d[.)] )"""
)
_TYPED_BREAK = re.compile(r"(?<=[^\W\d]{2}|.[.,:?])(?:[#|~]| ?\\n ?)(?=[('\"¿]?[^\W\d]{2})")
_PILCROW = re.compile(r"(?<=\S)¶\s*(?=[^\W\d])")
_CHARACTER_CODE = re.compile(r"\\u(?![dD][89a-fA-F]|00[01])([0-9a-fA-F]{4})")
_NUMBERS = r"""["']\w+["']: [-\d., \[\]]++"""
_ONE_TEXT = re.compile(
    rf"""^\{{(?:{_NUMBERS})*+["']\w+["']: (?P<text>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
    rf"(?:, (?:{_NUMBERS})++)?\}}$"
)
_ESCAPE = re.compile(r"(?<=[^\W\d])\\(?='[^\W\d])|_x000[Dd]_")


def read_escapes(records: list[QuestionCells]) -> None:
    _read_fields(records)
    _remove_escapes(records)
    _read_typed_breaks(records)
    _read_typed_spaces(records)
    _read_character_codes(records)
    _replace_in_texts(_list_escaped(records, "¶", _PILCROW), _PILCROW, lambda _found: "\n")


def _read_fields(records: list[QuestionCells]) -> None:
    """`{'text': 'Who?', 'pages': [17]}` in every cell: an object with just one text in it."""
    asked = sum(bool(_ONE_TEXT.fullmatch(r.text.cell.text)) for r in records)
    if asked >= max(_FEWEST, 0.8 * len(records)):
        _replace_in_texts(records, _ONE_TEXT, lambda x: re.sub(r"\\(?=\W)", "", x["text"][1:-1]))


def _remove_escapes(records: list[QuestionCells]) -> None:
    r"""A database's `l\'eau`, and Excel's `_x000D_` that some program has kept as text."""

    def unescape(placed: PlacedCell) -> PlacedCell:
        cuts = [found.span() for found in _ESCAPE.finditer(placed.cell.text[:2000])]
        return placed._replace(cell=cut_out(placed.cell, cuts)) if cuts else placed

    def has_escape(text: str) -> bool:
        """The pattern alone would take a slow look at every letter."""
        return ("\\'" in text or "_x000" in text) and bool(_ESCAPE.search(text[:2000]))

    escaped = [r for r in records if any(has_escape(p.cell.text) for p in (r.text, *r.variants))]
    for record in escaped if len(escaped) >= _FEWEST else ():
        record.text, record.variants = unescape(record.text), [*map(unescape, record.variants)]


def _read_typed_breaks(records: list[QuestionCells]) -> None:
    r"""A program may break its lines at `#`, `|` or `\n`, between the words of many questions."""

    def join_lines(placed: PlacedCell, sign: str) -> PlacedCell:
        lines = re.finditer(f"(?s)(.+?)(?:{re.escape(sign)}|$)", placed.cell.text)
        parts = (placed.cell.part(*line.span(1)) for line in lines)
        return placed._replace(cell=join_cells(part for part in parts if part.text))

    texts = (record.text.cell.text[:2000] for record in records)
    signed = (text for text in texts if "#" in text or "|" in text or "~" in text or "\\" in text)
    worded = (text for text in signed if not _CODE.search(text))
    signs = Counter(found[0].strip() for text in worded if (found := _TYPED_BREAK.search(text)))
    sign, count = signs.most_common(1)[0] if signs else ("", 0)
    if count < max(5, 0.3 * len(records)):
        records, sign = _list_escaped(records, "\\n", _BREAK_IN_PROSE), "\\n"
    for record in records:
        record.text, *record.variants = (
            join_lines(placed, sign) if sign in placed.cell.text[1:-1] else placed
            for placed in (record.text, *record.variants)
        )


def _list_escaped(
    records: list[QuestionCells], sign: str, pattern: re.Pattern[str]
) -> list[QuestionCells]:
    """Those that have the escape and are not about programs, if several show that it is one."""
    texts = {record: " ".join([record.text.cell.text, *record.variant_texts]) for record in records}
    escaped = [r for r, text in texts.items() if sign in text]
    plain = [r for r in escaped if not (_ABOUT_ESCAPES.search(texts[r]) or _CODE.search(texts[r]))]
    sure = [record for record in plain if pattern.search(texts[record][:5000])]
    if len(sure) < _FEWEST:
        return []
    return plain if len(sure) * 2 > len(escaped) else sure


def _read_typed_spaces(records: list[QuestionCells]) -> None:
    """A program that reads word by word gets `Who_wrote_Emma?`."""
    unspaced = [text for record in records if " " not in (text := record.text.cell.text)]
    unspaced = [text for text in unspaced if text.endswith(("?", ":", ".")) or text[:2].istitle()]
    for sign in ("_", "%20"):
        joint = re.compile(rf"(?<!_){sign}(?!_)")  # and no blank to fill
        count = sum(len(joint.findall(text[:200])) > 1 for text in unspaced)
        if count >= max(_FEWEST, 0.8 * len(records)):
            _replace_in_texts(records, joint, lambda _found: " ")


def _read_character_codes(records: list[QuestionCells]) -> None:
    r"""`caf\u00e9`, copied out of JSON. One that stands alone is what its question is about."""
    cells = ((r.text, *r.variants) for r in records)
    count = sum(
        any("\\u" in x.cell.text and _CODE_IN_WORD.search(x.cell.text) for x in its)
        for its in cells
    )
    if 0 < count < max(_FEWEST, 0.1 * len(records)):
        records = _list_escaped(records, "\\u", _CHARACTER_CODE)
    _replace_in_texts(records if count else [], _CHARACTER_CODE, lambda x: chr(int(x[1], 16)))


def _replace_in_texts(
    records: list[QuestionCells], pattern: re.Pattern[str], write: Callable[[re.Match[str]], str]
) -> None:
    def replace(placed: PlacedCell) -> PlacedCell:
        text, count = pattern.subn(write, placed.cell.text)
        return placed._replace(cell=make_plain_cell(text)) if count else placed

    for record in records:
        record.text, *record.variants = map(replace, (record.text, *record.variants))
