"""A heap in plain text: pairs, running text, or a table whose separators are learnt from its lines.

A separator may be any sign that nearly every line has. The right one ends the question, and leaves
rows that are even or have their keys in one place. A second sign may part the rest of a line.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckforge.workbook.formats.delimited import (
    DELIMITERS,
    SAMPLED_CHARACTERS,
    SAMPLED_LINES,
    Records,
    choose_delimiter,
    explain_shifted_row,
    make_sheet,
    prepare_text,
    read_first_rows,
    read_lines,
    read_records,
)
from deckforge.workbook.formats.quizzes.quizlet import read_quizlet
from deckforge.workbook.formats.ragged_rows import SPACED, find_headings, find_key, fit_rows
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.layouts.heaps.list_cells import remove_brackets
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.layouts.question_cells import has_question_mark

_MOST = 0.8
_CHECKED = 500_000  # characters
_LONGEST_LINE, _MOST_SIGNS = 2000, 8
_MOST_BESIDE_LIST = 3  # fields, such as a number, a category and the question
_UNIT = "\x1f"  # stands for a separator of several characters, which the csv module cannot take
_AFTER_QUESTION = "?"  # where only the question mark ends the question
_SIGN = re.compile(r"""\[[A-Z]{3,9}\]|\t+| {2,}|_+|[^\w\s"'“”„‘’«»?¿？؟.。…()\[\]{}]{1,5}""")
_PUNCTUATION = re.compile(r" ?[-–—!_=+&，、،] ?| [/:] | +")
_END = re.compile(r"""[?？؟]["'”»)_ ]*$""")
_MARKDOWN = re.compile(
    r"\s*(?:[-*] |\d+\. )?\*\*\W?[\w/]{0,9} ?\d*[.:)]|(?:[-*] |\d+\. )\[.*\]\("
)  # no table's row begins so
_LISTED_AFTER = re.compile(r'^[^"]*?[\w?:.] (?i:a[.:)] [^,;|]+([,;|]) ?b[.:)] [^,;|]+\1 ?c[.:)] )')
_TIGHT_LABELS = re.compile(r"\bA:\S[^:]*+(?<= B):\S")
_INITIALS = re.compile(r".{0,12}\bQ\d*: [^\t;|]*?(?<!,) A: (?!.* B: )")
_LAST_KEY = re.compile(r"\|[^|]*[^|,],[A-H]$")  # after the last of variants between bars
_TAG = re.compile(r"</?[a-z]\w*+ ?/?>|&\w{2,6};")
_FIELD_NAME = re.compile(r" *+([^\W\d]{4,20}(?: [^\W\d]{2,20})?) ?[:=] *(?=\S)")
_COMMENTS = re.compile(r"(?:(?:#|//) (?:[^\s,;|?]++ ){4}(?:[^?\n,;|\t]|, )*+\n){1,20}")
_RULE = re.compile(r"[-=_*#~ ]+")
_LABELLED = re.compile(r"\s*\(?[a-dA-D][).] ")
_QUOTED_ROW = re.compile(r'(?m)^"(\w(?:[^"\r\n]|""){3,9999}+)"(?=\r?$)')
_WRAPPED = re.compile(
    r"""(?mi)^[ \t]*+(?:insert into [^'\n]{1,300}?values ?)?"""
    r"""(?:[(\[{] ?(["'\d].*)[)\]}]|('.*'))[,;]*+[ \t]*(?=\r?$)"""
)
_SINGLY_QUOTED = re.compile(
    r"""(?:^|(?<=[,;])) *+(?:("[^"]*+")|'((?:(?![,;] ?'\w).){0,2000}?)') *+(?=[,;]|$)"""
)


class _Separators(NamedTuple):
    outer: str
    inner: str = ""  # parts the last field: `Who?|Ann,Bo,Cy,b`


