"""The rows of SQL's `INSERT INTO table (names) VALUES (…), (…)`, as objects. Nothing is run."""

import re
from collections import defaultdict

from deckforge.workbook.refusal import MAX_ROWS, RefusalError, explain_question_limit

_GAP = r"(?:\s++|--.*+)*+"
_INSERT = re.compile(
    r"(?im)^[ \t]*+INSERT\s++INTO\s++(?P<table>[^\s(]{1,80})\s*+\((?P<names>[^()']{1,2000})\)"
    r"\s*+VALUES"
)
_VALUE = re.compile(
    rf"""{_GAP}(?:N?'(?P<single>(?:[^'\\]|''|\\(?s:.))*+)'|"(?P<double>(?:[^"\\]|\\(?s:.))*+)\""""
    rf"|(?P<bare>[-\w.]++(?:\(\))?)){_GAP}(?P<sign>[,)])"
)
_ROW = re.compile(rf"{_GAP},?{_GAP}\(")
_QUOTE = re.compile(r"""'(')|\\(['"\\])""")
_SEARCHED = 5000  # characters, for the first statement


def parse_sql_rows(text: str) -> dict[str, list[dict[str, str]]]:
    """By their tables. Empty unless they fill most of the text: a quiz on SQL quotes some too."""
    tables: dict[str, list[dict[str, str]]] = defaultdict(list)
    size = count = 0
    statement = _INSERT.search(text, 0, _SEARCHED)
    while statement:
        names = [name.strip(' \t\r\n`"[]') for name in statement["names"].split(",")]
        position = statement.end()
        while row := _ROW.match(text, position):
            values, position = _read_values(text, row.end())
            if len(values) != len(names):
                if count < 2 or size * 2 < row.start():
                    return {}
                line = text.count("\n", 0, row.end()) + 1
                raise RefusalError(
                    f"the row of SQL at line {line} does not have {len(names)} plain values. "
                    "Mend it there: an apostrophe within a text is typed twice."
                )
            tables[statement["table"].strip('`"[]')].append(dict(zip(names, values, strict=True)))
            size, count = size + position - row.start(), count + 1
            if count > MAX_ROWS:
                raise explain_question_limit()
        size += len(statement[0])
        statement = _INSERT.search(text, position)
    return dict(tables) if size * 2 > len(text) else {}


def _read_values(text: str, position: int) -> tuple[list[str], int]:
    """None of them if the row does not close."""
    values = []
    while found := _VALUE.match(text, position):
        bare = found["bare"] or ""
        quoted = _QUOTE.sub(
            lambda each: each[1] or each[2], found["single"] or found["double"] or ""
        )
        values.append("" if bare.upper() == "NULL" else bare or quoted)
        position = found.end()
        if found["sign"] == ")":
            return values, position
    return [], position
