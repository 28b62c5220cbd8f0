"""The rows of SQL's `INSERT INTO table (names) VALUES (…), (…)`, as objects. Nothing is run."""

import re
from collections import defaultdict

from deckforge.workbook.refusal import MAX_ROWS, explain_question_limit

Tables = dict[str, list[dict[str, str]]]

_COMMENT = r"(?:--|\#).*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_INSERT = re.compile(
    r"(?i)\bINSERT\s++(?:IGNORE\s++)?INTO\s++(?P<table>[^\s(]{1,80})\s*+"
    r"\((?P<names>[^()']{1,2000})\)\s*+VALUES"
)
_ROW = re.compile(rf"{_GAP},?{_GAP}\(")
_VALUE = rf"""{_GAP}(?:N?(?P<quoted>%s)|(?P<bare>[-\w.]++(?:\(\))?)){_GAP}(?P<sign>[,)])"""
_STANDARD = re.compile(_VALUE % r"""'(?:[^']|'')*+'|"(?:[^"]|"")*+\"""")
_MYSQL = re.compile(_VALUE % r"""'(?:[^'\\]|''|\\(?s:.))*+'|"(?:[^"\\]|""|\\(?s:.))*+\"""")
_UNREAD = re.compile(r"""(?im)\bVALUES\b|^\W*\(\s*['"\d]|\?""")
_SEARCHED = 5000  # characters, for the first statement


def parse_sql_rows(text: str) -> Tables:
    """By their tables. Empty if any row is not understood, or if a quiz on SQL only quotes them."""
    if not _INSERT.search(text, 0, _SEARCHED):
        return {}
    return _read_statements(text, _STANDARD) or _read_statements(text, _MYSQL)


def _read_statements(text: str, value: re.Pattern[str]) -> Tables:
    tables: Tables = defaultdict(list)
    position, count, between = 0, 0, []
    while statement := _INSERT.search(text, position):
        between.append(text[position : statement.start()])
        names = [name.strip(' \t\r\n`"[]') for name in statement["names"].split(",")]
        table, position = statement["table"].rpartition(".")[2].strip('`"[]'), statement.end()
        while row := _ROW.match(text, position):
            values, position = _read_values(text, row.end(), value)
            if len(values) != len(names):
                return {}
            tables[table].append(dict(zip(names, values, strict=True)))
            if (count := count + 1) > MAX_ROWS:
                raise explain_question_limit()
    rest = "\n".join([*between, text[position:]])
    is_whole = len(rest) * 2 < len(text) and not _UNREAD.search(re.sub(_COMMENT, "", rest))
    return dict(tables) if is_whole else {}


def _read_values(text: str, position: int, value: re.Pattern[str]) -> tuple[list[str], int]:
    """None of them if the row does not close."""
    values = []
    while found := value.match(text, position):
        if quoted := found["quoted"]:
            inside = quoted[1:-1].replace(quoted[0] * 2, quoted[0])
            values.append(re.sub(r"""\\(['"\\])""", r"\1", inside) if value is _MYSQL else inside)
        else:
            values.append("" if found["bare"].upper() == "NULL" else found["bare"])
        position = found.end()
        if found["sign"] == ")":
            return values, position
    return [], position
