"""What a PDF's pages paint: colours, sizes of type and pictures."""

import math
from dataclasses import dataclass, field
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ContentStream

_SPACES = {b"rg": "RGB", b"RG": "RGB", b"g": "grey", b"G": "grey", b"k": "CMYK", b"K": "CMYK"}
_PICTURE_SPACES = {"/DeviceRGB": "RGB", "/DeviceGray": "grey", "/DeviceCMYK": "CMYK"}


@dataclass
class Contents:
    spaces: set[str] = field(default_factory=set)
    most_ink: float = 0  # per cent
    smallest_type: float = math.inf  # points
    is_transparent: bool = False

    def add(self, other: "Contents", scale: float = 1) -> None:
        self.spaces |= other.spaces
        self.most_ink = max(self.most_ink, other.most_ink)
        self.smallest_type = min(self.smallest_type, other.smallest_type * scale)
        self.is_transparent |= other.is_transparent


def contents_of(reader: PdfReader) -> Contents:
    found, seen = Contents(), dict[int, Contents]()
    for page in reader.pages:
        found.add(_painted(page["/Contents"], page["/Resources"], reader, seen))
    return found


def _painted(stream: Any, resources: Any, reader: PdfReader, seen: dict[int, Contents]) -> Contents:
    found, scales, text_scale = Contents(), [1.0], 1.0
    for operands, operator in ContentStream(stream, reader).operations:
        if operator == b"q":
            scales.append(scales[-1])
        elif operator == b"Q":
            scales.pop()
        elif operator == b"cm":
            scales[-1] *= math.hypot(*operands[2:4])
        elif operator == b"Tm":
            text_scale = math.hypot(*operands[2:4])
        elif operator == b"Tf":
            found.add(Contents(smallest_type=operands[1]), text_scale * scales[-1])
        elif space := _SPACES.get(operator):
            found.add(Contents({space}, 100 * sum(operands) if space == "CMYK" else 0))
        elif operator == b"Do":
            reference = resources["/XObject"].raw_get(operands[0])
            if reference.idnum not in seen:
                seen[reference.idnum] = _object(reference.get_object(), reader, seen)
            found.add(seen[reference.idnum], scales[-1])
    return found


def _object(art: Any, reader: PdfReader, seen: dict[int, Contents]) -> Contents:
    if art["/Subtype"] == "/Form":
        return _painted(art, art["/Resources"], reader, seen)
    space = _PICTURE_SPACES.get(str(art["/ColorSpace"]), "other")
    samples = art.get_data() if space == "CMYK" else bytes(4)
    heaviest = max(map(sum, zip(*(samples[ink::4] for ink in range(4)), strict=True)))
    return Contents({space}, heaviest / 2.55, is_transparent="/SMask" in art)
