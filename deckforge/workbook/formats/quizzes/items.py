"""Questions from a format that says exactly what each part is, and the Draft that they make."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from urllib.parse import unquote

from deckforge.catalog.languages import choose_truth_words, name_language
from deckforge.model.draft import Draft, DraftQuestion, Entry, Mark, Unfit
from deckforge.model.picture import PictureFile
from deckforge.model.place import Place
from deckforge.model.text import join_words, pluralize, quote
from deckforge.workbook.formats.latex import write_formulas
from deckforge.workbook.formats.quizzes.languages import (
    MOST_LANGUAGES,
    keep_marked_language,
    list_marked_languages,
)
from deckforge.workbook.grid import Cell
from deckforge.workbook.layouts.heaps.debris import remove_debris
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.question_cells import (
    PlacedCell,
    QuestionCells,
    SheetReading,
    read_emphasis,
)
from deckforge.workbook.refusal import MAX_QUESTIONS, EmptyFileError, explain_question_limit

GAP = "_____"
_PICTURE_NAME = re.compile(r".*\.(?:jpe?g|png|gif|webp|bmp|tiff?)", re.IGNORECASE)
# Moodle strips the <style> tags from text pasted from a word processor, and keeps their rules.
_PASTED_STYLE = re.compile(r"(?:\b[pP]|@page) \{ (?:margin(?:-bottom)?|size): [\d.]+(?:cm|in)\b")
_NUMBER = re.compile(r"(?:Q\.? ?)?\d{1,4} ?(?:\.-|[.)、．。](?!\d)|:(?! ?\d))\s*(?=\S)")
_OF_TEXT = re.compile(
    r"(?i)\b(?:the (?:text|article|passage|recording)|le texte|el texto|o texto|de[mn] Text)\b"
)
_SHORTEST_PASSAGE, _MOST_ON_PASSAGE = 600, 12  # characters, and questions
_STEP = re.compile(r"(?<!/)/(?!/)")
_NO_CATEGORY = re.compile(r"\$\w+\$|top|Default for .*")


@dataclass(slots=True)
class Item:
    text: PlacedCell
    category: Entry | None = None
    variants: list[PlacedCell] = field(default_factory=list)
    correct: tuple[int, ...] = ()
    truth: bool | None = None  # the answer of a true/false question
    details: dict[str, Entry] = field(default_factory=dict)
    own_columns: dict[str, Entry] = field(default_factory=dict)
    unfit: Unfit | None = None
    picture: PictureFile | None = None

    def offer(self, answers: Sequence[tuple[PlacedCell, float]]) -> None:
        """Variants with their marks in per cent. Beside a whole mark, a part counts as wrong."""
        least = 100 if any(mark >= 100 for _answer, mark in answers) else 0.001
        self.variants = [answer for answer, _mark in answers]
        self.correct = tuple(index for index, (_, mark) in enumerate(answers) if mark >= least)

    def accept(self, answers: Sequence[PlacedCell]) -> None:
        """Makes it an open question, whose card shows the first of the answers."""
        self.variants, self.correct = list(answers[:1]), (0,) if answers else ()
        if others := "; ".join(answer.cell.text for answer in answers[1:]):
            self.details["accepted"] = Entry(others, answers[1].place)

    def require(self, media: Sequence[str], asked: Sequence[str] = ()) -> None:
        """A card shows one picture, and only with the question: `asked` are the media in that."""
        if len(media) == 1 and [*media] == [*asked] and _PICTURE_NAME.fullmatch(media[0]):
            self.details["picture"] = Entry(unquote(media[0]), self.text.place)
        elif media and not self.unfit:
            self.unfit = Unfit("needs_picture", ", ".join(media))


Reader = Callable[[str], Iterable[Item]]


def place_on_line(cell: Cell, number: int) -> PlacedCell:
    return PlacedCell(cell, Place(None, number, unit="line"))


def read_moodle_category(path: str, line: int) -> Entry | None:
    """The last step of `$course$/top/Art`, in which `//` is a slash."""
    name = _STEP.split(path.strip().rstrip("/"))[-1].replace("//", "/").strip()
    is_own = name and not _NO_CATEGORY.fullmatch(name)
    return Entry(name, Place(None, line, unit="line")) if is_own else None


def number_with_tolerance(number: str, tolerance: str) -> str:
    return f"{number} ± {tolerance}" if tolerance.strip("0., ") else number


def read_items(text: str, read: Reader, name: str, format_name: str) -> Draft:
    """Of several languages the first is the deck's, and the others are its translations."""
    if not (languages := list_marked_languages(text)):
        return _make_draft(read(text), name, format_name, None)
    draft, *others = (
        _make_draft(read(keep_marked_language(text, code)), name, format_name, code)
        for code in languages[:MOST_LANGUAGES]
    )
    kept = {
        code: other.questions
        for code, other in zip(languages[1:], others, strict=False)
        if len(other.questions) == len(draft.questions)
    }
    for code, translated in kept.items():
        for question, own in zip(draft.questions, translated, strict=True):
            if len(own.variants) == len(question.variants) and not own.unfit:
                question.translations[code] = own
    draft.language, draft.translated_into = languages[0], tuple(kept)
    if kept:
        draft.notes.append(f"It is translated into {join_words([*map(name_language, kept)])}.")
    if lost := [name_language(code) for code in languages[1:] if code not in kept]:
        draft.notes.append(f"Left out its texts in {join_words(lost)}.")
    return draft


