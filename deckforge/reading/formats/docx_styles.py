"""The styles and automatic numbering of a Word document."""

from xml.etree.ElementTree import Element

from deckforge.reading.formats.archive import Archive, attributes, local
from deckforge.reading.grid import SCRIPTS, Font

_DEEPEST_INHERITANCE = 20
_BODY_TEXT = "9"  # the outline level of what is no heading
_TITLE = -1

Properties = dict[str, str]


class Styles:
    def __init__(self, archive: Archive, document: str) -> None:
        self._own: dict[str, Properties] = {}
        self.numbering: dict[tuple[str, str], str] = {}  # the format, by list and level
        if part := archive.linked("styles", document):
            for style in archive.elements(part):
                self._own[attributes(style).get("styleId", "")] = _values(style)
        if part := archive.linked("numbering", document):
            self._read_numbering(archive, part)

    def of_paragraph(self, paragraph: Element) -> Properties:
        own = properties_of(paragraph, "pPr")
        return self._inherited(own.get("pStyle", "")) | own

    def outline_level(self, paragraph: Element) -> int | None:
        values = self.of_paragraph(paragraph)
        if values.get("name", "").lower() in ("title", "subtitle"):
            return _TITLE
        level = values.get("outlineLvl", _BODY_TEXT)
        return None if level == _BODY_TEXT else int(level)

    def font(self, run: Element, paragraph_style: str) -> Font | None:
        """None for hidden text."""
        own = properties_of(run, "rPr")
        values = self._inherited(paragraph_style) | self._inherited(own.get("rStyle", "")) | own
        bold, italic, struck, hidden = (
            values.get(name, "0") not in ("0", "false", "off")
            for name in ("b", "i", "strike", "vanish")
        )
        script = SCRIPTS.get(values.get("vertAlign", ""), "")
        return None if hidden else Font(bold, italic, script, struck)

    def _inherited(self, name: str) -> Properties:
        values: Properties = {}
        for _ in range(_DEEPEST_INHERITANCE):
            if not name:
                break
            own = self._own.get(name, {})
            values, name = own | values, own.get("basedOn", "")
        return values

    def _read_numbering(self, archive: Archive, part: str) -> None:
        schemes: dict[str, dict[str, str]] = {}
        for element in archive.elements(part):
            values = attributes(element)
            levels = {
                attributes(level).get("ilvl", "0"): _values(level).get("numFmt", "decimal")
                for level in element.iter()
                if local(level.tag) == "lvl"
            }
            if "numId" in values:
                levels = schemes.get(_values(element).get("abstractNumId", ""), {}) | levels
                self.numbering |= {(values["numId"], n): kind for n, kind in levels.items()}
            else:
                schemes[values.get("abstractNumId", "")] = dict(list(levels.items())[:9])


def properties_of(element: Element, tag: str) -> Properties:
    return next((_values(child) for child in element if local(child.tag) == tag), {})


def _values(element: Element) -> Properties:
    """Each property below the element, but not what it was before a tracked change."""
    values: Properties = {}
    for child in element:
        if not (tag := local(child.tag)).endswith("Change"):
            values |= {tag: attributes(child).get("val", "1")} | _values(child)
    return values