def read_heap_text(text: str) -> Sheet:
    text, named = prepare_text(text)
    lines = _list_lines(text[:SAMPLED_CHARACTERS])
    if not named and sum(map(_is_running_text, lines)) > 0.6 * len(lines):
        return read_lines(text)
    bare = _unquote_rows(_unwrap_rows(_remove_line_ends(_remove_comments(text))))
    sample = bare[:SAMPLED_CHARACTERS]
    learnt = None if named else _learn_separators(sample)
    if learnt and _is_only_on_top(learnt.outer, bare):
        return read_lines(text)
    delimiter, width = choose_delimiter(sample, named)
    is_table = learnt or named or (width > 3 and _is_headed(sample))
    if not is_table and (pairs := read_quizlet(text)):
        return pairs
    if delimiter and (named or not (learnt or _is_prose(sample, delimiter))):
        learnt = _Separators(delimiter)
    if not learnt:
        is_column = _is_quoted_column(sample)
        return make_sheet(read_records(bare, _UNIT)) if is_column else read_lines(text)
    records, width, shifted = fit_rows(_split_text(bare, learnt), learnt.inner or learnt.outer)
    if len(shifted) * 5 > len(records):  # fewer can be set aside
        has_header = bool(find_headings([*records.values()][:SAMPLED_LINES]))
        is_spaced = sample.count("\t\t") * 2 > len(_list_lines(sample))
        if width < 2 or (is_spaced and not has_header):
            return read_lines(text)  # its commas are prose, or its tabs only line the texts up
        count = len(records[shifted[0]])
        raise explain_shifted_row(shifted[0], count, width, learnt.outer, has_header=has_header)
    sheet = make_sheet(_remove_field_names(records))
    sheet.shifted_rows = {*shifted}
    return sheet


def _is_running_text(line: str) -> bool:
    """Markdown, `Q: Who? A: Bo`, or `Who? a) Ann, b) Bo`, whose commas part only variants."""
    return bool(_MARKDOWN.match(line) or _LISTED_AFTER.search(line) or _INITIALS.match(line))


def _list_lines(sample: str) -> list[str]:
    lines = (line[:_LONGEST_LINE].strip() for line in sample.splitlines()[: 2 * SAMPLED_LINES])
    return [line for line in lines if any(map(str.isalnum, line))][:SAMPLED_LINES]


def _learn_separators(sample: str) -> _Separators | None:
    """None for what is no table, and for one whose headings show its delimiter."""
    lines = _list_lines(sample)
    if len(lines) < 2 or _is_headed(sample):
        return None
    signs = _list_signs(lines)
    for sign in signs:
        if len(heads := lines[0].split(sign)) == 2 and find_headings([heads]):
            return _Separators(sign)  # `Question - Answer`
    scores = {
        separators: score
        for separators in _list_candidates(signs, lines)
        if (score := _score(separators, lines))
    }
    return max(scores, key=scores.__getitem__, default=None)


def _is_only_on_top(sign: str, text: str) -> bool:
    """A list of links above running text is even, but its hyphens part no table."""
    lines = [line for line in text[:_CHECKED].splitlines() if line.strip()]
    is_rare = sum(line.count(sign) > 1 for line in lines) * 2 < len(lines)
    return is_rare and len(lines) > SAMPLED_LINES and bool(_PUNCTUATION.fullmatch(sign))


def _is_headed(sample: str) -> bool:
    delimiter, _width = choose_delimiter(sample, None)
    rows = read_first_rows(sample, delimiter) if delimiter else []
    is_parted = sum(len(row) > 1 for row in rows) * 2 > len(rows)
    return is_parted and bool(find_headings(rows))


def _list_signs(lines: list[str]) -> list[str]:
    """Those in most lines. `|` is none where it only stands in `||`."""
    counts = Counter(
        sign
        for line in lines
        for run in dict.fromkeys(_SIGN.findall(_TAG.sub("x", line)))
        for sign in (run, run[0], run[-1])
    )
    text = "\n".join(lines)
    has_blanks = len({*re.findall("_+", text)}) > 2  # of any length, to fill in
    signs = [
        sign
        for sign, _count in counts.most_common(4 * _MOST_SIGNS)
        if sign != " "
        and not (has_blanks and sign[0] == "_")
        and sum(sign in line for line in lines) >= _MOST * len(lines)
    ][:_MOST_SIGNS]

    def widen(sign: str) -> str:
        """A dash between spaces is another sign than a hyphen."""
        wider = [each for each in signs if sign in each and each != sign and sign.strip(" ")]
        wider += [f" {sign} "] * (sign in "-–—/:=+&")
        times = text.count(sign)
        whole = (w for w in wider if text.count(w) * w.count(sign) >= _MOST * times)
        return max(whole, key=len, default=sign)

    return list(dict.fromkeys(map(widen, signs)))


def _list_candidates(signs: list[str], lines: list[str]) -> Iterator[_Separators]:
    has_labels = sum(bool(find_variants_start(line)) for line in lines) * 2 > len(lines)
    if sum(bool(_TIGHT_LABELS.search(line)) for line in lines) * 2 > len(lines):
        signs = [sign for sign in signs if sign != ":"]
    for outer in signs:
        yield _Separators(outer)
    ends = (line.partition(_AFTER_QUESTION)[2].lstrip("? \"'") for line in lines)
    is_ended = sum(end.startswith(tuple(map(str.lstrip, signs))) for end in ends) * 5 > len(lines)
    has_labels &= sum(bool(_LAST_KEY.search(line)) for line in lines) < _MOST * len(lines)
    for outer in [] if has_labels else signs + [_AFTER_QUESTION] * (not is_ended):
        yield from (_Separators(outer, inner) for inner in signs if inner not in outer)


