"""Where on a sheet a picture lies, and how much of it shows."""

from bisect import bisect_right
from collections.abc import Sequence

from deckforge.model.picture import Framing

_LAST = 1_048_576
_LEAST_SHOWN = 0.01


class Axis:
    """The rows or the columns of a sheet, counted from 1. Their sizes are set in rising order."""

    def __init__(self, usual: float) -> None:
        self.usual = usual
        self._firsts: list[int] = []
        self._runs: list[tuple[int, float, float]] = []  # the last index, the start, each size

    def set_size(self, first: int, last: int, size: float) -> None:
        self._runs.append((last, self.measure_start(first), size))
        self._firsts.append(first)

    def measure_start(self, index: int) -> float:
        if not (run := bisect_right(self._firsts, index)):
            return (index - 1) * self.usual
        first, (last, start, size) = self._firsts[run - 1], self._runs[run - 1]
        return start + (min(index, last + 1) - first) * size + max(index - last - 1, 0) * self.usual

    def find_index(self, distance: float) -> int:
        return max(1, bisect_right(range(1, _LAST + 1), distance, key=self.measure_start))


def make_framing(crop: Sequence[float], mirrored: bool = False, quarter_turns: int = 0) -> Framing:
    """A crop outwards only adds a blank margin, and one that leaves nothing is a mistake."""
    left, top, right, bottom = (round(share, 3) if 0 < share < 1 else 0.0 for share in crop)
    if min(1 - left - right, 1 - top - bottom) < _LEAST_SHOWN:
        left = top = right = bottom = 0
    return Framing((left, top, right, bottom), mirrored, quarter_turns % 4)
