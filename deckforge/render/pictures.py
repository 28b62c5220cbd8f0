"""The pictures of one file: each once, at the size of its largest use."""

import math
from collections.abc import Callable, Iterable, Iterator

from deckforge.layout.bounds import walk
from deckforge.layout.drawing import Item, Picture

DPI = 300

_MM_PER_INCH = 25.4


class PictureStore:
    """Holds only what `prepare` makes of a picture for a size in pixels, never the original."""

    def __init__(
        self, prepare: Callable[[bytes, tuple[int, int]], bytes], dpi: float = DPI
    ) -> None:
        self._prepare, self._dpi = prepare, dpi
        self._sizes: dict[tuple[int, int], tuple[str, int, int]] = {}
        self.prepared: dict[str, bytes] = {}  # by name

    def add(self, picture: Picture, scale: float) -> str:
        """The picture's name in the file. `scale` takes its box to millimetres on the page."""
        content, box = picture
        key = hash(content), len(content)
        name, width, height = known = self._sizes.get(key, (f"P{len(self._sizes)}", 0, 0))
        width = max(width, self._pixels(box.width * scale))
        height = max(height, self._pixels(box.height * scale))
        if (name, width, height) != known:
            self._sizes[key] = name, width, height
            self.prepared[name] = self._prepare(content, (width, height))
        return name

    def _pixels(self, millimetres: float) -> int:
        return max(1, round(abs(millimetres) * self._dpi / _MM_PER_INCH))


def find_pictures(items: Iterable[Item]) -> Iterator[tuple[Picture, float]]:
    """Every picture at any depth, with the scale of the groups around it."""
    for item, matrix in walk(items):
        if isinstance(item, Picture):
            yield item, math.hypot(matrix[0], matrix[1])


def prepare_rgb(content: bytes, pixels: tuple[int, int]) -> bytes:
    """A JPEG or PNG for a screen or a home printer."""
    from deckforge.storage.pictures import shrink_picture

    return shrink_picture(content, pixels)
