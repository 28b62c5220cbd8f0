"""A workbook as bytes: the same bytes for the same content, whenever it is written."""

from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.writer.excel import ExcelWriter

_NO_DATE = datetime(2000, 1, 1)
_UNIX = 3

# Without it Excel flags each year and number in a Text cell; openpyxl cannot write it.
_END = b"</worksheet>"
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
            content = source.read(name).replace(_END, _NUMBERS_ARE_TEXT + _END)
            archive.writestr(member, content, ZIP_DEFLATED)
    return undated.getvalue()
