"""Paints a Document as a PDF on ReportLab's canvas: the same bytes for the same pages."""

import hashlib
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from deckforge.layout.bounds import measure_bounds
from deckforge.layout.document import Document
from deckforge.layout.drawing import (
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
from deckforge.render.fonts import EmbeddedFonts
from deckforge.render.internals import NO_FONT, JpegSource, finish_file, write_quickly
from deckforge.render.pictures import DPI, PictureStore, find_pictures, prepare_rgb
from deckforge.typeset.outlines import Path

rl_config.useA85 = 0  # it would make every stream a quarter larger

_VERSION = (1, 4)  # the latest that PDF/X-1a allows
_ID = re.compile(rb"\[<\w+><\w+>]")
_SEGMENTS = {"M": "%.4f %.4f m", "L": "%.4f %.4f l", "C": "%.4f " * 6 + "c", "Z": "h"}
_SETTING = attrgetter("color", "size")
_DUPLEX = {None: "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def render_pdf(
    document: Document, setup: Setup, on_page: Callable[[], None] = lambda: None, dpi: float = DPI
) -> bytes:
    """An RGB file, which asks to be printed at full size and on the right sides.

    `dpi` is that of its pictures.
    """
    canvas = start_canvas(document, setup)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", _DUPLEX[document.flip])
    return Painter(canvas, PictureStore(prepare_rgb, dpi)).write(document, on_page)


def start_canvas(document: Document, setup: Setup) -> Canvas:
    """An empty file with the document's title and language."""
    canvas = Canvas(
        None,
        invariant=True,
        pdfVersion=_VERSION,
        pageCompression=False,
        initialFontName=NO_FONT,
        lang=setup.language,
    )
    write_quickly(canvas)
    canvas.setTitle(f"{setup.title}: {document.name}")
    canvas.setCreator("deckforge")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas


class _Form(NamedTuple):
    """A stored Symbol, with the pictures in it and their scales."""

    name: str
    pictures: list[tuple[Picture, float]]


class Painter:
    """Paints in RGB, in millimetres with y running down. A subclass may choose other inks."""

    def __init__(self, canvas: Canvas, pictures: PictureStore) -> None:
        self.canvas = canvas
        self.scale = 1.0  # from the current group's units to the page's
        self._fonts = EmbeddedFonts()
        self._forms: dict[Symbol, _Form] = {}
        self._pictures = pictures
        self._traced = lru_cache(maxsize=256)(self._trace)  # rulers and outlines repeat
        self._fill: object = None  # the canvas's fill colour, where it is known

    def write(self, document: Document, on_page: Callable[[], None]) -> bytes:
        """Paint every page, and return the finished file."""
        for number in range(document.page_count):
            self.paint_page(document.page(number))
            on_page()
        self._fonts.embed(self.canvas)
        # Last, since any page may show a picture larger: a form can be used before it is defined.
        for name in list(self._pictures.prepared):
            self.store_picture(name, self._pictures.prepared.pop(name))
        return _identify(io.BytesIO(finish_file(self.canvas)))

    def paint_page(self, page: Drawing) -> None:
        canvas, height = self.canvas, page.size.height
        whole = _convert_to_points(Box(0, 0, *page.size), height)
        bleed = _convert_to_points(page.bleed, height) if page.bleed else whole
        canvas.setPageSize(whole[2:])
        canvas.setTrimBox(page.trim and _convert_to_points(page.trim, height))
        canvas.setBleedBox(page.trim and bleed)
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, whole[3])
        self._fill = None
        self.paint(page.items)
        canvas.showPage()

    def paint(self, items: Iterable[Item]) -> None:
        texts: list[Text] = []  # those that follow one another are painted together
        for item in items:
            if type(item) is Text:
                texts.append(item)
                continue
            if texts:
                self.paint_texts(texts)
                texts = []
            if type(item) is Group:
                self.paint_group(item)
            elif type(item) is Symbol:
                self.paint_symbol(item)
            elif type(item) is Shape:
                self.paint_shape(item)
            elif type(item) is Picture:
                self.paint_picture(item)
        if texts:
            self.paint_texts(texts)

    def paint_texts(self, texts: Iterable[Text]) -> None:
        for (_, size), same in groupby(texts, _SETTING):
            lines = list(same)
            self.set_fill(self.text_color(lines[0]))
            self.canvas.addLiteral(self._fonts.show(lines, size))

    def paint_group(self, group: Group) -> None:
        canvas, outer = self.canvas, (self.scale, self._fill)
        start, scale = _start_group(group.matrix)
        canvas.addLiteral(start)
        if group.clip:
            canvas.clipPath(self._traced(group.clip), stroke=0, fillMode=FILL_NON_ZERO)
        self.scale *= scale
        self.paint(group.items)
        canvas.addLiteral("Q")
        self.scale, self._fill = outer

    def paint_symbol(self, symbol: Symbol) -> None:
        name, pictures = self._forms.get(symbol) or self._add_form(symbol)
        for picture, scale in pictures:
            self._pictures.add(picture, scale * self.scale)
        self.canvas.doForm(name)

    def paint_shape(self, shape: Shape) -> None:
        path, fill, stroke = shape
        if not path or not (fill or stroke):
            return
        canvas = self.canvas
        if fill:
            self.set_fill(self.area_color(fill))
        if stroke:
            canvas.setStrokeColor(self.stroke_color(stroke))
            canvas.setLineWidth(stroke.width)
            canvas.setDash(stroke.dash)
            canvas.setLineCap(int(stroke.rounded))
            canvas.setLineJoin(int(stroke.rounded))
        canvas.drawPath(self._traced(path), bool(stroke), bool(fill), FILL_NON_ZERO)

    def paint_picture(self, picture: Picture) -> None:
        box = picture.box
        self.canvas.saveState()
        self.canvas.transform(box.width, 0, 0, -box.height, box.x, box.bottom)
        self.canvas.doForm(self._pictures.add(picture, self.scale))
        self.canvas.restoreState()

    def store_picture(self, name: str, content: bytes) -> None:
        """Define the form that paints a prepared picture over the unit square."""
        is_jpeg = content.startswith(b"\xff\xd8")
        source = JpegSource(name, content) if is_jpeg else ImageReader(io.BytesIO(content))
        self.canvas.beginForm(name, 0, 0, 1, 1)
        self.canvas.drawImage(source, 0, 0, 1, 1, mask="auto")
        self.canvas.endForm()

    def set_fill(self, color: tuple[float, ...]) -> None:
        if color != self._fill:
            self._fill = color
            self.canvas.addLiteral(_format_fill(color))

    def area_color(self, color: str) -> tuple[float, ...]:
        return _parse_rgb(color)

    def stroke_color(self, stroke: Stroke) -> object:
        return _parse_rgb(stroke.color)

    def text_color(self, text: Text) -> tuple[float, ...]:
        return _parse_rgb(text.color)

    def _add_form(self, symbol: Symbol) -> _Form:
        name = f"S{len(self._forms)}"
        form = self._forms[symbol] = _Form(name, [])
        box = measure_bounds(symbol.items)
        box = box.inset(-1 - (box.width + box.height) / 10)  # sharp corners reach past it
        outer, self._fill = self._fill, None
        self.canvas.beginForm(name, box.x, box.y, box.right, box.bottom)
        self.paint(symbol.items)
        self.canvas.endForm()
        self._fill = outer
        if self._pictures.prepared:
            form.pictures.extend(find_pictures(symbol.items))
        return form

    def _trace(self, path: Path) -> Any:
        """Written here, since ReportLab formats each number in Python."""
        return PDFPathObject([_SEGMENTS[verb] % tuple(numbers) for verb, numbers in path])


