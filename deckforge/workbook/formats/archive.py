"""Streams the XML parts of a zipped document, within the limits."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, NoReturn
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers import expat

from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import MAX_PICTURE_BYTES, MissingPictureError
from deckforge.model.progress import show_progress
from deckforge.workbook.refusal import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    RefusalError,
    explain_damage,
    explain_limit,
    explain_password,
)

_PICTURE = re.compile(r"(?:.*/)?(?:media|pictures)/[^/]+(?<!\.xml)(?<!\.rels)", re.IGNORECASE)
_CHUNK = 64 * 1024
_MAX_ELEMENT_BYTES = 8 * MEGABYTE
# Up to the first item: UTF-8, and no comment or the like that could hide what follows.
_PLAIN_START = (
    rb"(?:\xef\xbb\xbf)?"
    rb"(?:<\?xml version=.1\.0.(?i: encoding=.utf-8.)?(?: standalone=.\w+.)? ?\?>)?"
    rb"(?:[^<]*+<[^!?])*?[^<]*+<%s(?: [^<>]*)?(?<!/)>"
)
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")  # XML allows none
_BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class Link(NamedTuple):
    kind: str
    part: str


class Shortcut(NamedTuple):
    """A quicker way through a long list of elements than to parse them."""

    parent: bytes  # the names of the list and of its items
    item: bytes
    # Is given some whole items as text. If it raises, the parser gets those and all that follows.
    read: Callable[[str], None]


@lru_cache(maxsize=1024)
def strip_namespace(name: str) -> str:
    """A name without its namespace, which differs between programs and in Strict Open XML."""
    return name.rpartition("}")[2]


def read_attributes(element: Element) -> dict[str, str]:
    return {strip_namespace(name): value for name, value in element.items()}


def _open(source: bytes | Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(source if isinstance(source, Path) else BytesIO(source))


class PictureInArchive(NamedTuple):
    """Opens the archive anew each time, so that no file stays open while its author saves it."""

    source: bytes | Path
    entry: zipfile.ZipInfo | None

    @property
    def version(self) -> tuple[int, int] | None:
        return (self.entry.CRC, self.entry.file_size) if self.entry else None

    def __call__(self) -> bytes:
        if not self.entry:
            raise MissingPictureError("it is only a link. Insert the picture itself.")
        if self.entry.file_size > MAX_PICTURE_BYTES:
            raise UnreadableFileError(
                f"it is over {MAX_PICTURE_BYTES >> 20} MB. Insert it smaller."
            )
        try:
            with _open(self.source) as archive:
                return archive.read(self.entry)  # which checks it against the entry's checksum
        except _BROKEN_ZIP as error:
            raise UnreadableFileError(
                "it is damaged, or its file was changed just now. Try again, or insert it anew."
            ) from error


class Archive:
    def __init__(self, source: bytes | Path) -> None:
        """A file that is too large for memory, because of its pictures, is given as its path."""
        try:
            self._source, self._zip = source, _open(source)
        except _BROKEN_ZIP as error:
            raise explain_damage() from error
        entries = self._zip.infolist()
        self.picture_bytes = sum(e.compress_size for e in entries if _PICTURE.fullmatch(e.filename))
        whole = source.stat().st_size if isinstance(source, Path) else len(source)
        # zipfile never unpacks more than an entry declares, so the sum can be trusted.
        unpacked = sum(entry.file_size for entry in entries) - min(self.picture_bytes, whole)
        if unpacked > MAX_UNPACKED_BYTES:
            raise explain_limit(f"{MAX_UNPACKED_BYTES // MEGABYTE} MB unpacked")
        if any(entry.flag_bits & 1 for entry in entries):
            raise explain_password()
        self.parts = {entry.filename.replace("\\", "/").lower(): entry for entry in entries}

    def reader(self, part: str) -> PictureInArchive:
        return PictureInArchive(self._source, self.parts.get(part))

    def size(self, part: str) -> int:
        return self.parts[part].file_size if part in self.parts else 0

    def chunks(self, part: str, size: int = _CHUNK) -> Iterator[bytes]:
        entry = self.parts.get(part)
        if not entry or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise explain_damage(f"its part {part} is missing")
        try:
            with self._zip.open(entry) as stream, show_progress("Reading") as advance:
                while chunk := stream.read(size):
                    advance(stream.tell(), entry.file_size)
                    yield chunk
        except _BROKEN_ZIP as error:
            raise explain_damage() from error

    def holds(self, part: str, text: bytes) -> bool:
        """Whether a small part is there and has the text in it."""
        return part in self.parts and text in next(self.chunks(part), b"")

    def count_filled(self, part: str, row_end: bytes, value_end: bytes) -> tuple[int, int]:
        """Rows and cells with a value, twenty times as fast as parsing up to a limit would be."""
        rows = cells = 0
        for chunk in self.chunks(part, MEGABYTE):
            chunk = chunk.replace(b"<v></v>", b"")  # a formula that shows nothing
            rows += sum(value_end in row for row in chunk.split(row_end)[:-1])
            cells += chunk.count(value_end)
        return rows, cells

    def links(self, part: str = "") -> dict[str, Link]:
        """An Office part's relationships, by id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self.elements(listing) if listing in self.parts else ():
            target = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id", "")] = Link(kind, posixpath.normpath(target).lstrip("/").lower())
        return links

    def linked(self, kind: str, part: str = "") -> str | None:
        return next((link.part for link in self.links(part).values() if link.kind == kind), None)

    def elements(
        self, part: str, inside: Collection[str] = (), shortcut: Shortcut | None = None
    ) -> Iterator[Element]:
        """Each child of the root, whole, forgetting it afterwards.

        An element named in `inside` comes for its attributes only, and its children follow.
        What the `shortcut` has read is left out.
        """
        builder = TreeBuilder()
        # The parser fills this tree in C; harvesting it between chunks needs no callbacks.
        document = builder.start("document", {})
        parser = XMLParser(target=builder)
        entered: set[Element] = set()
        pending = 0
        chunks = _take_shortcut(self.chunks(part), shortcut) if shortcut else self.chunks(part)
        try:
            for chunk in _refuse_doctype(chunks):
                parser.feed(chunk)
                pending += len(chunk)
                for root in document:
                    for element in _take_elements(root, inside, entered, closed=False):
                        pending = 0
                        yield element
                if pending > _MAX_ELEMENT_BYTES:
                    raise explain_limit(f"{_MAX_ELEMENT_BYTES // MEGABYTE} MB in one row")
            parser.close()
        except (ParseError, expat.ExpatError, LookupError, ValueError) as error:
            raise explain_damage(f"its part {part} is not well-formed") from error
        yield from _take_elements(document[0], inside, entered, closed=True)


