"""CSV and TSV. The delimiter comes from the header row: csv.Sniffer picks spaces in quiz files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from deckforge.model.draft import Oddity
from deckforge.workbook.grid import Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.refusal import MAX_CELLS, MAX_ROWS, RefusalError, check_size, explain_limit

Records = dict[int, list[str]]  # by row

DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_SEP_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
SAMPLED_LINES, SAMPLED_CHARACTERS = 60, 100_000
_MAX_LINES = 1_100_000  # a whole sheet of empty rows
_LONGEST_LINE = 1_000_000
_LONGEST_DAMAGE = 40  # lines of a row
_LONG_LINE = re.compile(rf"(?<![^\r\n])[^\r\n]{{{_LONGEST_LINE + 1}}}")
_ERRORS = re.compile(
    r"#(?:REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|N/A|SPILL!|ERROR!|NÁZEV\?|ODKAZ!|HODNOTA!|ČÍSLO!"
    r"|DĚLENÍ_NULOU!|NENÍ_K_DISPOZICI|NOME\?|VALOR!|N/D|AD\?|DEĞER!|BAŞV!|NUME\?|VALOARE!|#{4,})"
)
_MARKDOWN_RULE = re.compile(r"(?m)^\|(?: *+:?-{2,}+:? *+\|| ?:-: ?\|)++")
_FORCED_TEXT = re.compile(r'="((?:[^"]|"")*+)"')  # how exporters keep the zeros of 007


def read_delimited(text: str) -> Sheet:
    text, named = prepare_text(text)
    delimiter, width = choose_delimiter(text[:SAMPLED_CHARACTERS], named)
    if not delimiter:
        return read_lines(text)
    records = read_records(text, delimiter)
    width = widen_for_list(records, width)
    if shifted := find_shifted_rows(records, width):
        raise explain_shifted_row(shifted[0], len(records[shifted[0]]), width, delimiter)
    return make_sheet(records)


def prepare_text(text: str) -> tuple[str, str | None]:
    """The text, if it is within the limits, and the delimiter that its first line names."""
    text = text.rstrip("\x1a\x00")  # old programs end a file so
    if _count_lines(text) > _MAX_LINES:
        raise explain_limit(f"{_MAX_LINES:,} lines")
    if len(text) > _LONGEST_LINE and _LONG_LINE.search(text):
        raise explain_limit(f"{_LONGEST_LINE:,} characters in a line")
    named = _SEP_LINE.match(text)
    return (text[named.end() :], named[1]) if named else (text, None)


def _count_lines(text: str) -> int:
    return max(text.count("\n"), text.count("\r"))


def read_lines(text: str) -> Sheet:
    """A sheet of one column."""
    count = _count_lines(text)
    check_size(count if count > 5 * MAX_ROWS else 0, 0)
    records = {n: [line] for n, line in enumerate(io.StringIO(text, newline=None), 1)}
    sheet = make_sheet(records)
    sheet.indented_rows = {n for n in sheet.rows if records[n][0].startswith(("\t", "  "))}
    return sheet


def make_sheet(records: Records) -> Sheet:
    rows = {
        number: {
            x: cell
            for x, field in enumerate(fields, 1)
            if field and (cell := _make_cell(field)).text
        }
        for number, fields in records.items()
    }
    return Sheet(None, {number: row for number, row in rows.items() if row})


def explain_shifted_row(
    number: int, count: int, width: int, delimiter: str, *, has_header: bool = True
) -> RefusalError:
    others = "the header has" if has_header else "others have"
    return RefusalError(
        f"row {number} has {count} values where {others} {width}, so a text there seems to "
        f'hold a {DELIMITERS.get(delimiter, "delimiter")}. Put that text in "quotation marks".'
    )


def choose_delimiter(sample: str, named: str | None) -> tuple[str | None, int]:
    """The delimiter that yields the most headings, else even rows; and the header's width."""
    scores = []
    for delimiter in named or _list_delimiters(sample):
        rows = read_first_rows(sample, delimiter) or [[]]
        header = max(rows, key=count_headings)
        width, times = Counter(map(len, rows)).most_common(1)[0]
        is_tight = sample.count(f"{delimiter} ") * 2 < sample.count(delimiter)  # unlike punctuation
        if (headings := count_headings(header)) >= 2:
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
    return "".join(sign for sign in DELIMITERS if sign != "|" or not is_headed)


