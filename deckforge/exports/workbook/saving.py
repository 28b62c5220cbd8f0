"""A workbook as bytes: the same bytes for the same content, whenever it is written."""

import re
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter

_NO_DATE = datetime(2000, 1, 1)
_UNIX = 3

# With it, a row would not grow as its author types.
_FIXED_HEIGHT = re.compile(rb'(<row [^>]*?) customHeight="1"')
# Without it Excel flags each year and number in a Text cell.
_NUMBERS_ARE_TEXT = (
    b'<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" '
    b'twoDigitTextYear="1"/></ignoredErrors>'
)


def saved(book: Workbook) -> bytes:
    book.properties.creator = "deckforge"
    book.properties.created = book.properties.modified = _NO_DATE
    dated, undated = BytesIO(), BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()  # Workbook.save would stamp the time
    with ZipFile(dated) as source, ZipFile(undated, "w") as archive:
        for name in source.namelist():
            member = ZipInfo(name)
            member.create_system = _UNIX
            archive.writestr(member, _amended(source.read(name)), ZIP_DEFLATED)
    return undated.getvalue()


def _amended(part: bytes) -> bytes:
    """Two things that openpyxl cannot write. Neither can match a cell's text, where < is &lt;."""
    growing = _FIXED_HEIGHT.sub(rb"\1", part)
    return growing.replace(b"</worksheet>", _NUMBERS_ARE_TEXT + b"</worksheet>")