def _score(separators: _Separators, lines: list[str]) -> tuple[int, ...] | None:
    """How well they make a table of the lines, if they do."""
    outer, inner = separators
    rows = [_split_line(line, separators) for line in lines]
    least = _MOST * len(lines)
    if sum(len(row) - row.count("") > 2 + bool(inner) for row in rows) < least:
        return None
    asking = [row for row in rows if any(map(has_question_mark, row))]
    asks = len(asking) >= 0.3 * len(lines)
    if asks and sum(any(map(_END.search, row)) for row in asking) * 2 <= len(asking):
        return None  # they cut the questions in the wrong place
    is_keyed = find_key(rows) is not None
    is_even = Counter(map(len, rows)).most_common(1)[0][1] >= least
    is_rare = not any(_is_punctuation(sign, "\n".join(lines)) for sign in separators)
    if inner:
        is_list = _have_lists([_split_line(line, _Separators(outer)) for line in lines], inner)
        is_table = is_list and (is_keyed or (asks and is_even and is_rare))
    elif is_rare:
        is_table = is_keyed or asks or (is_even and outer not in DELIMITERS)
    else:
        is_table = is_keyed or (asks and is_even and len({row[0] for row in rows}) > 1)
    start = -sum(len(row[0]) for row in rows)  # the outer sign comes before the inner one
    return (
        (is_keyed, not inner, is_even, outer in DELIMITERS, start, inner in DELIMITERS)
        if is_table
        else None
    )


def _have_lists(rows: list[list[str]], sign: str) -> bool:
    """Whether the last fields are the variants, or the last of them and the key; not tags."""
    short = (row for row in rows if len(row) <= _MOST_BESIDE_LIST + 1)
    lists = [row[-1].split(sign) for row in short if "".join(row[:-1]).count(sign) < 2]
    ends = [row[-1].split(sign) for row in rows if "".join(row[:-1]).count(sign) < 2]
    keyed = sum(len(parts) == 2 and len(parts[0]) > len(parts[1].strip()) == 1 for parts in ends)
    listed = sum(len(parts) > 2 and max(map(len, parts)) > 1 for parts in lists)
    return max(keyed, listed) * 2 > len(rows)


def _is_punctuation(sign: str, text: str) -> bool:
    """Whether a sentence may hold several of it."""
    is_spaced = sign in tuple(",:") and text.count(f"{sign} ") * 2 > text.count(sign)
    return is_spaced or bool(_PUNCTUATION.fullmatch(sign))


def _split_line(line: str, separators: _Separators) -> list[str]:
    text, delimiter = _unify(line, separators.outer)
    fields = next(iter(read_first_rows(text, delimiter)), [""])
    return _split_last([field.strip() for field in fields], separators.inner)


def _unify(text: str, sign: str) -> tuple[str, str]:
    """The text with a delimiter of one character, and that delimiter."""
    if sign == _AFTER_QUESTION:
        return re.sub(r"(?m)^([^?？؟\r\n]*+[?？؟]++)", rf"\1{_UNIT}", text), _UNIT
    if len(sign) == 1:
        return text, sign
    return (text.replace(sign, _UNIT) if sign.strip(" ") else re.sub(" {2,}", _UNIT, text)), _UNIT


def _split_last(fields: list[str], sign: str) -> list[str]:
    if not sign or len(fields) < 2:
        return fields
    return [*fields[:-1], *remove_brackets(fields[-1].strip()).split(sign)]


def _split_text(text: str, separators: _Separators) -> Records:
    outer, inner = separators
    text, delimiter = _unify(text, outer)
    if delimiter in ",;" and text.count(f"{delimiter} ") * 2 < text.count(delimiter):
        text = re.sub(rf'{delimiter} (?! *["\r\n{delimiter}])', delimiter + SPACED, text)
    records = read_records(text, delimiter, is_heap=True)
    if delimiter == _UNIT:
        records = {n: [f.replace(_UNIT, outer) for f in fields] for n, fields in records.items()}
    kept = ((n, row) for n, row in records.items() if len(row) > 1 or not _RULE.fullmatch(row[0]))
    return {number: _split_last(fields, inner) for number, fields in kept}


