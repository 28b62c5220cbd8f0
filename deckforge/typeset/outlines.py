"""A glyph's outline as a path."""

from functools import cache

from deckforge.typeset.fonts import Font

Point = tuple[float, float]
# M (move) and L (line) take a point, C (cubic curve) three, Z (close) none.
Segment = tuple[str, tuple[float, ...]]
Path = tuple[Segment, ...]


@cache
def trace_glyph(font: Font, glyph: int) -> Path:
    """In ems, from the glyph's origin, with y running down."""
    pen = _Pen(font.em)
    font.shaper.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.segments)


class _Pen:
    """HarfBuzz calls these methods by fontTools' names."""

    def __init__(self, em: int) -> None:
        self.segments: list[Segment] = []
        self._em = em
        self._last: Point = (0, 0)

    def _add(self, verb: str, *points: Point) -> None:
        numbers = tuple(n for x, y in points for n in (x / self._em, -y / self._em))
        self.segments.append((verb, numbers))
        self._last = points[-1]

    def moveTo(self, point: Point) -> None:  # noqa: N802
        self._add("M", point)

    def lineTo(self, point: Point) -> None:  # noqa: N802
        self._add("L", point)

    def curveTo(self, *points: Point) -> None:  # noqa: N802
        self._add("C", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:  # noqa: N802
        def toward_control(point: Point) -> Point:
            return (point[0] + 2 * control[0]) / 3, (point[1] + 2 * control[1]) / 3

        self._add("C", toward_control(self._last), toward_control(end), end)

    def closePath(self) -> None:  # noqa: N802
        self.segments.append(("Z", ()))
