"""Knows a file's format by its content, not its name, and refuses the kinds that hold no deck."""

import re
from pathlib import Path

from deckforge.workbook.formats.archive import Archive
from deckforge.workbook.formats.xlsx import read_xlsx
from deckforge.workbook.grid import Book
from deckforge.workbook.refusal import explain_damage, explain_password, explain_wrong_kind

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_XLSX = "Open it in a spreadsheet program and save it as .xlsx."
_AS_DOCX = "Save it as .docx, and `deckforge deal` can make a deck of it."
_FROM_NUMBERS = "In Numbers, choose File > Export To > Excel, and give that file."
_UNPACK = "Unpack it, and give the spreadsheet inside."

_SIGNATURES = {
    rb"%PDF-": ("a PDF", "Give the spreadsheet that the questions were typed in."),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|....ftyp": ("a picture or a video", ""),
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|PK\x05\x06": ("a compressed archive", _UNPACK),
    rb"\{\\rtf": ("a Rich Text document", _AS_DOCX),
    rb"SQLite format": ("a database", ""),
    rb"L\x00\x00\x00\x01\x14\x02|book\x00\x00\x00\x00mark": ("a shortcut", "Give the file itself."),
}


def read_binary_book(content: bytes | Path, *, documents: bool) -> Book | None:
    """None for what may be text. `documents` allows Word's, and reads colours.

    A path is that of a large zip.
    """
    if isinstance(content, Path) or content.startswith(_ZIP):
        return _read_zipped(Archive(content), documents)
    if content.startswith(_COMPOUND):
        return _read_compound(content, documents)
    for signature, (kind, way_out) in _SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            raise explain_wrong_kind(kind, way_out)
    return None


def refuse_markup(text: str) -> None:
    """Some sites send a web page or XML under the name .xls."""
    if found := re.match(
        r"\s*<(\?xml|!doctype|html|table|head|meta|questions|quiz)\b", text, re.IGNORECASE
    ):
        kind = "XML" if found[1][0] in "?qQ" else "a web page"
        raise explain_wrong_kind(
            f"{kind}, not a workbook", f"If it holds the questions: {_AS_XLSX}"
        )


def _read_zipped(archive: Archive, documents: bool) -> Book:
    main = archive.linked("officeDocument") or "xl/workbook.xml"
    if main.startswith("word/"):
        if not documents:
            raise explain_wrong_kind("a Word document", "`deckforge deal` can make a deck of it.")
        from deckforge.workbook.formats.docx import read_docx

        return read_docx(archive, main)
    if main.startswith("ppt/"):
        raise explain_wrong_kind("a presentation")
    if main.endswith(".bin"):
        raise explain_wrong_kind("a binary Excel workbook (.xlsb)", _AS_XLSX)
    if main in archive.parts:
        return read_xlsx(archive, main, tinted=documents)
    if archive.holds("mimetype", b"opendocument.spreadsheet"):
        from deckforge.workbook.formats.ods import read_ods

        return read_ods(archive, tinted=documents)
    if archive.holds("mimetype", b"opendocument.text"):
        raise explain_wrong_kind("a Writer document", _AS_DOCX)
    if any(part.endswith((".iwa", "index.zip")) for part in archive.parts):
        raise explain_wrong_kind("an Apple Numbers or Pages file", _FROM_NUMBERS)
    if any(part.startswith(("xl/", "content.xml")) for part in archive.parts):
        raise explain_damage("the workbook in it is missing")
    raise explain_wrong_kind("a zip archive, not a workbook", _UNPACK)


def _read_compound(content: bytes, tinted: bool) -> Book:
    """The container of the old Office formats, and of new ones that have a password."""

    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in content

    if has_stream("EncryptedPackage"):
        raise explain_password()
    if has_stream("WordDocument") and not has_stream("Workbook"):
        raise explain_wrong_kind("an old Word document", _AS_DOCX)
    from deckforge.workbook.formats.xls import read_xls

    return read_xls(content, tinted=tinted)
