"""Turns items into a page's operators, and gathers the fonts and symbols that they use."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter

from deckforge.layout.bounds import bounds
from deckforge.layout.drawing import POINT, Group, Item, Picture, Shape, Stroke, Symbol, Text
from deckforge.render.pdf.fonts import EmbeddedFont
from deckforge.render.pdf.objects import PdfFile, Reference
from deckforge.typeset.fonts import Font
from deckforge.typeset.outlines import Path

_FONT = attrgetter("font")
_VERBS = {"M": "%.3f %.3f m", "L": "%.3f %.3f l", "C": "%.3f " * 6 + "c", "Z": "h"}
# Pages run in millimetres with y down; this turns text upright again, and sizes it in points.
_TEXT_MATRIX = f"{POINT:.6f} 0 0 {-POINT:.6f}"


class Painter:
    """Paints in RGB. A subclass may choose other inks."""

    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self.resources = file.add({})
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._names: dict[Symbol | bytes, str] = {}
        self._objects: dict[str, Reference] = {}

    def page(self, items: Sequence[Item]) -> str:
        return self.operators(items)

    def operators(self, items: Iterable[Item]) -> str:
        parts = []
        for item in items:
            if type(item) is Text:
                parts.append(self._text(item))
            elif type(item) is Group:
                parts.append(self._group(item))
            elif type(item) is Symbol:
                parts.append(f"/{self._names.get(item) or self._add_symbol(item)} Do")
            elif type(item) is Shape:
                parts.append(self._shape(item))
            elif type(item) is Picture:
                parts.append(self._picture(item))
        return "\n".join(parts)

    def finish(self) -> None:
        fonts = {font.resource: font.write(self._file) for font in self._fonts.values()}
        self._file.fill(self.resources, {"Font": fonts, "XObject": self._objects})

    def _fill_color(self, color: str) -> str:
        return f"{_color(color)} rg"

    def _stroke_color(self, stroke: Stroke) -> str:
        return f"{_color(stroke.color)} RG"

    def _text_color(self, text: Text) -> str:
        return f"{_color(text.color)} rg"

    def _add_picture(self, content: bytes) -> Reference:
        from deckforge.render.pdf.pictures import add_picture

        return add_picture(self._file, content)

    def _shape(self, shape: Shape) -> str:
        path, fill, stroke = shape
        if not path or not (fill or stroke):
            return ""
        state = f"{self._fill_color(fill)} " if fill else ""
        if stroke:
            dash = " ".join(f"{length:.3f}" for length in stroke.dash)
            ends = int(stroke.rounded)
            state += f"{self._stroke_color(stroke)} {stroke.width:.4f} w [{dash}] 0 d "
            state += f"{ends} J {ends} j "
        return f"{state}{_path(path)} {'B' if fill and stroke else 'f' if fill else 'S'}"

    def _text(self, text: Text) -> str:
        x, y, line, size, _ = text
        shown = ""
        for font, runs in groupby(line.runs, _FONT):
            shown += (self._fonts.get(font) or self._add_font(font)).show(runs, size)
        color = self._text_color(text)
        return f"BT {color} {_TEXT_MATRIX} {x:.2f} {y:.2f} Tm{shown} ET" if shown else ""

    def _add_font(self, font: Font) -> EmbeddedFont:
        self._fonts[font] = EmbeddedFont(font, f"F{len(self._fonts)}")
        return self._fonts[font]

    def _group(self, group: Group) -> str:
        a, b, c, d, x, y = group.matrix
        linear = _linear(a, b, c, d)
        clip = f"{_path(group.clip)} W n " if group.clip else ""
        return f"q {linear} {x:.3f} {y:.3f} cm {clip}{self.operators(group.items)} Q"

    def _add_symbol(self, symbol: Symbol) -> str:
        box = bounds(symbol.items)
        box = box.inset(-1 - (box.width + box.height) / 10)  # sharp corners reach past it
        entries = {
            "Subtype": "/Form",
            "BBox": f"[{box.x:.1f} {box.y:.1f} {box.right:.1f} {box.bottom:.1f}]",
            "Resources": self.resources,
        }
        content = self.operators(symbol.items).encode("ascii")
        return self._named(symbol, self._file.add_stream(content, entries))

    def _picture(self, picture: Picture) -> str:
        content, box = picture
        name = self._names.get(content) or self._named(content, self._add_picture(content))
        return (
            f"q {box.width:.3f} 0 0 {-box.height:.3f} {box.x:.3f} {box.bottom:.3f} cm /{name} Do Q"
        )

    def _named(self, art: Symbol | bytes, reference: Reference) -> str:
        name = self._names[art] = f"X{len(self._names)}"
        self._objects[name] = reference
        return name


@lru_cache(maxsize=256)
def _linear(*factors: float) -> str:
    # Adding zero turns -0.0, which the cache cannot tell from 0.0, into 0.0.
    return " ".join(f"{round(factor, 6) + 0.0:f}".rstrip("0").rstrip(".") for factor in factors)


def _path(path: Path) -> str:
    return " ".join([_VERBS[verb] % numbers for verb, numbers in path])


@cache
def _color(color: str) -> str:
    return " ".join(f"{channel / 255:.3g}" for channel in bytes.fromhex(color[1:]))
