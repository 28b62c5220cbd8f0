"""CSV and TSV. The delimiter comes from the header row: csv.Sniffer picks spaces in quiz files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from deckforge.model.draft import Oddity
from deckforge.workbook.grid import Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.refusal import MAX_CELLS, MAX_ROWS, RefusalError, check_size, explain_limit

_DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_RARE_DELIMITERS = "#@~^$*/:-"
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 60, 100_000
_MAX_LINES = 1_100_000  # a whole sheet of empty rows
_LONGEST_LINE = 1_000_000
_LONG_LINE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{_LONGEST_LINE + 1}}}")
_ERRORS = re.compile(
    r"#(?:REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|N/A|SPILL!|ERROR!|NÁZEV\?|ODKAZ!|HODNOTA!|ČÍSLO!"
    r"|DĚLENÍ_NULOU!|NENÍ_K_DISPOZICI|NOME\?|VALOR!|N/D|AD\?|DEĞER!|BAŞV!|NUME\?|VALOARE!|#{4,})"
)
_LABELLED = re.compile(r"\s*\(?[a-dA-D][).] ")
_MARKDOWN_RULE = re.compile(r"(?m)^\|(?: ?:?-{3,}+:? ?\|)++")
_QUOTED_ROW = re.compile(r'(?m)^"(\w(?:[^"\r\n]|""){3,9999}+)"(?=\r?$)')
_KEY = re.compile(r" ?[a-hA-H0-8] ?")
_TIGHT_COMMA = re.compile(r",\S")
_FORCED_TEXT = re.compile(r'="((?:[^"]|"")*+)"')  # how exporters keep the zeros of 007


def read_delimited(text: str, *, is_heap: bool = False) -> Sheet:
    text = text.rstrip("\x1a\x00")  # old programs end a file so
    lines = max(text.count("\n"), text.count("\r"))
    if lines > _MAX_LINES:
        raise explain_limit(f"{_MAX_LINES:,} lines")
    if len(text) > _LONGEST_LINE and _LONG_LINE.search(text):
        raise explain_limit(f"{_LONGEST_LINE:,} characters in a line")
    if named := _SEP_LINE.match(text):
        text = text[named.end() :]
    text = _unquote_rows(text) if is_heap else text
    delimiter, width = _choose_delimiter(text[:_SAMPLED_CHARACTERS], named[1] if named else None)
    if is_heap and not named and (not delimiter or _is_prose(text, delimiter)):
        delimiter, width = _find_rare_delimiter(text[:_SAMPLED_CHARACTERS])
    elif is_heap and delimiter == "," and not _TIGHT_COMMA.search(text, 0, _SAMPLED_CHARACTERS):
        rare = _find_rare_delimiter(text[:_SAMPLED_CHARACTERS])  # the commas may all be punctuation
        delimiter, width = rare if rare[0] in tuple("#@~^") else (delimiter, width)
    shifted: list[int] = []
    if not delimiter and is_heap and _is_quoted_column(text[:_SAMPLED_CHARACTERS]):
        records = _read_records(text, "\x1f")
    elif not delimiter:
        check_size(lines if lines > 5 * MAX_ROWS else 0, 0)
        records = {n: [line] for n, line in enumerate(io.StringIO(text, newline=None), 1)}
    elif text.count(delimiter) > 10 * MAX_CELLS:
        raise explain_limit(f"{10 * MAX_CELLS:,} cells, empty ones included")
    else:
        records = _read_records(
            _MARKDOWN_RULE.sub("", text) if delimiter == "|" else text, delimiter
        )
        width = _widen_for_list(records, width)
        records = _join_explanations(records, width) if is_heap and delimiter == "," else records
        shifted = _find_shifted_rows(records, width)
        records = _align_keys(records, width) if is_heap else records
        # A deck must be whole; of a heap, a few rows can be set aside.
        if shifted and not (is_heap and len(shifted) * 5 <= len(records)):
            raise RefusalError(
                f"row {shifted[0]} has {len(records[shifted[0]])} values where the header has "
                f"{width}, so a text there seems to hold a "
                f'{_DELIMITERS.get(delimiter, "delimiter")}. Put that text in "quotation marks".'
            )
    rows = {
        number: {
            x: cell
            for x, field in enumerate(fields, 1)
            if field and (cell := _make_cell(field)).text
        }
        for number, fields in records.items()
    }
    rows = {number: row for number, row in rows.items() if row}
    indented = set() if delimiter else {n for n in rows if records[n][0].startswith(("\t", "  "))}
    return Sheet(None, rows, indented_rows=indented, shifted_rows={*shifted})


def _unquote_rows(text: str) -> str:
    """A spreadsheet that took each row for one cell saves it in quotation marks."""
    lines = [line for line in text[:_SAMPLED_CHARACTERS].splitlines()[:_SAMPLED_LINES] if line]
    bare = [_QUOTED_ROW.sub(_unquote, line) for line in lines]
    delimiter, width = _choose_delimiter("\n".join(bare), None) if bare != lines else (None, 0)
    if not delimiter:
        return text

    def unquote_if_whole(row: re.Match[str]) -> str:
        return (
            _unquote(row) if len(_read_first_rows(_unquote(row), delimiter)[0]) == width else row[0]
        )

    return _QUOTED_ROW.sub(unquote_if_whole, text)


def _unquote(row: re.Match[str]) -> str:
    return row[1].replace('""', '"')


def _join_explanations(records: dict[int, list[str]], width: int) -> dict[int, list[str]]:
    """A key in its place before the last column shows that further commas are in that text."""

    def is_keyed(row: list[str]) -> bool:
        return bool(_KEY.fullmatch(row[width - 2]))

    def is_parted(row: list[str]) -> bool:
        rest = row[width:]
        goes_on = bool(rest) and " " in rest[-1] and all(text[:1].isalpha() for text in rest)
        return goes_on and is_keyed(row) and not _KEY.fullmatch(row[width - 1])

    headings, *rows = [*records.values()] or [[]]
    if not len(headings) == width > 4 or read_heading(headings[-1]).role is not Role.EXPLANATION:
        return records
    whole = [row for row in rows if len(row) == width]
    if len(whole) * 2 <= len(rows) or not all(map(is_keyed, whole)):
        return records
    return {
        number: [*row[: width - 1], ", ".join(row[width - 1 :])] if is_parted(row) else row
        for number, row in records.items()
    }


def _align_keys(records: dict[int, list[str]], width: int) -> dict[int, list[str]]:
    """Where each row ends with its key, one with fewer variants has it in an earlier column."""
    if not all(len(fields) > 3 and _KEY.fullmatch(fields[-1]) for fields in records.values()):
        return records
    return {n: [*row[:-1], *[""] * (width - len(row)), row[-1]] for n, row in records.items()}


def _choose_delimiter(sample: str, named: str | None) -> tuple[str | None, int]:
    """The delimiter that yields the most headings, else even rows; and the header's width."""
    scores = []
    for delimiter in named or _list_delimiters(sample):
        rows = _read_first_rows(sample, delimiter) or [[]]
        header = max(rows, key=_count_headings)
        width, times = Counter(map(len, rows)).most_common(1)[0]
        is_tight = sample.count(f"{delimiter} ") * 2 < sample.count(delimiter)  # unlike punctuation
        if (headings := _count_headings(header)) >= 2:
            scores.append((headings, times, is_tight, delimiter, len(header)))
        elif named or (width > 1 and times * 2 > len(rows) and (width > 2 or _have_gaps(rows))):
            scores.append((0, times, is_tight, delimiter, width))
    return max(scores)[3:] if scores else (None, 0)