def _remove_field_names(records: Records) -> Records:
    """Of `Who? | Options: Ann;Bo | Answer: Bo`, where the answer is among the other fields."""

    def unname(field: str) -> str:
        found = _FIELD_NAME.match(field)
        is_named = found and read_heading(found[1]).role in (Role.ANSWER, Role.CORRECT)
        return field[found.end() :] if found and is_named else field

    def is_echoed(row: list[str]) -> bool:
        *others, last = [field.strip() for field in row if field.strip()] or [""]
        answer = unname(last)
        is_number = answer.isdecimal() and len(answer) == 1  # whose name makes it a key
        return answer != last and not is_number and any(answer in field for field in others[1:])

    sample = [*islice(records.values(), SAMPLED_LINES)]
    if sum(map(is_echoed, sample)) < _MOST * len(sample):
        return records
    return {number: [*map(unname, row)] for number, row in records.items()}


def _remove_comments(text: str) -> str:
    """Sentences after `#` or `//` above a table, whose commas would make rows or headings."""
    found = _COMMENTS.match(text)
    return "\n" * found[0].count("\n") + text[found.end() :] if found else text


def _remove_line_ends(text: str) -> str:
    """A sign that ends most lines and parts nothing, as a spreadsheet's empty cells do: `;;;`."""
    lines = _list_lines(text[:SAMPLED_CHARACTERS])
    for sign in ";,|":
        bare = [line.rstrip(sign) for line in lines if line.endswith(sign)]
        is_table = sum(any(line.count(each) > 2 for each in DELIMITERS) for line in bare)
        if min(is_table, sum(sign not in line for line in bare)) >= _MOST * len(lines) > 0:
            return re.sub(rf"(?m)(?<![{sign}])[{sign}]++ *+(?=\r?$)", "", text)
    return text


def _unwrap_rows(text: str) -> str:
    """Rows copied from a program, `('Who?', 'Ann', 'Bo'),`, lose their brackets."""

    def unwrap(row: re.Match[str]) -> str:
        return _SINGLY_QUOTED.sub(requote, row[1] or row[2])

    def requote(field: re.Match[str]) -> str:
        return field[1] or '"' + re.sub(r"['\\]'", "'", field[2]).replace('"', '""') + '"'

    lines = _list_lines(text[:SAMPLED_CHARACTERS])
    wrapped = sum(bool(_WRAPPED.match(line)) for line in lines)
    if wrapped >= _MOST * len(lines):
        return _WRAPPED.sub(unwrap, text)
    # Or only the texts that hold a comma stand between single quotation marks.
    fields = [field[2] or "" for line in lines for field in _SINGLY_QUOTED.finditer(line)]
    if sum("," in field for field in fields) >= max(3, len(lines) / 10) and '","' not in text:
        return "".join(_SINGLY_QUOTED.sub(requote, line) for line in re.split(r"([\r\n]+)", text))
    return text


def _unquote_rows(text: str) -> str:
    """A spreadsheet that took each row for one cell saves it in quotation marks."""
    lines = [line for line in text[:SAMPLED_CHARACTERS].splitlines()[:SAMPLED_LINES] if line]
    bare = [_QUOTED_ROW.sub(_unquote, line) for line in lines]
    delimiter, width = choose_delimiter("\n".join(bare), None) if bare != lines else (None, 0)
    if not delimiter:
        return text

    def unquote_if_whole(row: re.Match[str]) -> str:
        is_whole = len(read_first_rows(_unquote(row), delimiter)[0]) == width
        return _unquote(row) if is_whole else row[0]

    return _QUOTED_ROW.sub(unquote_if_whole, text)


def _unquote(row: re.Match[str]) -> str:
    return row[1].replace('""', '"')


def _is_quoted_column(sample: str) -> bool:
    """A sheet of one column, with each question and its variants on the lines of one cell."""
    rows = read_first_rows(sample, _UNIT) if '"' in sample else []
    return sum("\n" in row[0] for row in rows) * 2 > len(rows) > 1


def _is_prose(sample: str, delimiter: str) -> bool:
    """`Answer: a, b` looks like headings, and a long question has commas, but no table is there."""
    rows = read_first_rows(sample, delimiter)
    if sum(len(row) == 1 and bool(_LABELLED.match(row[0])) for row in rows) * 3 > len(rows):
        return True
    for row in (row for row in rows if not has_question_mark(row[-1])):
        words = (field for field in row[:200] if not field.isdecimal())
        exact = [h.role for h in map(read_heading, words) if h.role and h.rank < REMARKED]
        if Role.QUESTION in exact and len(exact) > 1:
            return False
    labelled = sum(bool(_LABELLED.match(row[0])) for row in rows)
    return sum(len(row) > 1 for row in rows) * 2 <= len(rows) or labelled * 3 > len(rows)
