"""Quizlet's export, and lists like it: a term and its definition on each line, with no quoting."""

import csv
import re
from collections import Counter

from deckforge.model.place import Place
from deckforge.workbook.grid import Row, Sheet, make_plain_cell
from deckforge.workbook.headings import read_heading
from deckforge.workbook.layouts.column_kinds import SUM
from deckforge.workbook.layouts.labels import convert_asterisks, find_variants_start, read_label
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import check_size

_TAB = re.compile(r"\t+")
_REPEATED = re.compile(r"/{3,}|-{3,}|[#@~=>$%^&;]{2,}")  # Quizlet lets its users choose any
_SIGNS = (";", "::", "`", r"(?<!\*)\*(?!\*)", "#", "@", "~", "=>?")
# A comma that separates has no space after it, unless it follows the question mark.
_COMMA = re.compile(r"(?<=\?),|,(?![\s\d])|(?<!\d),(?!\s)")
_DASH, _COLON = re.compile(r"(?<=\S) [-–—] "), re.compile(r"(?<=\?) ?:|(?<!\d):(?!\s)")
_SEPARATORS = [_TAB, re.compile(r"\|+"), _REPEATED, *map(re.compile, _SIGNS), _COMMA, _DASH, _COLON]
_SUM = re.compile(rf"{SUM.pattern},-?\d+")  # `7-4,3`
_NUMBER = re.compile(r"^\d+[.)]\s+")
_QUOTED = re.compile(r'" ?[,;] ?"')  # between two quoted fields
_SAMPLED_LINES, _LONGEST_LINE = 200, 2000


def read_quizlet(text: str) -> Sheet | None:
    """None unless nearly every line is in two parts, with no headings above them."""
    if "\n" not in text.strip() and 1 < text.count(";") <= max(map(text.count, ",\t")):
        check_size(text.count(";"), 0)
        lines = dict(enumerate(text.split(";"), 1))  # all on one line
        unit = "item"
    else:
        check_size(text.count("\n") // 10, 0)
        lines, unit = dict(enumerate(re.split(r"\r\n?|\n", text), 1)), "line"
    lines = {number: line.strip() for number, line in lines.items() if line.strip()}
    if sum(line.endswith("|") and line[0] != "|" for line in lines.values()) * 2 > len(lines):
        lines = {number: line.removesuffix("|") for number, line in lines.items()}
    sample = [line[:_LONGEST_LINE] for line in list(lines.values())[:_SAMPLED_LINES]]
    has_more_parts = (
        find_variants_start(line) or len(_QUOTED.findall(line)) > 1 for line in sample
    )
    if sum(map(bool, has_more_parts)) * 2 > len(sample):
        return None
    if len(sample) > 1 and all(map(_NUMBER.match, sample)):
        lines = {number: _NUMBER.sub("", line) for number, line in lines.items()}
        sample = [_NUMBER.sub("", line) for line in sample]
    separator = _find_separator(sample)
    if not separator or all(read_heading(part).role for part in _split_line(sample[0], separator)):
        return None
    # `Who?:1:2:5:3` is a row of a table, whose signs between digits were not counted.
    found = separator.search(sample[0])
    tight = re.compile(re.escape(found[0].strip()[:1] if found else "\t") + r"\S")
    is_sign = separator not in (_TAB, _REPEATED)
    if is_sign and sum(len(tight.findall(line)) > 2 for line in sample) * 2 > len(sample):
        return None
    check_size(len(lines), 0)
    pairs = [parts for line in sample if len(parts := _split_line(line, separator)) == 2]
    is_reversed = sum(asks(second) and not asks(first) for first, second in pairs) * 2 > len(sample)
    rows = {number: _make_row(line, separator, is_reversed) for number, line in lines.items()}
    origins = {(number, 0): Place(None, number, unit=unit) for number in rows}
    return Sheet(None, {number: row for number, row in rows.items() if row}, origins=origins)


def _make_row(line: str, separator: re.Pattern[str], is_reversed: bool) -> Row:
    parts = enumerate(_split_line(line, separator)[:: -1 if is_reversed else 1], 1)
    return {column: convert_asterisks(make_plain_cell(part)) for column, part in parts if part}


def _find_separator(lines: list[str]) -> re.Pattern[str] | None:
    if len(lines) < 2:
        return None
    if all(map(_SUM.fullmatch, lines[1:])):
        return re.compile(",")
    counts = {
        separator: Counter(len(separator.findall(_hide_quoted(line))) for line in lines)
        for separator in _SEPARATORS
    }

    def follows_questions(separator: re.Pattern[str]) -> bool:
        return sum(separator.split(line, 1)[0].rstrip().endswith("?") for line in lines) * 2 > len(
            lines
        )

    for separator in sorted(counts, key=follows_questions, reverse=True):
        count = counts[separator]
        if count[0] * 10 > len(lines):
            continue
        terms = [separator.split(line, maxsplit=1)[0].strip() for line in lines]
        labels = sum(not term or _is_label(term) for term in terms)
        # The first sign that is on every line decides: several of it make a table.
        is_pair = count[1] >= 0.8 * len(lines) and labels * 2 < len(lines)
        commas = counts[_COMMA]
        is_in_table = separator is not _TAB and commas[0] + commas[1] < 0.2 * len(lines)
        return separator if is_pair and not is_in_table else None
    return None


def _is_label(term: str) -> bool:
    label = read_label(term)
    return bool(label and label.end == len(term)) or bool(
        re.fullmatch(r"\d+[.)]|\w:?|Q\d* ?: .* [AR]", term)
    )


def _hide_quoted(line: str) -> str:
    return re.sub(r'(?:^|(?<=[,;\t]))"(?:[^"]|"")*+"(?=[,;\t]|$)', "x", line)


def _split_line(line: str, separator: re.Pattern[str]) -> list[str]:
    """A definition may hold the separator too. A spreadsheet's quotation marks are honoured."""
    if (
        '"' in line
        and len(line) < _LONGEST_LINE
        and (found := separator.search(_hide_quoted(line)))
    ):
        fields = next(csv.reader([line], delimiter=found[0][0])) if found[0][0] in ",;\t" else []
        if len(fields) == 2 and _hide_quoted(line) != line:
            return [field.strip() for field in fields]
    cuts = list(separator.finditer(line[:_LONGEST_LINE]))
    cut = next((cut for cut in cuts if line[: cut.start()].rstrip().endswith("?")), None)
    cut = cut or next(iter(cuts), None)
    if not cut:  # `Days in 1976,366`: the only comma separates, whatever stands around it
        is_pair = separator is _COMMA and line.count(",") == 1 and ", " not in line
        return line.split(",") if is_pair else [line]
    answer = line[cut.end() :].strip()
    if cut[0] not in "*`" and separator not in (_DASH, _COLON):
        variants = answer.split(cut[0])
        if len(variants) > 2 and all(each[:1].strip() for each in variants):
            return [line[: cut.start()].strip(), *variants]  # a question of another kind
    if cut[0] in "*`|":  # a trivia bot takes any of several: `Who?*Bo*Robert`
        answer = " / ".join(filter(None, map(str.strip, answer.split(cut[0]))))
    return [line[: cut.start()].strip(), answer]
