"""Moodle XML: a question bank, with a bank category per category."""

import html
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckforge.catalog.languages import find_truth
from deckforge.exports.losses import list_slots
from deckforge.model.deck import Deck, list_pictures
from deckforge.model.draft import Arrangement
from deckforge.model.picture import QuestionPicture, label_copy
from deckforge.model.question import Question
from deckforge.model.text import StyledRun, quote, split_runs

NAME_LIMIT = 255

_SHOWN_PIXELS = 480
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OPTIONS = {
    "defaultgrade": "1",
    "single": "true",
    "shuffleanswers": "false",  # "All of these" and rising numbers rely on their order
    "answernumbering": "abc",
}


def write_moodle(deck: Deck) -> bytes:
    quiz, files = Element("quiz"), dict[str, bytes]()
    if pictures := list_pictures(deck):
        from deckforge.storage.pictures import map_pictures, read_picture

        files = dict(zip(pictures, map_pictures(read_picture, pictures.values()), strict=True))
    digits = len(str(max(card.number for card in deck.cards)))  # Moodle sorts names as text
    for index, category in enumerate(deck.categories):
        # With $course$ before it, Moodle 5 would pass over the bank that the teacher chose.
        path = "/".join(("top", _escape_path_step(deck.title), _escape_path_step(category.name)))
        _add_text(SubElement(quiz, "question", type="category"), "category", path)
        for card in deck.cards:
            name = _name(f"{card.number:0{digits}} {category.name}")
            _add_question(quiz, name, card.questions[index], files)
    indent(quiz)
    # A parser would read a bare carriage return as a line feed.
    text = _NOT_IN_XML.sub("\ufffd", tostring(quiz, "unicode")).replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def list_losses(arrangement: Arrangement) -> Iterator[str]:
    setup = arrangement.setup
    for name in (setup.title, *(category.name for category in setup.categories)):
        if _name(name) != _disarm_tags(name) or _NOT_IN_XML.search(name):
            yield f"Moodle cannot hold all of the name {quote(name)}. Simplify it."
    for slot in list_slots(arrangement):
        question = slot.question
        for entry in (question.text, *question.variants, question.detail("explanation")):
            if found := _NOT_IN_XML.search(entry.text):
                message = (
                    f"XML cannot hold the control character U+{ord(found[0]):04X}, "
                    "so � stands in its place. Delete it."
                )
                yield slot.loss(entry, message)


def _add_question(quiz: Element, name: str, question: Question, files: Mapping[str, bytes]) -> None:
    # Moodle's own true-or-false question always has “true” first, and never says yes or no.
    is_true_false = find_truth(question.variants, ["true_false"]) == 0
    kind = "shortanswer" if question.is_open else "truefalse" if is_true_false else "multichoice"
    element = SubElement(quiz, "question", type=kind)
    _add_text(element, "name", name)
    text = "".join(map(_mark_up, split_runs(question.text, question.spans)))
    asked = _add_html(element, "questiontext", text)
    feedback = [question.explanation]
    if picture := question.picture:
        _add_picture(asked, picture, files[picture.id])
        feedback.append(question.credit)  # it may tell the answer
    _add_html(element, "generalfeedback", _escape("\n".join(filter(None, feedback))))
    if kind == "multichoice":
        _add_variants(element, question)
    elif kind == "truefalse":
        for index, word in enumerate(("true", "false")):
            _add_plain_answer(element, word, is_right=index == question.correct_index)
    else:
        SubElement(element, "usecase").text = "0"
        for answer in (question.answer, *question.accepted):
            # A bare asterisk would match anything.
            _add_plain_answer(element, answer.replace("*", "\\*"), is_right=True)


def _add_picture(asked: Element, picture: QuestionPicture, content: bytes) -> None:
    """Under a name that tells nothing: a student can see it."""
    from deckforge.storage.pictures import choose_file_ending

    name = label_copy(picture, content) + choose_file_ending(content)
    width = round(picture.width * min(1, _SHOWN_PIXELS / max(picture.width, picture.height)))
    tag = f'<img src="@@PLUGINFILE@@/{name}" alt="" width="{width}" class="img-fluid">'
    asked[0].text = f"{asked[0].text}<br>{tag}"
    file = SubElement(asked, "file", name=name, path="/", encoding="base64")
    file.text = b64encode(content).decode()


def _add_plain_answer(element: Element, text: str, *, is_right: bool) -> None:
    answer = _add_text(element, "answer", text)
    answer.attrib |= {"fraction": "100" if is_right else "0", "format": "moodle_auto_format"}


def _add_variants(element: Element, question: Question) -> None:
    for option, value in _OPTIONS.items():
        SubElement(element, option).text = value
    for index, variant in enumerate(question.variants):
        answer = _add_html(element, "answer", _escape(variant))
        answer.set("fraction", "100" if index == question.correct_index else "0")


def _add_text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _add_html(parent: Element, tag: str, markup: str) -> Element:
    element = _add_text(parent, tag, markup)
    # The auto-format is HTML whose line breaks show.
    element.set("format", "moodle_auto_format" if "\n" in markup else "html")
    return element


def _escape(text: str) -> str:
    return html.escape(text, quote=False)


def _mark_up(run: StyledRun) -> str:
    markup = f"<em>{_escape(run.text)}</em>" if run.italic else _escape(run.text)
    return f"<strong>{markup}</strong>" if run.bold else markup


def _disarm_tags(name: str) -> str:
    """Moodle deletes from a name whatever looks like a tag."""
    return name.replace("<", "&lt;").replace(">", "&gt;")


def _name(name: str) -> str:
    return _disarm_tags(name)[:NAME_LIMIT]


def _escape_path_step(name: str) -> str:
    """A slash is doubled, and kept apart from the slashes between the steps."""
    return re.sub("^/", " /", re.sub("/$", "/ ", _name(name))).replace("/", "//")
