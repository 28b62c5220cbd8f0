"""Paints in process inks, with overprinting black text and die lines."""

import math
from collections.abc import Sequence
from functools import cache

from deckforge.layout.drawing import Group, Item, Shape, Stroke, Text
from deckforge.render.pdf.objects import PdfFile, Reference
from deckforge.render.pdf.painter import Painter
from deckforge.render.press.overprint import Overprint
from deckforge.render.press.separation import BLACK_INK, Inks, Separation

# With mode 1, an ink of zero leaves its plate as it is.
_OVERPRINT = {"Type": "/ExtGState", "OP": "true", "op": "true", "OPM": 1}


class PressPainter(Painter):
    def __init__(self, file: PdfFile, separation: Separation) -> None:
        super().__init__(file)
        self._separation = separation
        self._of_area, self._of_type = cache(separation.of_area), cache(separation.of_type)
        self._overprint = Overprint(self._is_heavy)
        self._clear: set[int] = set()
        self._spots: dict[str, str] = {}  # the colour that shows each on a screen
        self._scale = 1.0

    def page(self, items: Sequence[Item]) -> str:
        self._clear = self._overprint.clear_texts(items)
        return super().page(items)

    def finish(self) -> None:
        super().finish()
        spaces = {_resource(name): self._spot(name, color) for name, color in self._spots.items()}
        self._file.fill(self.resources, {"ExtGState": {"Over": _OVERPRINT}, "ColorSpace": spaces})

    def _fill_color(self, color: str) -> str:
        return f"{_numbers(self._of_area(color))} k"

    def _stroke_color(self, stroke: Stroke) -> str:
        if stroke.spot:
            self._spots[stroke.spot] = stroke.color
            return f"/Over gs /{_resource(stroke.spot)} CS 1 SCN"
        return f"{_numbers(self._of_area(stroke.color))} K"

    def _text_color(self, text: Text) -> str:
        return f"{_numbers(self._text_inks(text))} k"

    def _add_picture(self, content: bytes) -> Reference:
        from deckforge.render.press.pictures import add_press_picture

        return add_press_picture(self._file, content, self._separation)

    def _shape(self, shape: Shape) -> str:
        painted = super()._shape(shape)
        return f"q {painted} Q" if shape.stroke and shape.stroke.spot else painted

    def _text(self, text: Text) -> str:
        painted = super()._text(text)
        overprints = id(text) in self._clear and self._text_inks(text) == BLACK_INK
        return f"q /Over gs {painted} Q" if overprints else painted

    def _group(self, group: Group) -> str:
        outer = self._scale
        self._scale *= math.hypot(*group.matrix[:2])
        painted = super()._group(group)
        self._scale = outer
        return painted

    def _text_inks(self, text: Text) -> Inks:
        return self._of_type(text.color, text.size * self._scale)

    def _is_heavy(self, color: str) -> bool:
        return sum(self._of_area(color)[:3]) + 100 > self._separation.limit

    def _spot(self, name: str, color: str) -> list[object]:
        shown = f"[{_numbers(self._of_area(color))}]"
        tint = {"FunctionType": 2, "Domain": [0, 1], "C0": [0, 0, 0, 0], "C1": shown, "N": 1}
        return ["/Separation", f"/{name.replace(' ', '#20')}", "/DeviceCMYK", tint]


def _numbers(inks: Inks) -> str:
    return " ".join(f"{ink / 100:g}" for ink in inks)


def _resource(spot: str) -> str:
    return f"Spot{spot.encode().hex()}"
