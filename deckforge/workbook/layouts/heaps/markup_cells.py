"""Formatting in a heap's table that says nothing: HTML around its texts, a column's colour."""

import re
from collections import Counter

from deckforge.model.draft import Entry, Unfit
from deckforge.workbook.formats.quizzes.html_text import read_html
from deckforge.workbook.grid import Cell
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading

_TAG = re.compile(
    r"</(?:[biup]|em|var|strong|su[bp]|code|pre|span|div|font|li|br|svg|video|audio)>"
    r"|<br ?/?>|<img [^<>]*src=",
    re.I,
)
_TITLE = re.compile(r"<i>[A-Z][^<>]{3,100}</i>")
_TIGHT_BREAK = re.compile(r"(?<=[\w:;.?])<br ?/?>(?=\w)")
_WRAPPED = re.compile(r"(?is)<(?:p|div)[ >].*</(?:p|div)>")
_FIRST_TAG = re.compile(r"</?(\w+)")
_SHORTEST_STORY = 200  # characters
_ABOUT_MARKUP = re.compile(
    r"(?i)\b(?:x?html\d?|xml|jsx|tags?|elements?|etiquetas?|balises?|znacznik\w*|тег\w*|thẻ)\b|标签|標籤|タグ|태그"
)


def drop_column_tints(reading: SheetReading) -> None:
    """A colour that runs down a column is its look, and marks no variant."""

    def find_column(index: int, placed: PlacedCell) -> int | None:
        return index if reading.is_rearranged else placed.place.column

    records = reading.records
    cells = [
        (find_column(index, placed), placed.cell)
        for record in records
        for index, placed in enumerate(record.variants)
        if placed.cell.text
    ]
    filled = Counter(x for x, _cell in cells)
    tinted = Counter((x, name) for x, cell in cells for name in {t.name for t in cell.tints})
    for record in (record for record in records if tinted and not record.packed):
        for index, placed in enumerate(record.variants):
            x, (cell, place) = find_column(index, placed), placed
            own = (t for t in cell.tints if tinted[x, t.name] < 0.9 * filled[x])
            record.variants[index] = PlacedCell(cell._replace(tints=tuple(own)), place)


def read_markup(reading: SheetReading) -> None:
    """HTML is formatting, unless the question is about it.

    Where a site's editor wrapped every question, it also escaped the tags that are text.
    """
    records = reading.records
    marked = [*filter(_has_tags, records)]
    is_wrapped = sum(bool(_WRAPPED.fullmatch(r.text.cell.text)) for r in marked) * 2 > len(records)
    for record in marked:
        if is_wrapped or not _is_about_markup(record):
            _read_record(record)
        else:
            record.text = record.text._replace(cell=_break_lines(record.text.cell))
    for record in records:
        if (entry := record.details.get("explanation")) and _TAG.search(entry.text):
            is_text = not is_wrapped and _is_about_markup(record)
            record.details["explanation"] = entry if is_text else _read_entry(entry)


def _has_tags(record: QuestionCells) -> bool:
    """An open question's answer is still its key. There, only a title's italics are no content."""
    texts = (placed.cell.text for placed in (record.text, *record.variants))
    return any(map(_TAG.search, texts)) or any(_TITLE.search(key.text) for key in record.keys)


def speaks_of_markup(text: str) -> bool:
    return bool(_ABOUT_MARKUP.search(text))


def _is_about_markup(record: QuestionCells) -> bool:
    """Its words say so, or its variants differ in their tags."""
    texts = [placed.cell.text for placed in (record.text, *record.variants)]
    tags = {found[1] for text in texts[1:] if (found := _FIRST_TAG.match(text))}
    if len(tags - {"p", "span", "img", "code"}) > 1:
        return True
    # In a question on chemistry, “element” is no tag.
    bare = (
        re.sub(r"(?i)</?(?:su[bp]|[bi]|em|var)>", "", texts[0])
        if "html" not in texts[0].lower()
        else "<"
    )
    words = _ABOUT_MARKUP.findall(prose := re.sub(r"<[^<>]*>", " ", texts[0]))
    words = [word for word in words if word != "Tag" or len(prose) < _SHORTEST_STORY]  # a day
    is_named = any("<" in bare or not word.lower().startswith("element") for word in words)
    return is_named and not any("&lt;" in text for text in texts)


def _break_lines(cell: Cell) -> Cell:
    """With no other tag, several `<br>` tight between words are breaks even in a lesson on HTML."""
    text = _TIGHT_BREAK.sub("\n", cell.text)
    return cell if "<" in text or text == cell.text or text.count("\n") < 2 else Cell(text)


def _read_record(record: QuestionCells) -> None:
    media: list[str] = []

    def read(placed: PlacedCell) -> PlacedCell:
        if not _TAG.search(placed.cell.text):
            return placed
        cell, its_media = read_html(placed.cell.text, keeps_breaks=True)
        media.extend(its_media)
        return placed._replace(cell=cell if cell.spans else _keep_bold(placed.cell, cell))

    record.text, record.variants = read(record.text), [*map(read, record.variants)]
    record.keys = [_read_entry(key) if _TAG.search(key.text) else key for key in record.keys]
    if media and not record.unfit:
        record.unfit = Unfit("needs_picture", ", ".join(dict.fromkeys(media)))


def _keep_bold(typed: Cell, read: Cell) -> Cell:
    """The spreadsheet's own bold may be the key."""
    spans = tuple(s._replace(start=0, end=len(read.text)) for s in typed.spans[:1] if read.text)
    return read._replace(spans=spans, oddity=read.oddity or typed.oddity)


def _read_entry(entry: Entry) -> Entry:
    return entry._replace(text=read_html(entry.text, keeps_breaks=True).cell.text)
