"""Writes printed files into their folder, where a draft or reprint spares the whole deck's."""

import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsBytes, get_args

from deckforge.layout.document import Document
from deckforge.model.progress import show_progress
from deckforge.storage.files import write_together
from deckforge.storage.spool import Spool

if TYPE_CHECKING:
    from deckforge.model.profile import Profile
    from deckforge.render.measuring import Measures
    from deckforge.render.preflight import Verdict

# Said in a file's title, which is also how a later print tells it from the whole deck's.
Label = Literal["draft", "reprint"]

_CARD_PICTURE = re.compile(r"((front|back)-[\d.]+|[\d.]+-[12]-(front|back))\.png")
_PNG_HEADER = 33  # bytes: the signature and the IHDR chunk
_DRAFT_TITLE = b"tEXtTitle\0draft"


class PrintedFile(NamedTuple):
    name: str  # within the output folder
    content: bytes
    pages: int
    advice: str
    pictures: Mapping[str, SupportsBytes]  # its pages by name, if these are written in its place
    label: Label | None = None
    measures: "Measures | None" = None  # of its content, if they were taken as it was made

    @property
    def outputs(self) -> Mapping[str, SupportsBytes]:
        return self.pictures or {self.name: self.content}

    @show_progress("Checking for the shop")
    def preflight(self, profile: "Profile") -> "list[Verdict]":
        from deckforge.render.measuring import measure_pdf
        from deckforge.render.preflight import preflight

        return preflight(
            self.measures or measure_pdf(self.content), self.pictures.values(), profile
        )


class Written(NamedTuple):
    paths: list[Path]
    notes: list[str]


@show_progress("Saving")
def write_files(files: list[PrintedFile], folder: Path) -> Written:
    """All of them or none, so that the folder never holds a mix of two versions."""
    contents = {folder / name: content for file in files for name, content in file.outputs.items()}
    kept, notes, spool = {}, [], Spool()
    for file in files:
        for name in file.outputs:
            own, *inside = Path(name).parts  # cards.pdf, or the folder of the cards' pictures
            spare = f"{Path(own).stem}-all{Path(own).suffix}"
            if _would_replace_whole_deck(file) and (whole := _read_if_whole_deck(folder / name)):
                kept[folder.joinpath(spare, *inside)] = spool.keep(whole)
                notes.append(f"The whole deck's {own} is kept as {spare}.")
            elif not file.label and _exists(folder / spare):
                notes.append(f"{spare} is from an earlier print. The whole deck is in {own}.")
    write_together(kept | contents)
    if any(file.pictures and not file.label and file.name.startswith("cards/") for file in files):
        _delete_other_pictures(folder / "cards", contents)
    return Written(list(contents), list(dict.fromkeys(notes)))


def label_document(document: Document, cards_label: Label | None) -> tuple[Document, Label | None]:
    """Only one of cards takes the label: into its name, which becomes its title."""
    if cards_label and document.name.startswith("cards"):
        return replace(document, name=f"{document.name} ({cards_label})"), cards_label
    return document, None


def title_as_draft(png: bytes) -> bytes:
    length, checksum = len(_DRAFT_TITLE) - 4, zlib.crc32(_DRAFT_TITLE)
    chunk = length.to_bytes(4) + _DRAFT_TITLE + checksum.to_bytes(4)
    return png[:_PNG_HEADER] + chunk + png[_PNG_HEADER:]


def _would_replace_whole_deck(file: PrintedFile) -> bool:
    """Pictures are named by card, so a reprint's replace only themselves."""
    return file.label == "draft" or (file.label == "reprint" and not file.pictures)


def _exists(path: Path) -> bool:
    with suppress(OSError):  # a name that the system refuses, which writing will explain
        return path.is_file() or path.is_dir()
    return False


def _read_if_whole_deck(path: Path) -> bytes | None:
    """The file's content, unless it is missing or itself a draft or reprint."""
    try:
        content = path.read_bytes() if path.is_file() else b""
    except OSError:
        return None
    if not content or content.startswith(_DRAFT_TITLE, _PNG_HEADER + 4):
        return None
    labels = tuple(f" ({label})" for label in get_args(Label))
    return None if path.suffix == ".pdf" and _read_title(content).endswith(labels) else content


def _read_title(pdf: bytes) -> str:
    from pypdf import PdfReader

    with suppress(Exception):  # pypdf raises many kinds; a file without a title is kept
        metadata = PdfReader(BytesIO(pdf), strict=True).metadata
        return (metadata and metadata.title) or ""
    return ""


def _delete_other_pictures(folder: Path, written: Mapping[Path, SupportsBytes]) -> None:
    """Pictures of cards that the deck no longer has must not be uploaded."""
    for path in folder.iterdir():
        if path not in written and _CARD_PICTURE.fullmatch(path.name):
            with suppress(OSError):
                path.unlink()