def read_first_rows(sample: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    return [row for row in islice(reader, SAMPLED_LINES) if any(row)]


def _have_gaps(rows: list[list[str]]) -> bool:
    """Prose has a comma in a line too, but does not begin with one."""
    return sum(not row[0] for row in rows if row) * 2 > len(rows)


def count_headings(fields: list[str]) -> int:
    """A bare number is as likely a value, and so are `No` and `b` in a row that asks."""
    if any(field.endswith("?") and field.count(" ") > 2 for field in fields[:2]):
        return 0
    words = (field.strip() for field in fields[:200] if not field.strip().isdecimal())
    return sum(read_heading(word).role is not None for word in words)


def read_records(text: str, delimiter: str, *, is_heap: bool = False) -> Records:
    """The records that hold something, by the row that a spreadsheet would show them in.

    In a heap, a whole row with a stray quotation mark gets a value too many, to be set aside.
    """
    if text.count(delimiter) > 10 * MAX_CELLS:
        raise explain_limit(f"{10 * MAX_CELLS:,} cells, empty ones included")
    text = _MARKDOWN_RULE.sub("", text) if delimiter == "|" else text
    records = {}
    cells = 0
    for number, fields in enumerate(_read_fields(text, delimiter, is_heap=is_heap), 1):
        if filled := len(fields) - fields.count(""):
            records[number] = fields
            cells += filled
            check_size(len(records), cells)
    return records


def _read_fields(text: str, delimiter: str, *, is_heap: bool) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, strict=True, skipinitialspace=True)
    above: list[str] = []
    while True:
        start = source.tell()
        try:
            yield (above := next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            source.seek(start)
            line = source.readline().rstrip("\r\n")
            is_odd = line.count('"') % 2
            if is_odd and is_heap and line.count(delimiter) + 1 >= len(above) > 2:
                yield [*line.split(delimiter), '"']
                continue
            if is_odd and is_heap and (rest := _read_up_to_row(source, delimiter, len(above))):
                yield [*f"{line}\n{rest}".split(delimiter, len(above) - 1), *'"' * len(above)]
                continue
            if is_odd:
                number = text.count("\n", 0, start) + 1
                raise RefusalError(
                    f"line {number} opens a quotation mark and does not close it, or the file is "
                    "cut short. Mend that line, or save the file again from the spreadsheet."
                ) from error
            yield _split_typed_line(line, re.escape(delimiter))


def _read_up_to_row(source: io.StringIO, delimiter: str, width: int) -> str:
    """The further lines of a damaged row, if a sound row of this width soon follows."""
    lines: list[str] = []
    while width > 2 and len(lines) < _LONGEST_DAMAGE:
        start = source.tell()
        with suppress(csv.Error):
            ahead = islice(source, _LONGEST_DAMAGE)
            fields = next(csv.reader(ahead, delimiter=delimiter, strict=True), [])
            if len(fields) == width and not fields[0].endswith('"'):
                source.seek(start)
                return "".join(lines) if all('"' in line for line in lines[-1:]) else ""
        source.seek(start)
        lines.append(source.readline())
    return ""


def _split_typed_line(line: str, delimiter: str) -> list[str]:
    """In a line typed by hand, as in `"Yesterday" is by whom?`, quotation marks are text."""
    field = rf'{delimiter}(?: *+"((?:[^"]|"")*+)" *(?={delimiter}|$)|([^{delimiter}]*))'
    return [
        quoted.replace('""', '"') or bare
        for quoted, bare in re.findall(field, delimiter[-1] + line)
    ]


def widen_for_list(records: Records, width: int) -> int:
    """The last heading, `incorrect answers`, may stand over the rest of most rows."""
    headings = next(iter(records.values()), [""])
    if len(headings) != width or read_heading(headings[-1]).role is not Role.WRONG:
        return width
    return max(width, Counter(map(len, records.values())).most_common(1)[0][0])


def find_shifted_rows(records: Records, width: int) -> list[int]:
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
