"""Other programs' XML, as the objects and lists that the same questions would be in JSON."""

import re
from collections import defaultdict
from typing import Any

from deckforge.workbook.formats.quizzes.moodle_xml import Element, read_elements

_ROOT = re.compile(r"(?:\s*+<[?!][^<>]*+>)*+\s*+<([^\W\d][\w:.-]*+)[^<>]*+>")
_NOT_QUIZZES = ("html", "table", "head", "meta", "body", "div", "p", "workbook")


def is_quiz_xml(text: str) -> bool:
    """A text may begin with a tag too, but does not end by closing it."""
    root = _ROOT.match(text[:5000])
    if not root or root[1].lower() in _NOT_QUIZZES:
        return False
    return f"</{root[1]}>" in text[-500:] and text.count(f"<{root[1]}>") < 2


def parse_xml(text: str) -> Any:
    return [_convert(element) for element in read_elements(text, None)]


def _convert(element: Element) -> Any:
    by_tag: dict[str, list[Any]] = defaultdict(list)
    for child in element.children:
        by_tag[child.tag].append(_convert(child))
    own = "".join(element.pieces).strip()
    if not (by_tag or element.attributes):
        return own
    if len(by_tag) == 1 < len(element.children) and not (own or element.attributes):
        return by_tag.popitem()[1]  # <options> around each <option>
    fields = {tag: each[0] if len(each) == 1 else each for tag, each in by_tag.items()}
    return ({"text": own} if own else {}) | element.attributes | fields