def _identify(file: io.BytesIO) -> bytes:
    """Give the file an /ID from its content. ReportLab's depends on the title alone.

    It is as long as the old one, so it is written in place: a file of photos is too large to copy.
    """
    end = file.getvalue().rindex(b"trailer")
    with file.getbuffer() as pdf:
        digest = hashlib.sha256(pdf[:end]).hexdigest()[:32].encode()
        pdf[end:] = _ID.sub(b"[<%s><%s>]" % (digest, digest), pdf[end:])
    return file.getvalue()


def _convert_to_points(box: Box, page_height: float) -> Sequence[float]:
    """Left, bottom, right and top, with y running up."""
    edges = (box.x, page_height - box.bottom, box.right, page_height - box.y)
    return [round(edge / POINT, 3) for edge in edges]


@lru_cache(maxsize=4096)
def _start_group(matrix: Matrix) -> tuple[str, float]:
    """Its operators, and its scale.

    A literal, since saveState, transform and restoreState take 0.07 s more for the 7,400 groups of
    400 cards. The closing space keeps `transform` from merging its own matrix with this one.
    """
    a, b, c, d, x, y = matrix
    return f"q {_format_factors(a, b, c, d)} {x + 0.0:.3f} {y + 0.0:.3f} cm ", math.hypot(a, b)


@lru_cache(maxsize=256)
def _format_fill(color: tuple[float, ...]) -> str:
    """RGB or CMYK. `setFillColor` formats its numbers anew for each face: 1% of a print."""
    return f"{_format_factors(*color)} {'rg' if len(color) == 3 else 'k'}"


@lru_cache(maxsize=256)
def _format_factors(*factors: float) -> str:
    # Adding zero turns -0.0, which the cache cannot tell from 0.0, into 0.0.
    return " ".join(f"{round(factor, 6) + 0.0:f}".rstrip("0").rstrip(".") for factor in factors)


@cache
def _parse_rgb(color: str) -> tuple[float, ...]:
    return tuple(float(f"{channel / 255:.3g}") for channel in bytes.fromhex(color[1:]))
