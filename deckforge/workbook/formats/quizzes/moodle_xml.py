"""Moodle XML. It is read with expat, which knows each element's line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import unquote
from xml.parsers import expat

from deckforge.model.draft import Entry, Unfit
from deckforge.model.picture import HeldBytes, PictureFile
from deckforge.workbook.formats.quizzes.html_text import HtmlText, read_html
from deckforge.workbook.formats.quizzes.items import (
    Item,
    number_with_tolerance,
    place_on_line,
    read_moodle_category,
)
from deckforge.workbook.grid import Cell, make_plain_cell
from deckforge.workbook.layouts.labels import convert_asterisks
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.refusal import (
    MAX_CELLS,
    MAX_DEPTH,
    MAX_QUESTIONS,
    RefusalError,
    explain_depth,
    explain_limit,
    explain_question_limit,
)

_CHUNK = 64 * 1024
_OTHER_QUESTION = re.compile(r"<question(?![^<>]*\btype\b)[\s>]")
# Files typed by hand have “Q&A” and “1 < 2”.
_BARE_SIGN = re.compile(r"<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|&(?!#?\w{1,30};)|<(?=[\s\d=])")
_ESCAPES = {"&": "&amp;", "<": "&lt;"}
_STYLES = {"em", "strong", "sup", "br"}
_INLINE = {"b", "i", "u", "sub", "code", "span", "font", "tt"}
_AGAIN = "Export the questions from Moodle again."


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    pieces: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> "Element":
        return next(iter(self.all(tag)), None) or Element(tag, {}, self.line)

    @property
    def text(self) -> str:
        """Moodle wraps nearly every value in <text>. Markup typed bare in it counts as its own."""
        return "".join((self.all("text") or [self])[0].pieces).strip()


def is_moodle_xml(text: str) -> bool:
    """Other programs' XML may be a <quiz> too, but without types or <questiontext>."""
    is_quiz = text[:1000].lstrip().startswith("<") and re.search(r"<quiz[\s>]", text[:_CHUNK])
    is_whole = "</quiz>" in text[-500:] and text.count("<") > 6
    has_others = _OTHER_QUESTION.search(text[:_CHUNK]) or (
        is_whole and "<questiontext" not in text and 'type="category"' not in text
    )
    return bool(is_quiz) and not has_others


def read_moodle_xml(text: str) -> Iterator[Item]:
    if text.count("<questiontext") > MAX_QUESTIONS:
        raise explain_question_limit()
    category: Entry | None = None
    for question in read_elements(text, "question"):
        if question.attributes.get("type") == "category":
            name = read_html(question.first("category").text.replace("<", "&lt;")).cell.text
            category = read_moodle_category(name, question.line)
        else:
            item = _read_item(question)
            item.category = category
            yield item


class _Tree:
    """Builds each element that is wanted, and keeps it only until it is taken."""

    def __init__(self, parser: expat.XMLParserType, wanted: str | None) -> None:
        self.finished: list[Element] = []
        self._wanted = wanted
        self._parser = parser
        self._path: list[Element] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        path = self._path
        if len(path) > MAX_DEPTH:
            raise explain_depth()
        element = Element(tag, attributes, self._parser.CurrentLineNumber)
        if path and _is_markup(tag, path[-1]):
            element.tag, element.pieces = f"<{tag}", path[-1].pieces
            element.pieces.append(f"<{tag}>")
        elif len(path) > bool(self._wanted):
            path[-1].children.append(element)
        path.append(element)

    def end(self, tag: str) -> None:
        element = self._path.pop()
        if element.tag.startswith("<"):
            element.pieces.append(f"</{tag}>")
        elif tag == self._wanted or not (self._wanted or self._path):
            self.finished.append(element)

    def characters(self, piece: str) -> None:
        if len(self._path) > 1:
            self._path[-1].pieces.append(piece)


def _is_markup(tag: str, parent: Element) -> bool:
    """<b> and <i> are also names of fields, but those stand in no text."""
    if parent.tag == "text" or parent.tag.startswith("<"):
        return True
    is_in_text = tag in _INLINE and any(map(str.strip, parent.pieces[:9]))
    return not parent.children and (is_in_text or tag in _STYLES)


