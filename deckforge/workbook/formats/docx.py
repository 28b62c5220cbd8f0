"""Word documents, streamed: a paragraph is a row of one cell, and a table's row is a row.

python-docx does not report bold that comes from a style, leaves out tracked insertions, and gives
no automatic numbers, which are how most worksheets label their questions and variants.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from deckforge.workbook.formats.archive import Archive, read_attributes, strip_namespace
from deckforge.workbook.formats.equations import write_equation
from deckforge.workbook.grid import (
    EMPTY,
    OBJECT,
    SCRIPTS,
    Book,
    Cell,
    Font,
    Row,
    Run,
    Sheet,
    Tint,
    is_symbol_font,
    join_cells,
    make_rich_cell,
)
from deckforge.workbook.refusal import check_size, explain_damage

_DEEPEST_INHERITANCE = 20
_BODY_TEXT = "9"  # the outline level of what is no heading
_TITLE = -1
_GREYISH = 40  # the most by which red, green and blue differ in a grey
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_GREY = re.compile(r"([9A-E].)\1\1")  # dark enough to have been chosen
_OFF = ("0", "false", "off")

Properties = dict[str, str]


class _Styles:
    def __init__(self, archive: Archive, document: str) -> None:
        self._own: dict[str, Properties] = {}
        self.numbering: dict[tuple[str, str], Properties] = {}  # by list and level
        if part := archive.linked("styles", document):
            for style in archive.elements(part):
                self._own[read_attributes(style).get("styleId", "")] = _read_values(style)
        if part := archive.linked("numbering", document):
            self._read_numbering(archive, part)

    def of_paragraph(self, paragraph: Element) -> Properties:
        own = _read_properties(paragraph, "pPr")
        if "fill" in own and not any(
            strip_namespace(x.tag) == "shd" for child in paragraph[:1] for x in child
        ):
            del own["fill"]  # that of the paragraph's mark, which shows nothing
        return self._inherited(own.get("pStyle", "")) | own

    def outline_level(self, paragraph: Element) -> int | None:
        values = self.of_paragraph(paragraph)
        if values.get("name", "").lower() in ("title", "subtitle"):
            return _TITLE
        level = values.get("outlineLvl", _BODY_TEXT)
        return None if level == _BODY_TEXT else int(level)

    def font(self, run: Element, paragraph_style: str) -> Font | None:
        """None for hidden text."""
        own = _read_properties(run, "rPr")
        values = self._inherited(paragraph_style) | self._inherited(own.get("rStyle", "")) | own
        bold, italic, struck, hidden = (
            values.get(name, "0") not in _OFF for name in ("b", "i", "strike", "vanish")
        )
        script = SCRIPTS.get(values.get("vertAlign", ""))
        is_symbol = is_symbol_font(values.get("ascii", ""))
        return (
            None if hidden else Font(bold, italic, script, struck, is_symbol, _list_tints(values))
        )

    def _inherited(self, name: str) -> Properties:
        values: Properties = {}
        for _ in range(_DEEPEST_INHERITANCE):
            if not name:
                break
            own = self._own.get(name, {})
            values, name = own | values, own.get("basedOn", "")
        return values

    def _read_numbering(self, archive: Archive, part: str) -> None:
        schemes: dict[str, dict[str, Properties]] = {}
        for element in archive.elements(part):
            values = read_attributes(element)
            own = (e for e in element.iter() if strip_namespace(e.tag) in ("lvl", "lvlOverride"))
            levels = {
                read_attributes(level).get("ilvl", "0"): _read_values(level)
                for level in islice(own, 18)
            }
            if "numId" not in values:
                schemes[values.get("abstractNumId", "")] = levels
                continue
            scheme = schemes.get(_read_values(element).get("abstractNumId", ""), {})
            for level in scheme | levels:
                self.numbering[values["numId"], level] = scheme.get(level, {}) | levels.get(
                    level, {}
                )


def _read_properties(element: Element, tag: str) -> Properties:
    return next((_read_values(child) for child in element if strip_namespace(child.tag) == tag), {})


def _read_values(element: Element) -> Properties:
    """Each property below the element, but not what it was before a tracked change."""
    values: Properties = {}
    for child in element:
        if not (tag := strip_namespace(child.tag)).endswith("Change"):
            values |= {tag: read_attributes(child).get("val", "1")} | _read_values(child)
        if tag == "rFonts" and (name := read_attributes(child).get("ascii")):
            values["ascii"] = name
        elif tag == "shd":
            values["fill"] = read_attributes(child).get("fill", "")
    return values


def _list_tints(values: Properties) -> tuple[str, ...]:
    tints = ["underlining"] if values.get("u", "none") != "none" else []
    if (shade := values.get("highlight", "none")) not in ("none", "white"):
        tints.append(f"highlighting {shade}")
    for kind, name in (("highlighting", "fill"), ("colour", "color")):
        if _is_coloured(shade := values.get(name, "")):
            tints.append(f"{kind} {shade.upper()}")
    if _GREY.fullmatch(values.get("fill", "")):
        tints.append("shading")
    return tuple(tints)


@lru_cache(maxsize=256)
def _is_coloured(code: str) -> bool:
    """Text pasted from the web comes in all sorts of near greys."""
    channels = bytes.fromhex(code) if re.fullmatch("[0-9A-Fa-f]{6}", code) else b"\0"
    return max(channels) - min(channels) > _GREYISH


_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt")
_WINGDINGS = {0xFC: "✓", 0xFE: "☑", 0xFB: "✗", 0xFD: "☒", 0xA8: "☐", 0xE0: "→", 0xE8: "→"}
_DRAWN = ("object", "drawing", "pict")
_OWN_LETTER = re.compile(r"[^\W\d]\) \S")
_TYPED = re.compile(r"\(?[c-hC-H][.)]\s")
_LABEL_ALONE = re.compile(r"\(?[^\W\d][.)]")
_OWN_QUESTION = re.compile(r"(?s).{12}.*?\n\W{0,2}[aAаА][.)].*?\s\W{0,2}[bBбБ][.)]")
_BOXED_QUESTION = re.compile(r"[?？]\s*\n\s*\S|\n\W?[bB][.)] ")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "object": OBJECT}


def read_docx(archive: Archive, document: str) -> Book:
    try:
        return Book([_Document(_Styles(archive, document)).read(archive, document)])
    except (ValueError, RecursionError) as error:
        raise explain_damage("a paragraph or a style makes no sense") from error


class _Document:
    def __init__(self, styles: _Styles) -> None:
        self.styles = styles
        self.counts: Counter[tuple[str, str]] = Counter()
        self.letters = 0
        self.is_below_typed = False  # bullets below a typed `D)` explain, and are no variants
        self.has_bulleted_questions = False
        self.item: tuple[int, int] | None = None  # the level and the row of the last lettered item

    def read(self, archive: Archive, document: str) -> Sheet:
        sheet = Sheet(None, is_document=True)
        blocks = archive.elements(document, ("body", "tbl", "sdt", "sdtContent"))
        links = archive.links(document) if archive.picture_bytes else {}
        cells = 0
        for number, block in enumerate(
            (b for b in blocks if strip_namespace(b.tag) in ("p", "tr")), 1
        ):
            if links:
                from deckforge.workbook.pictures.office import find_in_block

                sheet.pictures += find_in_block(archive, links, block, number)
            if strip_namespace(block.tag) == "tr":
                row = self._table_row(block)
            else:
                self._find_parent(sheet, block, number)
                row = {1: self._paragraph(block)}
                if (level := self._outline_level(block)) is not None:
                    sheet.outline[number] = level
            if row := {column: cell for column, cell in row.items() if cell.text}:
                sheet.rows[number] = row
                cells += len(row)
                check_size(len(sheet.rows) // 4, cells)  # a question takes four paragraphs
        return sheet

    def _find_parent(self, sheet: Sheet, paragraph: Element, number: int) -> None:
        """An item with deeper ones below it is a question, whatever its label: it loses that."""
        values = self.styles.of_paragraph(paragraph)
        is_listed = (values.get("numId", ""), values.get("ilvl", "0")) in self.styles.numbering
        if not is_listed:
            return
        level = int(values.get("ilvl", "0"))
        if self.letters and self.item and self.item[0] < level and self.item[1] in sheet.rows:
            row = sheet.rows[self.item[1]]
            if _OWN_LETTER.match(row[1].text):
                row[1], self.letters = row[1].part(2), 0
        self.item = level, number

    def _outline_level(self, paragraph: Element) -> int | None:
        """In a list of I., 1. and a., the Roman numbers are headings."""
        values = self.styles.of_paragraph(paragraph)
        if values.get("ilvl", "0") == "0" and self._starts_roman(values):
            return 0
        return self.styles.outline_level(paragraph)

    def _starts_roman(self, values: dict[str, str]) -> bool:
        first = self.styles.numbering.get((values.get("numId", ""), "0"), {})
        return first.get("numFmt") == "upperRoman"

    def _table_row(self, element: Element) -> Row:
        row, column = {}, 1
        for cell in (child for child in element.iter() if strip_namespace(child.tag) == "tc"):
            paragraphs = [self._paragraph(p) for p in _find_paragraphs(cell)]
            values = _read_properties(cell, "tcPr")
            row[column] = _shade(join_cells((p for p in paragraphs if p.text), "\n"), values)
            column += int(values.get("gridSpan", 1))
        # Cells that each hold whole questions are the columns of a page.
        if sum(bool(_OWN_QUESTION.match(cell.text[:2000])) for cell in row.values()) > 1:
            return {1: join_cells(row.values(), "\n")}
        return row

    def _paragraph(self, paragraph: Element) -> Cell:
        values = self.styles.of_paragraph(paragraph)
        cell = make_rich_cell(self._runs(paragraph, values.get("pStyle", "")))
        if not cell.text and "numId" not in values:
            return cell
        if self._outline_level(paragraph) is not None or self._is_bulleted_question(values, cell):
            self.letters, self.is_below_typed = 0, False
            return cell
        label = self._label(values)  # an empty item takes its letter too
        label = (
            "•"
            if self._is_bullet(values) and self.is_below_typed and not _TYPED.match(cell.text)
            else label
        )
        self.is_below_typed = label == "•" or (not label and bool(_TYPED.match(cell.text)))
        is_variant = label.endswith(")") or _LABEL_ALONE.fullmatch(cell.text)
        is_drawn = len(cell.text) < 4 and any(
            strip_namespace(x.tag) in _DRAWN for x in paragraph.iter()
        )
        if is_variant and is_drawn:
            cell = join_cells([cell, Cell(OBJECT)])
        elif not cell.text.strip(OBJECT):
            return EMPTY  # alone in its paragraph, an object is the question's picture
        if label:
            cell = join_cells([Cell(label, tints=_tint_label(label, paragraph, cell)), cell])
        return _shade(cell, values)

    def _is_bullet(self, values: Properties) -> bool:
        key = (values.get("numId", ""), values.get("ilvl", "0"))
        return self.styles.numbering.get(key, {}).get("numFmt") == "bullet"

    def _is_bulleted_question(self, values: Properties, cell: Cell) -> bool:
        is_outer = self._is_bullet(values) and values.get("ilvl", "0") == "0"
        is_question = is_outer and cell.text.endswith("?")
        is_question &= not self.letters or (self.has_bulleted_questions and self.letters > 1)
        self.has_bulleted_questions |= is_question
        return is_question

    def _label(self, values: dict[str, str]) -> str:
        """What automatic numbering puts before a paragraph. Only its kind matters, not its look."""
        key = (values.get("numId", ""), values.get("ilvl", "0"))
        level = self.styles.numbering.get(key)
        kind = "none" if level is None else level.get("numFmt", "decimal")
        if level is None or kind == "none":
            self.letters = 0
            return ""
        # A list may go on from a typed `A.` or `7.`, so where it starts matters.
        start = int(level.get("startOverride", level.get("start", 1)))
        skipped = 0 if self.counts[key] else start - 1
        self.counts[key] += 1 + skipped
        is_nested = key[1] != ("1" if self._starts_roman(values) else "0")
        alphabet = _RUSSIAN if kind.startswith("russian") else ascii_lowercase
        is_lettered = kind.endswith("Letter") or alphabet is _RUSSIAN
        if not (is_lettered or kind == "bullet" or is_nested):
            self.letters = 0
            return f"{self.counts[key]}."
        self.letters = skipped + 1 if is_lettered and 0 < skipped < 8 else self.letters + 1
        return f"{alphabet[(self.letters - 1) % len(alphabet)]})"

    def _runs(self, element: Element, paragraph_style: str) -> Iterator[Run]:
        for child in element:
            if (tag := strip_namespace(child.tag)) in _UNSEEN:
                continue
            if tag == "oMath":
                yield write_equation(child), self._equation_font(child, paragraph_style)
            elif tag != "r":
                yield from self._runs(child, paragraph_style)
            elif font := self.styles.font(child, paragraph_style):
                for part in child:
                    if part.tag.endswith("}ruby"):  # a word, with its reading above it
                        yield from self._runs(part, paragraph_style)
                    else:
                        yield from self._text_box(part, font) or [_read_run_part(part, font)]

    def _text_box(self, part: Element, font: Font) -> list[Run]:
        """One that holds a question. Others label a drawing, or ask for the pupil's name."""
        box = (
            next((x for x in part.iter() if x.tag.endswith("}txbxContent")), None)
            if len(part)
            else None
        )
        runs = [
            run
            for paragraph in (() if box is None else _find_paragraphs(box))
            for run in (("\n", font), *self._runs(paragraph, ""))
        ]
        return [*runs, ("\n", font)] if _BOXED_QUESTION.search("".join(x for x, _ in runs)) else []

    def _equation_font(self, equation: Element, paragraph_style: str) -> Font:
        """Bold if all of it is. Its italics are only how letters look in mathematics."""

        def is_bold(run: Element) -> bool:
            own, font = _read_values(run), self.styles.font(run, paragraph_style)
            is_set = own.get("b", "0") not in _OFF or own.get("sty") in ("b", "bi")
            return is_set or bool(font and font.bold)

        return Font(
            bold=all(is_bold(run) for run in equation.iter() if strip_namespace(run.tag) == "r")
        )


