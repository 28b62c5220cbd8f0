"""Paints a Drawing as SVG. Text becomes outlines, so it looks as in print and is never markup."""

import base64
from collections.abc import Iterable
from html import escape

from deckforge.layout.drawing import POINT, Drawing, Group, Item, Picture, Shape, Symbol, Text
from deckforge.render.pictures import PictureStore, find_pictures, prepare_rgb
from deckforge.typeset.outlines import Path, trace_glyph

_GLYPH_UNITS = 1000


def render_svg(drawing: Drawing) -> str:
    """One unit is a millimetre. A group's name becomes its `data-name`."""
    width, height = drawing.size
    painter = _Painter()
    for picture, scale in find_pictures(drawing.items):
        painter.pictures.add(picture, scale)
    body = painter.paint(drawing.items)
    images = [_write_image(name, content) for name, content in painter.pictures.prepared.items()]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
        f"<defs>{''.join(painter.definitions + images)}</defs>"
        f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>{body}</svg>'
    )


class _Painter:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        self.pictures = PictureStore(prepare_rgb)
        self._ids: dict[object, str] = {}

    def paint(self, items: Iterable[Item]) -> str:
        return "".join(map(self._item, items))

    def _item(self, item: Item) -> str:
        if isinstance(item, Text):
            return self._text(item)
        if isinstance(item, Group):
            return self._group(item)
        if isinstance(item, Symbol):
            if item not in self._ids:
                self._define(item, "g", f">{self.paint(item.items)}</g>")
            return f'<use href="#{self._ids[item]}"/>'
        return self._picture(item) if isinstance(item, Picture) else _write_shape(item)

    def _picture(self, picture: Picture) -> str:
        x, y, width, height = picture.box
        place = f"matrix({width:g} 0 0 {height:g} {x:g} {y:g})"
        name = self.pictures.add(picture, scale=0)  # its largest use is stored already
        return f'<use href="#{name}" transform="{place}"/>'

    def _group(self, group: Group) -> str:
        attributes = f'transform="matrix({" ".join(f"{n:.6g}" for n in group.matrix)})"'
        if group.name:
            attributes += f' data-name="{escape(group.name)}"'
        if group.clip:
            if group.clip not in self._ids:
                self._define(
                    group.clip, "clipPath", f'><path d="{_write_path(group.clip)}"/></clipPath>'
                )
            attributes += f' clip-path="url(#{self._ids[group.clip]})"'
        return f"<g {attributes}>{self.paint(group.items)}</g>"

    def _text(self, text: Text) -> str:
        glyphs = []
        for font, glyph, right, up in text.line.place_glyphs():
            if outline := trace_glyph(font, glyph):
                if (key := (font, glyph)) not in self._ids:
                    self._define(key, "path", f' d="{_write_path(outline, _GLYPH_UNITS, 0)}"/>')
                x, y = right * _GLYPH_UNITS, -up * _GLYPH_UNITS
                rise = f' y="{y:.0f}"' if up else ""
                glyphs.append(f'<use href="#{self._ids[key]}" x="{x:.0f}"{rise}/>')
        place = (
            f"translate({text.x:.2f} {text.y:.2f}) scale({text.size * POINT / _GLYPH_UNITS:.6f})"
        )
        return f'<g fill="{text.color}" transform="{place}">{"".join(glyphs)}</g>'

    def _define(self, key: object, tag: str, rest: str) -> None:
        self._ids[key] = f"d{len(self._ids)}"
        self.definitions.append(f'<{tag} id="{self._ids[key]}"{rest}')


def _write_shape(shape: Shape) -> str:
    attributes = f'fill="{shape.fill or "none"}"'
    if stroke := shape.stroke:
        attributes += f' stroke="{stroke.color}" stroke-width="{stroke.width:.3f}"'
        if stroke.dash:
            attributes += f' stroke-dasharray="{" ".join(f"{n:g}" for n in stroke.dash)}"'
        if stroke.rounded:
            attributes += ' stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{_write_path(shape.path)}" {attributes}/>'


def _write_image(name: str, content: bytes) -> str:
    """Over the unit square."""
    kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
    return (
        f'<image id="{name}" width="1" height="1" preserveAspectRatio="none" '
        f'href="data:image/{kind};base64,{base64.b64encode(content).decode()}"/>'
    )


def _write_path(path: Path, scale: float = 1, places: int = 3) -> str:
    return "".join(
        verb + " ".join(f"{round(n * scale, places):g}" for n in numbers) for verb, numbers in path
    )