def _make_draft(found: Iterable[Item], name: str, format_name: str, language: str | None) -> Draft:
    items = list(islice(found, MAX_QUESTIONS + 1))
    if len(items) > MAX_QUESTIONS:
        raise explain_question_limit()
    if not items:
        raise EmptyFileError(f"it is {format_name}, but holds no questions. Export them again.")
    _set_aside_comprehension(items)
    write_formulas(items)
    notes = _remove_debris(items)
    truths = choose_truth_words([item.text.cell.text for item in items], language)
    questions = [_make_question(item, name, truths) for item in items]
    if files := {q: item.picture for q, item in zip(questions, items, strict=True) if item.picture}:
        from deckforge.workbook.pictures.attaching import give_pictures

        give_pictures(files)
    note = f"Read the file as {format_name}: {pluralize(len(items), 'question')}."
    return Draft(name, questions, notes=[note, *notes])


def _set_aside_comprehension(items: list[Item]) -> None:
    """The questions after a description that is a text to read, or that speaks of one."""
    passage, count = None, 0
    for item in items:
        text = item.text.cell.text
        if item.unfit and item.unfit.detail == "description":
            is_text = len(text) > _SHORTEST_PASSAGE or _OF_TEXT.search(text)
            passage, count = item if is_text else None, 0
        elif passage and passage.category == item.category and count < _MOST_ON_PASSAGE:
            item.unfit = item.unfit or Unfit("other_kind", quote(passage.text.cell.text, 40))
            count += 1


def _remove_debris(items: list[Item]) -> list[str]:
    """As from any other heap. Returns the notes on that."""
    _remove_numbers(items)
    records = [
        QuestionCells(
            item.text,
            _remove_labels(item.variants),
            Entry(""),
            own_columns=item.own_columns,
            unfit=item.unfit,
            marks=[Mark(item.correct)],
        )
        for item in items
    ]
    remove_debris(reading := SheetReading(None, records, []))
    for item, record in zip(items, records, strict=True):
        item.text, item.variants = record.text, record.variants
    return reading.notes


def _remove_numbers(items: list[Item]) -> None:
    """Numbers typed before most questions would contradict the cards' own."""
    numbered = [(item, found) for item in items if (found := _NUMBER.match(item.text.cell.text))]
    for item, found in numbered if len(numbered) > max(2, len(items) / 2) else ():
        item.text = item.text._replace(cell=item.text.cell.part(found.end()))


def _remove_labels(variants: list[PlacedCell]) -> list[PlacedCell]:
    """Letters typed before the variants would contradict the card's own."""
    labels = [label for variant in variants if (label := read_label(variant.cell.text))]
    are_letters = all(not variant.cell.text[:1].isdigit() for variant in variants)
    if not are_letters or len(labels) < 2 or [x.letter for x in labels] != [*range(len(variants))]:
        return variants
    return [v._replace(cell=v.cell.part(x.end)) for v, x in zip(variants, labels, strict=True)]


def _make_question(item: Item, file_name: str, truths: list[str]) -> DraftQuestion:
    variants, correct = [variant.entry() for variant in item.variants], item.correct
    if item.truth is not None:
        variants = [Entry(word, item.text.place) for word in truths]
        correct = (0 if item.truth else 1,)
    texts = (placed.cell.text for placed in (item.text, *item.variants))
    style = next(filter(None, map(_PASTED_STYLE.search, texts)), None)
    return DraftQuestion(
        None,
        item.category or Entry(file_name),
        item.text.entry(),
        tuple(variants),
        (Mark(correct),) if correct else (),
        read_emphasis(item.text.cell),
        {name: entry for name, entry in item.details.items() if entry.text},
        own_columns=item.own_columns,
        unfit=item.unfit or (Unfit("unclear", f"{style[0]}…") if style else None),
    )