def _find_paragraphs(element: Element) -> Iterator[Element]:
    """Also those in content controls, but not those of a table within the cell."""
    for child in element:
        if (tag := strip_namespace(child.tag)) == "p":
            yield child
        elif tag in ("sdt", "sdtContent"):
            yield from _find_paragraphs(child)


def _tint_label(label: str, paragraph: Element, text: Cell) -> tuple[Tint, ...]:
    """An automatic label has the font of its paragraph's mark, which may be all that is marked."""
    own = next((_read_properties(x, "rPr") for x in paragraph[:1] if x.tag.endswith("pPr")), {})
    looks = {*_list_tints(own)} - {tint.name for tint in text.tints}
    looks |= {"bold"} if own.get("b", "0") not in _OFF and not text.is_bold() else set()
    return tuple(Tint(0, len(label), f"labels {look}") for look in sorted(looks))


def _shade(cell: Cell, values: Properties) -> Cell:
    """A paragraph or a table's cell may have a ground of its own."""
    if not _is_coloured(fill := values.get("fill", "")):
        return cell
    tint = Tint(0, len(cell.text), f"highlighting {fill.upper()}")
    return cell._replace(tints=(*cell.tints, tint))


def _read_run_part(part: Element, font: Font) -> Run:
    name = strip_namespace(part.tag)
    if name == "fldChar" and "checkBox" in (values := _read_values(part)):
        return "☐" if values.get("checked", values.get("default", "0")) in _OFF else "☒", font
    if name != "sym":
        return (part.text or "") if name == "t" else _CHARACTERS.get(name, ""), font
    values = read_attributes(part)
    code = int(values.get("char", "20"), 16) & 0xFF
    if is_symbol_font(values.get("font", "")):
        return chr(code), font._replace(symbol=True)
    return _WINGDINGS.get(code, "") if values.get("font") == "Wingdings" else "", font
