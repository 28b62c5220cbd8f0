"""Changes fields of a CSV file. Its encoding, delimiter, quoting and line ends stay as they are."""

import codecs
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from deckforge.model.place import Place
from deckforge.model.text import quote
from deckforge.workbook.editing.content import Content, Look, Patch, RefusedEditError
from deckforge.workbook.grid import EMPTY, Sheet, make_plain_cell

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_OPENING = re.compile(r'\ufeff?(?:"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n))?', re.IGNORECASE)
# What a spreadsheet would calculate. A plain -5 or -5 °C is left as it is.
_FORMULA = re.compile(r"[=@]|[+-]\s*[^\d\s.]|[+-].*[-+*/^&|(=<>]")
_SAMPLED_ROWS = 30


@dataclass(slots=True)
class _Record:
    fields: list[str]  # as written, with their quotation marks
    ending: str


class DelimitedDocument:
    keeps_bold = has_formulas = False

    def __init__(self, content: bytes, encoding: str, sheet: Sheet) -> None:
        marked = (name for mark, name in _MARKS.items() if content.startswith(mark))
        self._encoding = next(marked, encoding.removesuffix("-sig"))
        text = content.decode(self._encoding)
        if text.encode(self._encoding) != content:
            raise RefusedEditError(
                f"The file's encoding, {encoding}, cannot be written back exactly. "
                "Save it again as CSV UTF-8."
            )
        opening = _OPENING.match(text)
        assert opening
        body = text[opening.end() :].rstrip("\x1a\x00")
        self._opening, self._closing = opening[0], text[opening.end() + len(body) :]
        self._sheet = sheet
        self._delimiter = opening[1] or max(
            "\t;,|", key=lambda sign: self._count_agreeing(body, sign)
        )
        self._records = _split(body, self._delimiter)

    def get(self, place: Place) -> Content:
        row, column = place.row or 0, place.column or 0
        text = self._sheet.rows.get(row, {}).get(column, EMPTY).text
        stored = self._records[row - 1].fields[column - 1] if text else None
        return Content(text, (Look(),) * len(text), stored=stored)

    def check(self, place: Place, content: Content) -> None:
        if place.sheet is not None:
            raise RefusedEditError(
                f"A text file cannot hold a sheet {quote(place.sheet)}. Save the deck as .xlsx."
            )
        try:
            content.text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise RefusedEditError(
                f"{place} cannot hold {quote(content.text[error.start])}: the file's encoding, "
                f"{self._encoding}, lacks it. Save the file as CSV UTF-8 or as .xlsx first."
            ) from error

    def write(self, patch: Patch) -> bytes:
        records = [_Record(list(record.fields), record.ending) for record in self._records]
        endings = Counter(record.ending for record in records if record.ending)
        ending = max(endings, key=endings.__getitem__, default="\r\n")
        last_ending = records[-1].ending
        width = max(len(record.fields) for record in records)
        for place, content in patch.cells.items():
            row, column = place.row or 0, place.column or 0
            records += [_Record([""] * width, ending) for _ in range(row - len(records))]
            fields = records[row - 1].fields
            fields += [""] * (column - len(fields))
            fields[column - 1] = content.stored or self._write_field(content.text, row, column)
        widest = max(len(record.fields) for record in records)
        for record, before in zip(
            records, [*self._records, *records[len(self._records) :]], strict=True
        ):
            if len(before.fields) >= width:  # a table's rows stay equally long
                record.fields += [""] * (widest - len(record.fields))
            record.ending = record.ending or ending
        records[-1].ending = last_ending
        body = "".join(self._delimiter.join(record.fields) + record.ending for record in records)
        return (self._opening + body + self._closing).encode(self._encoding)

    def _write_field(self, text: str, row: int, column: int) -> str:
        """Quoted where it must be, and where the file quotes what need not be."""
        if _FORMULA.match(text):
            text = f"={_quote_field(text)}"
        fields = self._records[min(row, len(self._records)) - 1].fields
        model = fields[min(column, len(fields)) - 1] or max(fields, key=len)
        bare = model.lstrip(" ")
        padding = model[: len(model) - len(bare)] if bare else ""
        is_habit = bare.startswith('"') and (
            not self._needs_quotes(_unquote_field(bare))
            or all(f.lstrip(" ").startswith('"') for f in fields if f and not f.isdecimal())
        )
        if self._needs_quotes(text) or (text and is_habit):
            text = _quote_field(text)
        return padding + text

    def _needs_quotes(self, text: str) -> bool:
        return any(sign in text for sign in (self._delimiter, '"', "\n", "\r"))

    def _count_agreeing(self, body: str, delimiter: str) -> int:
        """How many of the first cells this delimiter gives as the reader gave them."""
        records = _split(body[:100_000], delimiter)
        return sum(
            make_plain_cell(_unquote_field(field)).text == row[column].text
            for number, row in islice(self._sheet.rows.items(), _SAMPLED_ROWS)
            if number <= len(records)
            for column, field in enumerate(records[number - 1].fields, 1)
            if column in row
        )


def _split(body: str, delimiter: str) -> list[_Record]:
    sign = re.escape(delimiter)
    field = re.compile(rf'( *"(?:[^"]|"")*+" *|[^{sign}\r\n]*)({sign}|\r\n?|\n|\Z)')
    records, fields = [], list[str]()
    for found in field.finditer(body):
        if not fields and found.start() == len(body):
            break
        fields.append(found[1])
        if found[2] != delimiter:
            records.append(_Record(fields, found[2]))
            fields = []
    return records


def _quote_field(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquote_field(field: str) -> str:
    bare = field.strip(" ")
    return bare[1:-1].replace('""', '"') if bare[:1] == bare[-1:] == '"' else field
