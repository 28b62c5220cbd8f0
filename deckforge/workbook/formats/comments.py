"""The comments on a workbook's cells: Excel's notes and threads, and LibreOffice's comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckforge.model.place import Place, parse_column
from deckforge.workbook.formats.archive import Archive, read_attributes, strip_namespace
from deckforge.workbook.formats.xlsx_styles import read_text
from deckforge.workbook.grid import make_plain_cell
from deckforge.workbook.refusal import MEGABYTE

_CELL = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_NOBODY = ("", "none", "author", "unknown author")
_ODS_CONTAINERS = (
    *("body", "spreadsheet", "table"),
    *("table-rows", "table-header-rows", "table-row-group"),
)


class Comment(NamedTuple):
    """A thread is one comment, with its replies in its text."""

    place: Place
    author: str
    text: str
    date: str = ""

    @property
    def note(self) -> str:
        is_signed = self.author.casefold() in _NOBODY or self.text.startswith(f"{self.author}:")
        return " ".join((self.text if is_signed else f"{self.author}: {self.text}").split())


def read_comments(content: bytes) -> list[Comment]:
    """Nothing for a file that is no workbook. Resolved threads are left out."""
    if content.startswith(b"\xd0\xcf"):
        from deckforge.workbook.formats.xls import read_notes

        return [Comment(*note) for note in read_notes(content)]
    if not content.startswith(b"PK\x03\x04"):
        return []
    archive = Archive(content)
    found = _read_ods(archive) if "content.xml" in archive.parts else _read_xlsx(archive)
    return [comment for comment in found if comment.text.strip()]


def _read_xlsx(archive: Archive) -> Iterator[Comment]:
    workbook = archive.linked("officeDocument") or "xl/workbook.xml"
    links, people = archive.links(workbook), {}
    if (part := archive.linked("person", workbook)) in archive.parts:
        people = {
            each.get("id", ""): each.get("displayName", "") for each in archive.elements(part)
        }
    for element in archive.elements(workbook, ("sheets",)):
        values = read_attributes(element)
        if strip_namespace(element.tag) != "sheet" or not (
            sheet := links.get(values.get("id", ""))
        ):
            continue
        name = make_plain_cell(values.get("name", "")).text
        threads: dict[Place, Comment | None] = {}
        if (part := archive.linked("threadedComment", sheet.part)) in archive.parts:
            threads = _read_threads(archive, part, name, people)
        yield from filter(None, threads.values())
        if (part := archive.linked("comments", sheet.part)) in archive.parts:
            # Excel repeats each thread as a note, for programs that know no threads.
            yield from (n for n in _read_notes(archive, part, name) if n.place not in threads)


def _read_threads(
    archive: Archive, part: str, sheet: str, people: dict[str, str]
) -> dict[Place, Comment | None]:
    """None for a thread that is resolved."""
    threads: dict[Place, Comment | None] = {}
    for element in archive.elements(part):
        text = "".join(
            child.text or "" for child in element if strip_namespace(child.tag) == "text"
        )
        place, author = _find_place(sheet, element), people.get(element.get("personId", ""), "")
        comment = Comment(place, author, text, element.get("dT", "")[:10])
        if place not in threads:
            threads[place] = None if element.get("done") in ("1", "true") else comment
        elif first := threads[place]:
            threads[place] = first._replace(text=f"{first.text} / {comment.note}")
    return threads


def _read_notes(archive: Archive, part: str, sheet: str) -> Iterator[Comment]:
    authors: dict[str, str] = {}
    for element in archive.elements(part, ("authors", "commentList")):
        if strip_namespace(element.tag) == "author":
            authors[str(len(authors))] = element.text or ""
        elif strip_namespace(element.tag) == "comment":
            texts = [read_text(child) for child in element if strip_namespace(child.tag) == "text"]
            text = "".join(t if isinstance(t, str) else "".join(r for r, _ in t) for t in texts)
            author = authors.get(element.get("authorId", ""), "")
            if author.startswith("tc="):  # a thread's copy, saved by a program without threads
                author, text = "", text.partition("\nComment:\n")[2] or text
            yield Comment(_find_place(sheet, element), author, text)


def _find_place(sheet: str, element: Element) -> Place:
    cell = _CELL.match(element.get("ref", ""))
    return Place(sheet, int(cell[2]), parse_column(cell[1])) if cell else Place(sheet)


def _read_ods(archive: Archive) -> Iterator[Comment]:
    if b":annotation" not in b"".join(archive.chunks("content.xml", MEGABYTE)):
        return  # searching takes a twentieth of the time of parsing
    sheet, row = "", 1
    for element in archive.elements("content.xml", _ODS_CONTAINERS):
        if strip_namespace(element.tag) == "table":
            sheet, row = make_plain_cell(read_attributes(element).get("name", "")).text, 1
        elif strip_namespace(element.tag) == "table-row":
            column = 1
            for cell in element:
                for note in (child for child in cell if strip_namespace(child.tag) == "annotation"):
                    yield _read_annotation(note, Place(sheet, row, column))
                column += _count_repeats(cell, "columns")
            row += _count_repeats(element, "rows")


def _count_repeats(element: Element, direction: str) -> int:
    count = read_attributes(element).get(f"number-{direction}-repeated", "")
    return int(count[:9]) if count.isdecimal() else 1


def _read_annotation(note: Element, place: Place) -> Comment:
    for blank in note.iter():
        if strip_namespace(blank.tag) in ("s", "tab", "line-break"):
            blank.text = " "
    about = {strip_namespace(child.tag): child.text or "" for child in note}
    text = " ".join("".join(p.itertext()) for p in note.iter() if strip_namespace(p.tag) == "p")
    return Comment(place, about.get("creator", ""), text, about.get("date", "")[:10])
