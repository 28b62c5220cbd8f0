"""A question's picture: what identifies it, and where its bytes are. It holds none itself."""

import re
from base64 import b64decode
from collections.abc import Hashable
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, NamedTuple, Protocol

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from deckforge.model.base import Frozen
from deckforge.model.errors import UnreadableFileError
from deckforge.model.place import Place

MAX_PIXELS = 80_000_000  # a phone's 64-megapixel photo passes
MAX_PICTURE_BYTES = 50 * 1024 * 1024
ID_LENGTH = 20
PICTURE_FOLDER = "pictures"  # beside a deck, for the files that deckforge adds to it

_ID = f"[0-9a-f]{{{ID_LENGTH}}}"
_COPY = re.compile(f"({_ID})-({_ID})")


class MissingPictureError(UnreadableFileError):
    """The picture is named or linked, but is not there."""


class PictureReader(Protocol):
    @property
    def version(self) -> Hashable:
        """Equal only for the same bytes, and known without reading them. None if unknown."""

    def __call__(self) -> bytes:
        """Raises UnreadableFileError, with the cause and the way out as half a sentence."""


class HeldBytes(NamedTuple):
    """The reader of a picture that came within a text file."""

    content: bytes
    version: None = None

    @classmethod
    def from_base64(cls, text: str) -> "HeldBytes":
        """What cannot be decoded is held as nothing, which no picture is."""
        try:
            return cls(b64decode(text))
        except ValueError:
            return cls(b"")

    def __call__(self) -> bytes:
        return self.content


class Framing(NamedTuple):
    """How its author placed a picture in a document: cropped, then mirrored, then turned."""

    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # shares: left, top, right, bottom
    mirrored: bool = False
    quarter_turns: int = 0  # clockwise


WHOLE = Framing()


@dataclass(frozen=True, eq=False)
class PictureFile:
    """The original, which is read only when it is shown."""

    read: PictureReader
    place: Place  # the cell that names it, or lies under it
    framing: Framing = WHOLE
    label: str = ""  # its name in the cell or the document: never for a player's eyes


class QuestionPicture(Frozen):
    """Equal for the same content, wherever it is kept. The size is in pixels, as it is seen."""

    id: Annotated[str, Field(pattern=f"^{_ID}$")]
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    # Never stored, so that a saved match, a flag or a print record is as small as without it.
    file: SkipJsonSchema[InstanceOf[PictureFile] | None] = Field(
        default=None, exclude=True, repr=False
    )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QuestionPicture) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)


class PictureFault(NamedTuple):
    """Why a question lacks the picture that its author gave it."""

    message: str
    place: Place
    is_missing: bool  # rather than unreadable


def identify_picture(content: bytes, framing: Framing = WHOLE, label: str = "") -> str:
    """A smaller copy that we wrote keeps its original's id, unless it has been changed since."""
    digest = sha256(content)
    if framing != WHOLE:
        crop = ",".join(f"{share:.3f}" for share in framing.crop)
        digest.update(f"{crop},{framing.mirrored},{framing.quarter_turns}".encode())
    own = digest.hexdigest()[:ID_LENGTH]
    kept = _COPY.search(label)
    return kept[1] if kept and kept[2] == own else own


def label_copy(picture: QuestionPicture, copy: bytes) -> str:
    """The label by which `identify_picture` knows the copy."""
    return f"{picture.id}-{identify_picture(copy)}"