def _list_delimiters(sample: str) -> str:
    """Below `Question,Answer`, bars only part the variants within a cell."""
    first = sample.partition("\n")[0][:200]
    headings = [read_heading(field.strip('" \r')) for field in re.split("[\t;,]", first)]
    roles = [heading.role for heading in headings if heading.role and heading.rank < REMARKED]
    is_headed = "|" not in first and Role.QUESTION in roles and len(roles) > 1
    return "".join(sign for sign in _DELIMITERS if sign != "|" or not is_headed)


def _read_first_rows(sample: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    return [row for row in islice(reader, _SAMPLED_LINES) if any(row)]


def _is_quoted_column(sample: str) -> bool:
    """A sheet of one column, with each question and its variants on the lines of one cell."""
    rows = _read_first_rows(sample, "\x1f") if '"' in sample else []
    return sum("\n" in row[0] for row in rows) * 2 > len(rows) > 1


def _have_gaps(rows: list[list[str]]) -> bool:
    """Prose has a comma in a line too, but does not begin with one."""
    return sum(not row[0] for row in rows if row) * 2 > len(rows)


def _find_rare_delimiter(sample: str) -> tuple[str | None, int]:
    """A sign that nearly every line has as many of, and at least two, with text between them."""
    lines = [line for line in sample.splitlines()[:_SAMPLED_LINES] if line.strip()]
    for sign in _RARE_DELIMITERS if len(lines) > 1 else ():
        count, times = Counter(line.count(sign) for line in lines).most_common(1)[0]
        is_apart = not any(sign * 2 in line or find_variants_start(line) for line in lines[:3])
        is_apart &= sign != "-" or all("?-" in line for line in lines[:3])
        is_apart &= len({line.partition(sign)[0] for line in lines}) > 1 or sign != ":"  # Q: A:
        if count > 1 and times >= 0.8 * len(lines) and is_apart:
            return sign, count + 1
    return None, 0


def _is_prose(text: str, delimiter: str) -> bool:
    """`Answer: a, b` looks like headings, and a long question has commas, but no table is there."""
    rows = _read_first_rows(text[:_SAMPLED_CHARACTERS], delimiter)
    for row in rows:
        exact = [h.role for h in map(read_heading, row[:200]) if h.role and h.rank < REMARKED]
        if Role.QUESTION in exact and len(exact) > 1:
            return False
    labelled = sum(bool(_LABELLED.match(row[0])) for row in rows)
    return sum(len(row) > 1 for row in rows) * 2 <= len(rows) or labelled * 3 > len(rows)


def _count_headings(fields: list[str]) -> int:
    """A bare number is as likely a value, and so are `No` and `b` in a row that asks."""
    if any(field.endswith("?") and field.count(" ") > 2 for field in fields[:2]):
        return 0
    words = (field.strip() for field in fields[:200] if not field.strip().isdecimal())
    return sum(read_heading(word).role is not None for word in words)


def _read_records(text: str, delimiter: str) -> dict[int, list[str]]:
    """The records that hold something, by the row that a spreadsheet would show them in."""
    records = {}
    cells = 0
    for number, fields in enumerate(_read_fields(text, delimiter), 1):
        if filled := len(fields) - fields.count(""):
            records[number] = fields
            cells += filled
            check_size(len(records), cells)
    return records


def _read_fields(text: str, delimiter: str) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        start = source.tell()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            source.seek(start)
            line = source.readline().rstrip("\r\n")
            if line.count('"') % 2:
                number = text.count("\n", 0, start) + 1
                raise RefusalError(
                    f"line {number} opens a quotation mark and does not close it, or the file is "
                    "cut short. Mend that line, or save the file again from the spreadsheet."
                ) from error
            yield _split_typed_line(line, re.escape(delimiter))


def _split_typed_line(line: str, delimiter: str) -> list[str]:
    """In a line typed by hand, as in `"Yesterday" is by whom?`, quotation marks are text."""
    field = rf'{delimiter}(?: *+"((?:[^"]|"")*+)" *(?={delimiter}|$)|([^{delimiter}]*))'
    return [
        quoted.replace('""', '"') or bare
        for quoted, bare in re.findall(field, delimiter[-1] + line)
    ]


def _widen_for_list(records: dict[int, list[str]], width: int) -> int:
    """The last heading, `incorrect answers`, may stand over the rest of most rows."""
    headings = next(iter(records.values()), [""])
    if len(headings) != width or read_heading(headings[-1]).role is not Role.WRONG:
        return width
    return max(width, Counter(map(len, records.values())).most_common(1)[0][0])


def _find_shifted_rows(records: dict[int, list[str]], width: int) -> list[int]:
    """A delimiter inside an unquoted text pushes the rest of its row under the wrong headings."""
    longer = {number: fields for number, fields in records.items() if len(fields) > width}
    if not longer or (len(longer) * 2 > len(records) and len(set(map(len, longer.values()))) == 1):
        return []
    last_used = sum(any(fields[width - 1 :]) for fields in records.values()) * 2 > len(records)
    past = width if last_used else width - 1
    return [number for number, fields in longer.items() if "".join(fields[past:]).strip()]


def _make_cell(field: str) -> Cell:
    cell = make_plain_cell(field)
    if field[0] == "#" and _ERRORS.fullmatch(cell.text):
        return cell._replace(oddity=Oddity.ERROR_VALUE)
    if field[0] == "=" and (forced := _FORCED_TEXT.fullmatch(cell.text)):
        return make_plain_cell(forced[1].replace('""', '"'))
    return cell
