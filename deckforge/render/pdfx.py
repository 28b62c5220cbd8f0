"""Paints a Document as PDF/X-1a for a press: process inks, overprint and spot colours."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import cast

from PIL import Image
from reportlab.lib.colors import CMYKColorSep
from reportlab.pdfgen.canvas import Canvas

from deckforge.layout.bounds import combine_matrices, measure_bounds, measure_text, move_box, walk
from deckforge.layout.document import Document
from deckforge.layout.drawing import (
    IDENTITY,
    POINT,
    Box,
    Drawing,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    Stroke,
    Symbol,
    Text,
)
from deckforge.model.deck import Setup
from deckforge.render.cmyk import prepare_cmyk
from deckforge.render.inks import BLACK_INK, Inks, Separation
from deckforge.render.internals import (
    Entries,
    add_graphics_state,
    add_image,
    add_stream,
    extend_catalog,
    extend_info,
    make_string,
)
from deckforge.render.pdf import Painter, start_canvas
from deckforge.render.pictures import DPI, PictureStore

STANDARD = "PDF/X-1a:2003"

_OVERPRINT = {"OP": "true", "op": "true", "OPM": 1}  # OPM: an ink of zero leaves its plate as it is
_START_OVERPRINT = "q /Overprint gs"
_CLEARANCE = 0.1  # mm between overprinting text and a heavy colour
_ANY_LINE = 10_000  # mm; longer than it

_Area = tuple[Box, Matrix]
_Edges = tuple[float, float, float, float]  # left, top, right and bottom


def render_pdfx(
    document: Document,
    setup: Setup,
    separation: Separation,
    on_page: Callable[[], None] = lambda: None,
) -> bytes:
    """Every page of the document must have a trim."""
    canvas = start_canvas(document, setup)
    extend_catalog(canvas, "OutputIntents", [_describe_press(canvas, separation)])
    extend_info(
        canvas, dict.fromkeys(("GTS_PDFXVersion", "GTS_PDFXConformance"), make_string(STANDARD))
    )
    add_graphics_state(canvas, "Overprint", _OVERPRINT)
    pictures = PictureStore(partial(prepare_cmyk, separation), max(DPI, separation.profile.dpi))
    return _PressPainter(canvas, pictures, separation).write(document, on_page)


def _describe_press(canvas: Canvas, separation: Separation) -> Entries:
    """The output intent: its ICC file, or else its registered name, as the standard allows."""
    condition = make_string(separation.profile.output_condition)
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": condition,
        "Info": condition,
    }
    if separation.icc:
        return intent | {"DestOutputProfile": add_stream(canvas, separation.icc.content, {"N": 4})}
    return intent | {"RegistryName": make_string("http://www.color.org")}


class _PressPainter(Painter):
    """Paints in process inks, with overprinting black text and die lines."""

    def __init__(self, canvas: Canvas, pictures: PictureStore, separation: Separation) -> None:
        super().__init__(canvas, pictures)
        self._separation = separation
        self._text_inks = cache(separation.text_inks)
        self._has_die_line = cache(_has_die_line)
        self._overprint = _Overprint(cache(self._is_heavy))
        self._clear_texts: set[int] = set()

    def paint_page(self, page: Drawing) -> None:
        self._clear_texts = self._overprint.find_clear_texts(page.items)
        super().paint_page(page)

    def paint(self, items: Iterable[Item]) -> None:
        for overprints, same in groupby(items, self._overprints):
            if overprints:
                self.set_fill(_to_fractions(BLACK_INK))
                self.canvas.addLiteral(_START_OVERPRINT)
            super().paint(same)
            if overprints:
                self.canvas.addLiteral("Q")

    def _overprints(self, item: Item) -> bool:
        if type(item) is not Text or id(item) not in self._clear_texts:
            return False
        return self._text_inks(item.color, item.size * self.scale) == BLACK_INK

    def paint_shape(self, shape: Shape) -> None:
        if not (shape.stroke and shape.stroke.spot):
            super().paint_shape(shape)
            return
        super().paint_shape(shape._replace(stroke=None))
        self.canvas.addLiteral(_START_OVERPRINT)
        super().paint_shape(shape._replace(fill=None))
        self.canvas.addLiteral("Q")

    def paint_symbol(self, symbol: Symbol) -> None:
        # ReportLab leaves spot colours and overprint out of a form's resources.
        if self._has_die_line(symbol):
            self.paint(symbol.items)
        else:
            super().paint_symbol(symbol)

    def store_picture(self, name: str, content: bytes) -> None:
        image = Image.open(io.BytesIO(content))
        if getattr(image, "n_frames", 1) == 1:
            super().store_picture(name, content)
            return
        samples, entries = image.tobytes(), _describe_image(image)
        image.seek(1)
        stencil = add_stream(self.canvas, image.tobytes(), _describe_image(image))
        add_image(self.canvas, name, samples, {**entries, "Mask": stencil})

    def area_color(self, color: str) -> Inks:
        return _to_fractions(self._separation.area_inks(color))

    def stroke_color(self, stroke: Stroke) -> object:
        inks = self.area_color(stroke.color)
        return CMYKColorSep(*inks, spotName=stroke.spot) if stroke.spot else inks

    def text_color(self, text: Text) -> Inks:
        return _to_fractions(self._text_inks(text.color, text.size * self.scale))

    def _is_heavy(self, color: str) -> bool:
        return sum(self._separation.area_inks(color)[:3]) + 100 > self._separation.limit


def _describe_image(image: Image.Image) -> Entries:
    size = {"Subtype": "/Image", "Width": image.width, "Height": image.height}
    if image.mode == "1":
        return size | {"ImageMask": "true", "BitsPerComponent": 1}
    return size | {"ColorSpace": "/DeviceCMYK", "BitsPerComponent": 8}


@cache
def _to_fractions(inks: Inks) -> Inks:
    return tuple(ink / 100 for ink in inks)


def _has_die_line(symbol: Symbol) -> bool:
    strokes = (item.stroke for item, _ in walk(symbol.items) if isinstance(item, Shape))
    return any(stroke and stroke.spot for stroke in strokes)


class _Overprint:
    """Finds the text that can be printed over its background.

    Black text that overprints shows no white rim when the plates shift. But its ink adds to the
    ink beneath, so near a heavy colour it knocks out instead. `is_heavy` says whether black over a
    colour would pass the ink limit.
    """

    def __init__(self, is_heavy: Callable[[str], bool]) -> None:
        self._is_heavy = is_heavy
        self._symbols: dict[Symbol, list[_Area]] = {}

    def find_clear_texts(self, items: Sequence[Item]) -> set[int]:
        """By `id`. Text in a Symbol is left out: it is stored once for every background."""
        heavy: list[_Edges] = []
        seen, blocked = set[int](), set[int]()
        for run, matrix in _list_runs(items, IDENTITY):
            if type(run[0]) is Text:
                seen.update(map(id, run))
                if self._are_far_from_heavy(cast("list[Text]", run), matrix, heavy):
                    continue
            for item in run:
                if type(item) is Text and _meets_any(measure_text(item), matrix, heavy):
                    blocked.add(id(item))
                for area, own in self._find_heavy_areas(item):
                    x, y, width, height = move_box(area, combine_matrices(own, matrix))
                    heavy.append((x, y, x + width, y + height))
        return seen - blocked

    def _are_far_from_heavy(self, texts: list[Text], matrix: Matrix, heavy: list[_Edges]) -> bool:
        """One look clears most lines: they are not heavy, and nothing heavy lies to their right."""
        xs, ys, _, sizes, colors = zip(*texts, strict=True)
        top, em = min(ys), max(sizes) * POINT
        strip = Box(min(xs), top - em, _ANY_LINE, max(ys) - top + 1.5 * em)
        return not (any(map(self._is_heavy, set(colors))) or _meets_any(strip, matrix, heavy))

    def _find_heavy_areas(self, item: Item) -> list[_Area]:
        if type(item) is not Symbol:
            return [(measure_bounds([item]), IDENTITY)] if self._has_heavy_ink(item) else []
        if item not in self._symbols:
            self._symbols[item] = [
                (area, combine_matrices(own, matrix))
                for run, matrix in _list_runs(item.items, IDENTITY)
                for inner in run
                for area, own in self._find_heavy_areas(inner)
            ]
        return self._symbols[item]

    def _has_heavy_ink(self, item: Item) -> bool:
        if isinstance(item, Shape):
            colors = (item.fill, item.stroke.color if item.stroke else None)
            return any(map(self._is_heavy, filter(None, colors)))
        return self._is_heavy(item.color) if isinstance(item, Text) else isinstance(item, Picture)


def _meets_any(box: Box, matrix: Matrix, others: list[_Edges]) -> bool:
    left, top, width, height = move_box(box, matrix).inset(-_CLEARANCE)
    right, bottom = left + width, top + height
    return any(a < right and left < c and b < bottom and top < d for a, b, c, d in others)


def _list_runs(items: Sequence[Item], matrix: Matrix) -> Iterator[tuple[list[Item], Matrix]]:
    """Items of one kind that follow one another, from every group, in the order of painting."""
    for kind, run in groupby(items, type):
        if kind is Group:
            for group in cast("Iterator[Group]", run):
                yield from _list_runs(group.items, combine_matrices(group.matrix, matrix))
        else:
            yield list(run), matrix