def read_elements(text: str, tag: str | None) -> Iterator[Element]:
    """Those with this tag, or else the root."""

    def refuse(*_declaration: object) -> NoReturn:
        raise RefusalError(
            "its DOCTYPE has entities, which deckforge does not read. Delete it, and try again."
        )

    way_out = _AGAIN if tag == "question" else "Mend it there in a text editor."
    if text.count("<") - text.count("</") > MAX_CELLS:
        raise explain_limit(f"{MAX_CELLS:,} XML elements")
    if text.count("&") > 2 * MAX_CELLS:
        raise explain_limit(f"{2 * MAX_CELLS:,} XML entities")
    parser = expat.ParserCreate()
    tree = _Tree(parser, tag)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = tree.characters, refuse
    parser.specified_attributes = True  # a DOCTYPE's defaults would be copied to every element
    # Files typed by hand have HTML's entities, such as &nbsp;, which are passed on as text.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _is_parameter: tree.characters(f"&{name};")
    # The text is decoded already, and a blank line above the declaration would be an error.
    text = re.sub(r"<\?xml [^>\n]*>", "", text, count=1)
    text = _BARE_SIGN.sub(lambda found: _ESCAPES.get(found[0], found[0]), text)
    step = max(_CHUNK, len(text) // 32)  # expat reads an unfinished tag again with each chunk
    try:
        for offset in range(0, len(text), step):
            parser.Parse(text[offset : offset + step], offset + step >= len(text))
            yield from tree.finished
            tree.finished.clear()
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise RefusalError(
            f"its XML is damaged at line {error.lineno} ({cause}). {way_out}"
        ) from error


def _read_item(question: Element) -> Item:
    kind = question.attributes.get("type", "")
    media = [name for old in question.all("image") if (name := old.text)]

    def read(element: Element, usual_format: str) -> PlacedCell:
        cell, its_media = _read_formatted(element, usual_format)
        media.extend(its_media)
        return place_on_line(cell, element.line)

    item = Item(read(question.first("questiontext"), "html"))
    asked = list(media)
    if not item.text.cell.text and not media:
        item.text = read(question.first("name"), "plain_text")
    feedback = question.first("generalfeedback")
    item.details["explanation"] = place_on_line(
        _read_formatted(feedback, "html").cell, feedback.line
    ).entry()
    answers = question.all("answer")
    right = [answer for answer in answers if _read_mark(answer) >= 100]
    if kind == "multichoice":
        item.offer([(read(answer, "html"), _read_mark(answer)) for answer in answers])
    elif kind == "truefalse" and len(right) == 1:
        # Old files have translated words, of which the first means true.
        word = right[0].text.lower()
        item.truth = word == "true" or (word != "false" and right[0] is answers[0])
    elif kind in ("shortanswer", "numerical", "truefalse"):
        texts = [
            (_read_typed_answer(answer), answer.line) for answer in right if kind != "truefalse"
        ]
        item.accept([place_on_line(cell, line) for cell, line in texts if cell.text])
    else:
        item.variants = [read(answer, "html") for answer in answers] + [
            place_on_line(_read_pair(pair), pair.line) for pair in question.all("subquestion")
        ]
        item.unfit = Unfit("other_kind", kind)
    if len(media) == len(asked) == 1 and (held := _find_held_picture(question, asked[0])):
        item.picture = PictureFile(HeldBytes.from_base64(held), item.text.place, label=asked[0])
    else:
        item.require(media, asked)
    return item


def _find_held_picture(question: Element, name: str) -> str:
    """In base64: as a file of the question's text, within its markup, or as Moodle 1.9 kept it."""
    text = question.first("questiontext")
    if "<img" not in text.text and not question.first("image").text:
        return ""  # a sound or a film
    name = unquote(name.partition("?")[0])
    files = [file.text for file in text.all("file") if file.attributes.get("name") == name]
    inline = re.findall(r"data:image/[\w+.-]{1,40};base64,([\w+/=]+)", text.text)
    return [*files, *inline, question.first("image_base64").text][0]


def _read_formatted(element: Element, usual_format: str) -> HtmlText:
    kind = element.attributes.get("format", usual_format)
    if kind in ("html", "moodle_auto_format"):
        return read_html(element.text, keeps_breaks=kind != "html")
    cell = make_plain_cell(element.text)
    return HtmlText(convert_asterisks(cell) if kind == "markdown" else cell)


def _read_typed_answer(answer: Element) -> Cell:
    """A star stands for any letters, unless it is escaped."""
    text = re.sub(r"^\*+|(?<!\\)\*+$", "", answer.text[:1000]).replace("\\*", "*")
    text = answer.text if len(answer.text) > 1000 else text
    return make_plain_cell(text and number_with_tolerance(text, answer.first("tolerance").text))


def _read_pair(pair: Element) -> Cell:
    return Cell(f"{_read_formatted(pair, 'html').cell.text} -> {pair.first('answer').text}")


def _read_mark(answer: Element) -> float:
    try:
        return float(answer.attributes.get("fraction") or answer.first("fraction").text or 0)
    except ValueError:
        return 0
