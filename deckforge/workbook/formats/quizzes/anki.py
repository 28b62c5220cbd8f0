"""Anki's text export: `#key:value` lines, then a note a row. Every question in it is open."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from deckforge.model.draft import Entry, Unfit
from deckforge.workbook.formats.quizzes.html_text import HtmlText, read_html
from deckforge.workbook.formats.quizzes.items import GAP, Item, place_on_line
from deckforge.workbook.grid import EMPTY, make_plain_cell
from deckforge.workbook.headings import read_heading
from deckforge.workbook.refusal import MAX_ROWS, RefusalError, check_size

_KEYS = "separator|html|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column"
_HEADER = re.compile(rf"#({_KEYS}):([^\r\n]*)(?:\r\n?|\n)", re.IGNORECASE)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d{1,3}::([^{}]{1,2000}?)(?:::[^{}]{0,200})?\}\}")
_SOUND = re.compile(r"\[sound:([^\]]{1,300})\]")
_MARKUP = re.compile(r"</(?:div|p|b|i|a|span)>|\S ?<br ?/?> ?\S|<img src|&nbsp;|\{\{c1::|\[sound:")
_LINK = re.compile(r"<a [^<>]*>([^<>]{1,80})</a>")
_ANSWER_RULE = re.compile(r"""<hr id=["']?answer["']? ?/?>""")
_ID = re.compile(r"[0-9a-f-]{32,36}|\d{13}")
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


def read_anki(text: str) -> Iterator[Item]:
    options, start, above = {}, 0, 0
    while above < 100 and (found := _HEADER.match(text, start)):
        options[found[1].lower()], start, above = found[2], found.end(), above + 1
    body = text[start:]
    separator = _find_separator(options.get("separator", ""), body[:2000])
    check_size(body.count("\n") // 10, body.count(separator) // 10)
    own = {
        key.split()[0]: int(value) - 1
        for key, value in options.items()
        if key.endswith(" column") and re.fullmatch(r"\s*[1-9][0-9]{0,3}\s*", value)
    }
    is_html = options.get("html", "true").strip().lower() != "false"
    rows = list(islice(_read_rows(body, separator, above), MAX_ROWS + 1))
    check_size(len(rows), 0)  # before their HTML is read, which is slow
    if "guid" not in own and all(_ID.fullmatch(row[0]) for _line, row in rows[:50]):
        own["guid"] = 0
    link = _find_usual_link([row for _line, row in rows[:200]])
    is_read_aloud = _is_read_aloud([row for _line, row in rows[:200]])
    for line, row in rows:
        fields = [field for index, field in enumerate(row) if index not in own.values()]
        fields = [link.sub("", field) for field in fields] if link else fields
        item = _make_item([*fields, "", ""], line, is_html)
        if "?" in item.text.cell.text and not is_read_aloud:
            item.require(_SOUND.findall(fields[0]))
        deck = row[own["deck"]] if own.get("deck", len(row)) < len(row) else options.get("deck", "")
        if name := deck.rpartition("::")[2].strip():
            item.category = Entry(make_plain_cell(name).text, item.text.place)
        yield item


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
        front, back, others = _CLOZE.sub(GAP, front), "; ".join(gaps), [back, *others]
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
