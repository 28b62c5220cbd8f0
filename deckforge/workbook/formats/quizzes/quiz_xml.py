"""Other programs' XML, as the objects and lists that the same questions would be in JSON."""

import re
from typing import Any

from deckforge.workbook.formats.quizzes.html_text import KNOWN_TAGS
from deckforge.workbook.formats.quizzes.json_text import make_object
from deckforge.workbook.formats.quizzes.moodle_xml import Element, read_elements
from deckforge.workbook.formats.quizzes.quiz_json import tabulate_objects
from deckforge.workbook.grid import Sheet
from deckforge.workbook.refusal import NoLayoutError

_ROOT = re.compile(
    r"(?:\s*+(?:<!--(?s:.*?)-->|<!DOCTYPE[^<>\[]*+\[[^\]]*+\]\s*>|<[?!][^<>]*+>))*+"
    r"\s*+<([^\W\d][\w:.-]*+)[^<>]*+>"
)
_NOT_QUIZZES = ("html", "table", "head", "meta", "body", "div", "p", "details", "workbook")
_TRUTHS = {"true": True, "false": False}


def is_quiz_xml(text: str) -> bool:
    """A text may begin with a tag too, but does not end by closing it."""
    root = _ROOT.match(text[:5000])
    if not root or root[1].lower() in _NOT_QUIZZES:
        return False
    return _is_root(root[1], text) or _lacks_root(root[1], text)


def _is_root(tag: str, text: str) -> bool:
    return f"</{tag}>" in text[-500:] and text.count(f"</{tag}>") < 2


def _lacks_root(tag: str, text: str) -> bool:
    """Elements one after another, of which each is closed."""
    tags, closed = text.count("<") - text.count("/>"), text.count("</")
    is_known = tag.lower() in KNOWN_TAGS
    return text.rstrip().endswith(">") and 3 < closed >= 0.48 * tags and not is_known


def read_quiz_xml(text: str) -> Sheet:
    if (root := _ROOT.match(text[:5000])) and not _is_root(root[1], text):
        start = root.start(1) - 1
        text = f"{text[:start]}<all>{text[start:]}</all>"
    if sheet := tabulate_objects([*map(_convert, read_elements(text, None))]):
        return sheet
    raise NoLayoutError(
        "it is XML, but no questions were found in it. If a spreadsheet program opens it, save "
        "it as .xlsx. Or give each question an element that holds <question> and <answer>."
    )


def _convert(element: Element) -> Any:
    own, children = "".join(element.pieces).strip(), element.children
    attributes = {name: value for name, value in element.attributes.items() if "xmlns" not in name}
    if not (children or attributes):
        return own or _TRUTHS.get(element.tag, "")
    if len(children) == 1 and children[0].tag in ("p", "value") and not (own or attributes):
        return _convert(children[0])
    if element.tag == "dict" and all(key.tag == "key" for key in children[::2]):  # Apple's lists
        pairs = zip(children[::2], children[1::2], strict=False)
        return make_object([(key.text, _convert(value)) for key, value in pairs])
    is_list = len({child.tag for child in children}) == 1 < len(children) or element.tag == "array"
    if is_list and not (own or attributes) and not _get_own_name(children[0] if children else None):
        return [*map(_convert, children)]  # <options> around each <option>
    fields = make_object([(_get_own_name(x) or x.tag, _convert_named(x)) for x in children])
    # In <question id="1"><question>Who?</question>, an attribute gives way to the element.
    return ({"text": own} if own else {}) | attributes | fields


def _get_own_name(element: Element | None) -> str:
    """Of <string-array name="questions"> in Android, and <column name="answer"> in a database."""
    is_named = element and element.tag in ("string-array", "integer-array", "column", "field")
    return element.attributes.get("name", "") if element and is_named else ""


def _convert_named(element: Element) -> Any:
    if _get_own_name(element):
        element.attributes = {}
    return _convert(element)
