"""The only module that touches ReportLab, whose object layer assembles the file.

Its canvas is not used: that cannot write glyphs by number, which kerned and joined text needs, and
it names a font that it does not embed.
"""

import zlib
from collections.abc import Mapping
from typing import Any

from reportlab.pdfbase import pdfdoc

# A value is a number, a dict, a list, a `reference`, `text(…)`, or a str of PDF syntax: "/Name".
Entries = Mapping[str, Any]
Reference = Any

_VERSION = (1, 4)
_COMPRESSION = 1  # higher levels take twice the time to save a tenth


def text(value: str) -> Any:
    return pdfdoc.PDFString(value)


class PdfFile:
    def __init__(self) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=_VERSION)
        self._pages: list[Reference] = []
        self._page_tree = pdfdoc.PDFDictionary({"Type": "/Pages"})
        self._page_tree_reference = self._document.Reference(self._page_tree)

    def add(self, entries: Entries) -> Reference:
        return self._document.Reference(_converted(entries))

    def add_stream(self, content: bytes, entries: Entries | None = None) -> Reference:
        dictionary = _converted({"Filter": "/FlateDecode", **(entries or {})})
        packed = zlib.compress(content, _COMPRESSION) + b"\n"
        return self._document.Reference(_Stream(dictionary, packed))

    def fill(self, reference: Reference, entries: Entries) -> None:
        """Add entries to an object that others already refer to."""
        self._document.idToObject[reference.name].dict.update(_converted(entries).dict)

    def add_page(self, entries: Entries) -> None:
        self._pages.append(
            self.add({"Type": "/Page", "Parent": self._page_tree_reference, **entries})
        )

    def finish(self, catalog: Entries, info: Entries) -> bytes:
        self.fill(self._page_tree_reference, {"Kids": self._pages, "Count": len(self._pages)})
        root = {"Type": "/Catalog", "Pages": self._page_tree_reference, **catalog}
        self._document.Catalog, self._document.info = _converted(root), _converted(info)
        content: bytes = self._document.format()
        return content


class _Stream(pdfdoc.PDFObject):  # type: ignore[misc]
    """ReportLab's own leaves out the line end that PDF/X wants before `endstream`."""

    def __init__(self, dictionary: Any, content: bytes) -> None:
        dictionary["Length"] = len(content) - 1
        self._dictionary, self._content = dictionary, content

    def format(self, document: Any) -> bytes:
        head: bytes = self._dictionary.format(document)
        return head + b"\nstream\n" + self._content + b"endstream\n"


def _converted(value: Any) -> Any:
    if isinstance(value, Mapping):
        return pdfdoc.PDFDictionary({key: _converted(entry) for key, entry in value.items()})
    if isinstance(value, list):
        return pdfdoc.PDFArray([_converted(entry) for entry in value])
    return value
