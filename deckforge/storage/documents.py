"""Tells a workbook or Word file with someone's work in it from one that deckforge wrote."""

import os
from pathlib import Path

# What every workbook from deckforge carries, and any program changes when it saves one.
CREATOR = "deckforge"
MODIFIED = (2000, 1, 1)
_PART_DATE = (1980, 1, 1, 0, 0, 0)
PART_SYSTEM = 3  # Unix, on every system; Excel writes the same date, but 0 here

_ENDINGS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".docx", ".doc", ".odt"}
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PROPERTIES = "docProps/core.xml"


def is_users_document(path: Path) -> bool:
    """An office file, by its name or content, that another program wrote or has saved since."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113
        return False
    is_named_so = path.suffix.lower() in _ENDINGS
    try:
        with path.open("rb") as file:
            start = file.read(len(_ZIP))
    except OSError:
        return is_named_so
    if start != _ZIP:
        return is_named_so or start == _COMPOUND
    from zipfile import ZipFile

    try:
        with ZipFile(path) as archive:
            parts = archive.infolist()
            names = {part.filename for part in parts}
            stamps = {(part.date_time, part.create_system) for part in parts}
            if stamps == {(_PART_DATE, PART_SYSTEM)} and _PROPERTIES in names:
                with archive.open(_PROPERTIES) as properties:
                    return not _are_ours(properties.read(4096))
    except Exception:  # zipfile raises many kinds, and a damaged workbook may still be rescued
        return True
    return is_named_so or not names.isdisjoint({"[Content_Types].xml", "mimetype"})


def _are_ours(properties: bytes) -> bool:
    modified = b">%d-%02d-%02dT00:00:00Z</dcterms:modified>" % MODIFIED
    return f">{CREATOR}</dc:creator>".encode() in properties and modified in properties
