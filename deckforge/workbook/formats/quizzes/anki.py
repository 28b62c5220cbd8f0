"""Anki's text export: `#key:value` lines, then a note a row. Most notes are open questions."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckforge.model.draft import Entry, Unfit
from deckforge.model.place import Place
from deckforge.workbook.formats.quizzes.html_text import HtmlText, read_html
from deckforge.workbook.formats.quizzes.items import GAP, Item, place_on_line
from deckforge.workbook.grid import EMPTY, Cell, Sheet, make_plain_cell
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.refusal import MAX_ROWS, RefusalError, check_size

_KEYS = "separator|html|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column"
_HEADER = re.compile(rf"#({_KEYS}):([^\r\n]*)(?:\r\n?|\n)", re.IGNORECASE)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d{1,3}::([^{}]{1,2000}?)(?:::([^{}]{0,200}))?\}\}")
_SOUND = re.compile(r"\[sound:([^\]]{1,300})\]")
_MARKUP = re.compile(r"</(?:div|p|b|i|a|span)>|\S ?<br ?/?> ?\S|<img src|&nbsp;|\{\{c1::|\[sound:")
_LINK = re.compile(r"<a [^<>]*>([^<>]{1,80})</a>")
_ANSWER_RULE = re.compile(r"""<hr id=["']?answer["']? ?/?>""")
_ID = re.compile(r"[0-9a-f-]{32,36}|\d{13}")
_TICKS = re.compile(r"[01](?: [01]){1,4}")
_LETTERS = re.compile(r"(?i)[a-h](?:,[a-h])*")
_SAMPLE = 50_000


def is_anki(text: str) -> bool:
    """Older exports have no `#` lines: their two fields are known by their markup."""
    if _HEADER.match(text):
        return True
    notes = [line.rstrip() for line in text[:_SAMPLE].splitlines()[:50] if line.strip()]
    sign = _find_separator("", text[:2000])
    are_pairs = sum(note.count(sign) == 1 or "{{c1::" in note for note in notes) >= 0.8 * len(notes)
    is_marked_up = sum(bool(_MARKUP.search(note)) for note in notes) * 5 >= len(notes) > 0
    is_headed = is_marked_up and all(read_heading(field).role for field in notes[0].split(sign))
    return are_pairs and is_marked_up and not is_headed


class _Note(NamedTuple):
    line: int
    fields: list[str]
    deck: str


def read_anki(text: str) -> Iterator[Item]:
    options, notes = _read_notes(text)
    is_html = options.get("html", "true").strip().lower() != "false"
    is_read_aloud = _is_read_aloud([note.fields for note in notes[:200]])
    for line, fields, deck in notes:
        item = _make_item([*fields, "", ""], line, is_html)
        if "?" in item.text.cell.text and not is_read_aloud:
            item.require(_SOUND.findall(fields[0]))
        if deck:
            item.category = Entry(make_plain_cell(deck).text, item.text.place)
        yield item


def tabulate_anki(text: str) -> Sheet | None:
    """Notes with variants are a table like any other, or the first would pass for the answer."""
    options, notes = _read_notes(text)
    names = options.get("columns", "").split(options["separator"])
    names = [name for index, name in enumerate(names) if index not in _list_own(options).values()]
    roles = [read_heading(name).role for name in names]
    if roles.count(Role.VARIANT) < 2 and Role.WRONG not in roles:
        names, notes = [], [note._replace(fields=_read_ticks(note.fields)) for note in notes]
        if not _have_keys([note.fields for note in notes[:200]]):
            return None
    check_size(len(notes), sum(len(note.fields) for note in notes))
    sheet = Sheet(None, {1: dict(enumerate(map(make_plain_cell, names), 1))} if names else {})
    width = max([len(names), *(len(note.fields) for note in notes)])
    for number, (line, fields, deck) in enumerate(notes, 1 + bool(names)):
        texts = dict(enumerate(fields, 1)) | {width + 1: deck}
        cells = {x: make_plain_cell(field) for x, field in texts.items() if field.strip()}
        sheet.rows[number], sheet.origins[number, 0] = cells, Place(None, line, unit="line")
    if names:
        sheet.rows[1][width + 1] = Cell("Category")
    return sheet


def _read_ticks(fields: list[str]) -> list[str]:
    """Of the add-on Multiple Choice: a question, a title, a type, five variants, and `0 1 0`."""
    if len(fields) < 9 or not _TICKS.fullmatch(fields[8].strip()):
        return fields
    ticked = [index for index, tick in enumerate(fields[8].split()) if tick == "1"]
    return [fields[0], *fields[3:8], ",".join(MARKERS[index] for index in ticked)]


def _have_keys(rows: list[list[str]]) -> bool:
    """A field names one of those before it, by letter or by text, and not always the same."""

    def find_named(row: list[str], column: int) -> int | None:
        key, variants = "".join(row[column : column + 1]).strip(), row[1:column]
        if key and key in variants:
            return variants.index(key)
        return MARKERS.index(key[0].lower()) if _LETTERS.fullmatch(key) else None

    for column in range(3, len(MARKERS) + 2):
        named = [x for row in rows if (x := find_named(row, column)) is not None and x < column - 1]
        if len(named) >= 0.8 * len(rows) and len({*named}) > 1 and len(rows) > 3:
            return max(map(named.count, {*named})) < 0.9 * len(named)
    return False


def _list_own(options: dict[str, str]) -> dict[str, int]:
    """Anki's own columns, which are no fields of a note."""
    return {
        key.split()[0]: int(value) - 1
        for key, value in options.items()
        if key.endswith(" column") and re.fullmatch(r"\s*[1-9][0-9]{0,3}\s*", value)
    }


def _read_notes(text: str) -> tuple[dict[str, str], list[_Note]]:
    options, start, above = {}, 0, 0
    while above < 100 and (found := _HEADER.match(text, start)):
        options[found[1].lower()], start, above = found[2], found.end(), above + 1
    body = text[start:]
    separator = _find_separator(options.get("separator", ""), body[:2000])
    check_size(body.count("\n") // 10, body.count(separator) // 10)
    own = _list_own(options)
    rows = list(islice(_read_rows(body, separator, above), MAX_ROWS + 1))
    check_size(len(rows), 0)  # before their HTML is read, which is slow
    if "guid" not in own and all(_ID.fullmatch(row[0]) for _line, row in rows[:50]):
        own["guid"] = 0
    link = _find_usual_link([row for _line, row in rows[:200]])
    notes = []
    for line, row in rows:
        fields = [field for index, field in enumerate(row) if index not in own.values()]
        fields = [link.sub("", field) for field in fields] if link else fields
        deck = row[own["deck"]] if own.get("deck", len(row)) < len(row) else options.get("deck", "")
        notes.append(_Note(line, fields, deck.rpartition("::")[2].strip()))
    return options | {"separator": separator}, notes


def _is_read_aloud(rows: list[list[str]]) -> bool:
    """Most notes have a sound beside words of their own. Else a sound is what is asked about."""
    spoken = {_SOUND.sub("", field) for row in rows for field in row if _SOUND.search(field)}
    return len(spoken) * 2 > len(rows)


def _find_usual_link(rows: list[list[str]]) -> re.Pattern[str] | None:
    """A link that most notes have, such as `See the source`, is no part of their answers."""
    names = Counter(name for row in rows for name in {*_LINK.findall("".join(row))})
    usual = [re.escape(name) for name, count in names.items() if count > max(2, len(rows) / 2)]
    return re.compile(rf"<a [^<>]*>(?:{'|'.join(usual)})</a>") if usual else None


def _find_separator(named: str, sample: str) -> str:
    if len(named) == 1 and named not in '"\0':
        return named
    # A spreadsheet that saves the file again changes the separator, but not the line that names it.
    signs = [_SEPARATORS.get(named.strip().lower(), "\t"), *"\t|;,"]
    return next((sign for sign in signs if sign in sample), "\t")


def _read_rows(body: str, separator: str, above: int) -> Iterator[tuple[int, list[str]]]:
    source = io.StringIO(body, newline="")
    reader = csv.reader(source, delimiter=separator)
    line, start = above + 1, 0
    try:
        for row in reader:
            # Anki quotes a first field that begins with #, so that it is no comment.
            if any(map(str.strip, row)) and body[start] != "#":
                yield line, row
            line, start = above + reader.line_num + 1, source.tell()
    except csv.Error as error:
        raise RefusalError(
            f"the note on line {line} is damaged or too long. Export the notes from Anki again."
        ) from error


def _make_item(fields: list[str], line: int, is_html: bool) -> Item:
    def read(field: str) -> HtmlText:
        bare = _SOUND.sub("", field)
        cell, media = read_html(bare, keeps_breaks=True) if is_html else (make_plain_cell(bare), ())
        return HtmlText(cell, (*media, *(() if cell.text else _SOUND.findall(field))))

    front, back, *others = fields
    back = _ANSWER_RULE.split(back)[-1]  # an exported card repeats its front above this
    if gaps := _CLOZE.findall(front):
        front = _CLOZE.sub(lambda gap: f"{GAP} ({gap[2]})" if gap[2] else GAP, front)
        back, others = "; ".join(answer for answer, _hint in gaps), [back, *others]
    question, answer = read(front), read(back)
    if others and answer.cell.text == question.cell.text:  # the word again, to hold its sound
        answer = read(others.pop(0))
    item = Item(place_on_line(question.cell, line))
    item.accept([place_on_line(answer.cell, line)] if answer.cell != EMPTY else [])
    if extra := "\n".join(filter(None, (read(field).cell.text for field in others[:20]))):
        item.details["explanation"] = Entry(extra, item.text.place)
    if len(gaps) > 1:
        item.unfit = Unfit("other_kind", "cloze")
    item.require([*question.media, *(() if answer.cell.text else answer.media)], question.media)
    return item
