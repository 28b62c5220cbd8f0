"""The fonts of an OpenDocument spreadsheet, which styles inherit from their parents."""

from xml.etree.ElementTree import Element

from deckforge.reading.formats.archive import attributes, local
from deckforge.reading.grid import Font

_DEEPEST_INHERITANCE = 20


class Styles:
    def __init__(self) -> None:
        self._own: dict[tuple[str, str], dict[str, str]] = {}
        self._fonts: dict[tuple[str, str, Font], Font] = {}

    def add(self, style: Element) -> None:
        values = attributes(style)
        for child in style:
            if local(child.tag) in ("text-properties", "table-properties"):
                values |= attributes(child)
            elif local(child.tag) == "map":
                values["conditional"] = "true"
        self._own[values.get("family", ""), values.get("name", "")] = values

    def hides_sheet(self, name: str) -> bool:
        return self._inherited("table", name).get("display") == "false"

    def any_conditional(self) -> bool:
        return any("conditional" in values for values in self._own.values())

    def font(self, family: str, name: str, around: Font) -> Font:
        """What the style does not set stays as it is in the text around."""
        key = (family, name, around)
        if key not in self._fonts:
            self._fonts[key] = _font(self._inherited(family, name), around)
        return self._fonts[key]

    def _inherited(self, family: str, name: str) -> dict[str, str]:
        values: dict[str, str] = {}
        for _ in range(_DEEPEST_INHERITANCE):
            own = self._own.get((family, name), {})
            values = own | values
            if not (name := own.get("parent-style-name", "")):
                break
        return values


def _font(values: dict[str, str], font: Font) -> Font:
    if weight := values.get("font-weight"):
        font = font._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    if slant := values.get("font-style"):
        font = font._replace(italic=slant != "normal")
    if line := values.get("text-line-through-style"):
        font = font._replace(struck=line != "none")
    if position := values.get("text-position"):
        lowered, level = position.startswith(("sub", "-")), position.startswith("0")
        font = font._replace(script="" if level else "sub" if lowered else "super")
    return font
