"""Word documents, streamed: a paragraph is a row of one cell, and a table's row is a row.

python-docx does not report bold that comes from a style, leaves out tracked insertions, and gives
no automatic numbers, which are how most worksheets label their questions and variants.
"""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from deckforge.reading.formats.archive import Archive, local
from deckforge.reading.formats.docx_styles import Styles, properties_of
from deckforge.reading.grid import Book, Cell, Row, Run, Sheet, joined, rich_cell
from deckforge.reading.refusal import check_size, damaged

_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_docx(archive: Archive, document: str) -> Book:
    try:
        return Book([_Document(Styles(archive, document)).read(archive, document)])
    except (ValueError, RecursionError) as error:
        raise damaged("a paragraph or a style makes no sense") from error


class _Document:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self.counts: Counter[tuple[str, str]] = Counter()
        self.letters = 0

    def read(self, archive: Archive, document: str) -> Sheet:
        sheet = Sheet(None)
        blocks = archive.elements(document, ("body", "tbl", "sdt", "sdtContent"))
        cells = 0
        for number, block in enumerate((b for b in blocks if local(b.tag) in ("p", "tr")), 1):
            if local(block.tag) == "tr":
                row = self._table_row(block)
            else:
                row = {1: self._paragraph(block)}
                if (level := self._outline_level(block)) is not None:
                    sheet.outline[number] = level
            if row := {column: cell for column, cell in row.items() if cell.text}:
                sheet.rows[number] = row
                cells += len(row)
                check_size(len(sheet.rows) // 4, cells)  # a question takes four paragraphs
        return sheet

    def _outline_level(self, paragraph: Element) -> int | None:
        """In a list of I., 1. and a., the Roman numbers are headings."""
        values = self.styles.of_paragraph(paragraph)
        if values.get("ilvl", "0") == "0" and self._starts_roman(values):
            return 0
        return self.styles.outline_level(paragraph)

    def _starts_roman(self, values: dict[str, str]) -> bool:
        return self.styles.numbering.get((values.get("numId", ""), "0")) == "upperRoman"

    def _table_row(self, element: Element) -> Row:
        row, column = {}, 1
        for cell in (child for child in element.iter() if local(child.tag) == "tc"):
            paragraphs = [self._paragraph(p) for p in cell if local(p.tag) == "p"]
            row[column] = joined((p for p in paragraphs if p.text), "\n")
            column += int(properties_of(cell, "tcPr").get("gridSpan", 1))
        return row

    def _paragraph(self, paragraph: Element) -> Cell:
        values = self.styles.of_paragraph(paragraph)
        cell = rich_cell(self._runs(paragraph, values.get("pStyle", "")))
        if not cell.text or self._outline_level(paragraph) is not None:
            return cell
        label = self._label(values)
        return joined([Cell(label), cell]) if label else cell

    def _label(self, values: dict[str, str]) -> str:
        """What automatic numbering puts before a paragraph. Only its kind matters, not its look."""
        key = (values.get("numId", ""), values.get("ilvl", "0"))
        kind = self.styles.numbering.get(key, "none")
        is_nested = key[1] != ("1" if self._starts_roman(values) else "0")
        if kind != "none" and (kind.endswith("Letter") or kind == "bullet" or is_nested):
            self.letters += 1
            return f"{chr(ord('a') + (self.letters - 1) % 26)})"
        self.letters = 0
        self.counts[key] += 1
        return "" if kind == "none" else f"{self.counts[key]}."

    def _runs(self, element: Element, paragraph_style: str) -> Iterator[Run]:
        for child in element:
            if (tag := local(child.tag)) in _UNSEEN:
                continue
            if tag != "r":
                yield from self._runs(child, paragraph_style)
            elif font := self.styles.font(child, paragraph_style):
                for part in child:
                    name = local(part.tag)
                    yield (part.text or "") if name == "t" else _CHARACTERS.get(name, ""), font