def _take_elements(
    parent: Element, inside: Collection[str], entered: set[Element], *, closed: bool
) -> Iterator[Element]:
    children = parent[:]
    for child in children:
        whole = closed or child is not children[-1]
        if strip_namespace(child.tag) in inside:
            if child not in entered:
                entered.add(child)
                yield child
            yield from _take_elements(child, inside, entered, closed=whole)
            if whole:
                entered.remove(child)
        elif whole:
            yield child
    del parent[: None if closed else -1]


def _take_shortcut(chunks: Iterator[bytes], shortcut: Shortcut) -> Iterator[bytes]:
    """Yields what is left for the parser."""
    rest, closing = next(chunks, b""), b"</%s>" % shortcut.item
    if start := re.match(_PLAIN_START % shortcut.parent, rest):
        yield start[0]
        rest = rest[start.end() :]
        while (end := rest.rfind(closing) + len(closing)) >= len(closing):
            items = rest[:end]
            if len(items.translate(None, _CONTROLS)) < end:
                break
            if b"\r" in items:
                items = items.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            try:
                shortcut.read(items.decode())
            except (ParseError, ValueError, LookupError):
                break
            rest = rest[end:] + next(chunks, b"")
    yield rest
    yield from chunks


def _refuse_doctype(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A DOCTYPE can define entities that swell to gigabytes. It stands before the first element."""

    def refuse(*_declaration: object) -> NoReturn:
        raise RefusalError(
            "it holds a DOCTYPE, which no spreadsheet program writes. "
            "Copy the questions into a new workbook."
        )

    def stop_watching(*_element: object) -> None:
        watcher.StartElementHandler = None

    watcher = expat.ParserCreate()
    watcher.StartDoctypeDeclHandler = refuse
    watcher.StartElementHandler = stop_watching
    for chunk in chunks:
        if watcher.StartElementHandler is not None:
            watcher.Parse(chunk)
        yield chunk
