"""A question's picture: what identifies it, and where its bytes are. It holds none itself."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, NamedTuple

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from deckforge.model.base import Frozen

MAX_PIXELS = 64_000_000  # a phone's 50-megapixel photo passes
ID_LENGTH = 20


class Framing(NamedTuple):
    """How its author placed a picture in a document: cropped, then mirrored, then turned."""

    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # shares: left, top, right, bottom
    mirrored: bool = False
    quarter_turns: int = 0  # clockwise


WHOLE = Framing()


@dataclass(frozen=True, eq=False)
class PictureFile:
    """The original, which is read only when it is shown."""

    read: Callable[[], bytes]  # raises UnreadableFileError if it has gone or changed
    location: str  # where its author finds it: a file, or a cell. Never for a player's eyes.
    framing: Framing = WHOLE


class QuestionPicture(Frozen):
    """Equal for the same content, wherever it is kept. The size is in pixels, as it is seen."""

    id: Annotated[str, Field(pattern=f"^[0-9a-f]{{{ID_LENGTH}}}$")]
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    # Never stored, so that a saved match, a flag or a print record is as small as without it.
    file: SkipJsonSchema[InstanceOf[PictureFile] | None] = Field(None, exclude=True, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QuestionPicture) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)


def identify_picture(content: bytes, framing: Framing = WHOLE) -> str:
    digest = sha256(content)
    if framing != WHOLE:
        crop = ",".join(f"{share:.3f}" for share in framing.crop)
        digest.update(f"{crop},{framing.mirrored},{framing.quarter_turns}".encode())
    return digest.hexdigest()[:ID_LENGTH]
