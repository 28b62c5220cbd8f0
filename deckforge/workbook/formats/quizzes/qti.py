"""QTI 1.2, in which Canvas, Blackboard and other course sites export their tests."""

import re
from collections.abc import Iterator

from deckforge.model.draft import Entry, Unfit
from deckforge.workbook.formats.quizzes.html_text import read_html
from deckforge.workbook.formats.quizzes.items import Item, place_on_line
from deckforge.workbook.formats.quizzes.moodle_xml import Element, read_elements
from deckforge.workbook.grid import make_plain_cell
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.refusal import MAX_QUESTIONS, explain_question_limit

_TEXTS = ("mattext", "mat_formattedtext")
_MEDIA = ("matimage", "mataudio", "matvideo")
_RESPONSES = ("response_lid", "response_str", "response_num", "response_grp", "response_xy")
_LONGEST_ANSWER = 1000


def is_qti(text: str) -> bool:
    return text[:1000].lstrip().startswith("<") and "<questestinterop" in text[:2000]


def read_qti(text: str) -> Iterator[Item]:
    if text.count("<presentation") > MAX_QUESTIONS:
        raise explain_question_limit()
    return map(_read_item, read_elements(text, "item"))


def _find(element: Element, tags: tuple[str, ...], skipped: tuple[str, ...] = ()) -> list[Element]:
    found = []
    for child in element.children:
        if child.tag in tags:
            found.append(child)
        elif child.tag not in skipped:
            found += _find(child, tags, skipped)
    return found


def _read_item(element: Element) -> Item:
    media: list[str] = []

    def read(owner: Element) -> PlacedCell:
        parts = _find(owner, _TEXTS + _MEDIA, ("response_label",))
        media.extend(x.attributes.get("uri", x.tag) for x in parts if x.tag in _MEDIA)
        text = "\n".join(part.text for part in parts if part.tag in _TEXTS)
        if all(part.attributes.get("texttype") == "text/plain" for part in parts):
            return place_on_line(make_plain_cell(text), owner.line)
        cell, its_media = read_html(text)
        media.extend(its_media)
        return place_on_line(cell, owner.line)

    presentation = element.first("presentation")
    item, asked = Item(read(presentation)), list(media)
    responses, marks = _find(presentation, _RESPONSES), _read_marks(element)
    labels = _find(presentation, ("response_label",))
    if len(responses) != 1 or not marks:
        item.variants = [*map(read, labels)]
        item.unfit = Unfit("other_kind", "matching" if len(responses) > 1 else "essay")
    elif responses[0].tag != "response_lid":
        right = (text for text, mark in marks.items() if mark == 100)
        item.accept([place_on_line(make_plain_cell(text), element.line) for text in right])
    else:
        item.offer([(read(x), marks.get(x.attributes.get("ident", ""), 0)) for x in labels])
    item.require(media, asked)
    for feedback in element.all("itemfeedback"):
        if feedback.attributes.get("ident") == "general_fb":
            item.details["explanation"] = Entry(read(feedback).cell.text, item.text.place)
    return item


def _read_marks(item: Element) -> dict[str, float]:
    """In per cent of the best, for each response that earns something."""
    points: dict[str, float] = {}
    for condition in _find(item, ("respcondition",)):
        score = condition.first("setvar")
        is_number = re.fullmatch(r"\d{1,9}(?:\.\d*)?", score.text)
        earned = float(score.text) if is_number else float(score.text == "SCORE.max")
        if earned and score.attributes.get("action") != "Subtract":
            responses = _find(condition, ("varequal",), ("not",))
            points |= {response.text[:_LONGEST_ANSWER]: earned for response in responses}
    best = max(points.values(), default=1)
    return {text: 100 if earned == best else earned / best * 100 for text, earned in points.items()}
