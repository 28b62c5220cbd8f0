"""The workbook for a fact-checker: writing it, and reading her remarks back as flags.

A hidden sheet repeats the questions as they were sent. So a remark finds its question even if she
has typed over it, and what she typed there becomes a remark too.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from openpyxl import Workbook
from pydantic import ValidationError

from deckforge.catalog.words import load_phrases
from deckforge.deck.matching import PlacedQuestion
from deckforge.model.deck import Category
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.picture import QuestionPicture
from deckforge.model.place import Place, format_column
from deckforge.model.progress import with_progress
from deckforge.model.question import DETAILS, Question
from deckforge.model.text import LETTERS, fold, name_key, quote
from deckforge.workbook.formats.comments import Comment
from deckforge.workbook.grid import Book, Sheet
from deckforge.workbook.refusal import RefusalError
from deckforge.workbook.writing.book import show_detail
from deckforge.workbook.writing.sheet import (
    GREY,
    CellStyle,
    Column,
    SheetWriter,
    Value,
    make_rich_text,
    save_workbook,
    tint,
)

FORMAT = "deckforge-review"  # the hidden sheet's name; its first cell adds the version
VERSION = 1

NUMBER, CARD, CATEGORY, QUESTION, KEY = "No.", "Card", "Category", "Question", "Key"
VERDICT, REMARK = "Verdict", "Remark"
VERDICTS = ("OK", "Wrong", "Unclear", "Out of date", "Typo")

_APPROVING = {"ok", "okay", "yes", "correct", "right", "fine", "good", "true", "ano", "spravne"}
_TICKS = "✓✔☑✅👍\ufe0f"
_PICTURE = f"{FORMAT} picture"  # a hidden column: two questions may differ by their pictures alone
_TO_FILL_IN = "#fff8dc"
_HEADING_ROWS = 20  # she may have put a title above the headings

Values = dict[str, str]  # a row's texts, by heading


def write_review_book(cards: Sequence[DraftCard], categories: Sequence[Category]) -> bytes:
    placed = [
        (card.number, category, question)
        for card in cards
        for category, question in zip(categories, card.questions, strict=True)
        if question
    ]
    questions = [question for _card, _category, question in placed]
    letters = LETTERS[: max(len(question.variants) for question in questions)]
    details = [n for n in DETAILS if n != "ignore" and any(show_detail(q, n) for q in questions)]
    own = list(dict.fromkeys(heading for q in questions for heading in q.own_columns))
    columns = [
        Column(NUMBER, 7, centred=True),
        Column(CARD, 8, centred=True),
        Column(CATEGORY, 15),
        Column(QUESTION, 50),
        *(Column(letter, 17) for letter in letters),
        Column(KEY, 19),
        *(Column(load_phrases("en", "workbook").get(name, name), 28) for name in details),
    ]
    for heading in own:
        taken = {fold(each) for each in (VERDICT, REMARK, *LETTERS, *(c.heading for c in columns))}
        while fold(heading) in taken:
            heading += " (author)"
        columns.append(Column(heading, 20))

    book = Workbook()
    book.remove(book.worksheets[0])
    review = SheetWriter(book, "Review", [*columns, Column(VERDICT, 13), Column(REMARK, 45)])
    sent = SheetWriter(
        book, FORMAT, [Column(f"{FORMAT} {VERSION}", 7), *columns[1:], Column(_PICTURE, 7)]
    )
    plain = CellStyle(ruled=True)
    for number, (card, category, question) in enumerate(with_progress(placed, "Writing"), 1):
        text, variants = question.text.text, [variant.text for variant in question.variants]
        cells: list[tuple[Value, CellStyle]] = [
            *((each, plain._replace(ink=GREY, centred=True)) for each in (number, card)),
            (category.name, plain._replace(fill=tint(category.color))),
            (make_rich_text(text, question.emphasis) if question.emphasis else text, plain),
            *(
                (variant, plain._replace(bold=index == question.correct))
                for index, variant in enumerate(variants + [""] * (len(letters) - len(variants)))
            ),
            (_format_key(question), plain._replace(bold=True)),
            *((show_detail(question, name), plain) for name in details),
            *((entry.text if (entry := question.own_columns.get(h)) else "", plain) for h in own),
        ]
        texts = [("" if isinstance(v, QuestionPicture) else v, style) for v, style in cells]
        sent.add([*texts, (question.picture.model_dump_json() if question.picture else "", plain)])
        review.add([*cells, *[("", plain._replace(fill=_TO_FILL_IN))] * 2])
    verdicts = format_column(len(columns) + 1)
    review.offer(f"{verdicts}2:{verdicts}{len(placed) + 1}", f'"{",".join(VERDICTS)}"')
    review.sheet.auto_filter.ref = review.sheet.dimensions
    review.sheet.freeze_panes = "E2"  # the question stays in sight beside the remark
    sent.sheet.sheet_state = "hidden"
    return save_workbook(book)


def _format_key(question: DraftQuestion) -> str:
    index = question.correct or 0
    return f"{LETTERS[index]}) {question.variants[index].text}"


class Review(NamedTuple):
    sent: list[PlacedQuestion]
    remarks: list[tuple[PlacedQuestion, str]]
    approved: int
    notes: list[str]  # each remark that stands beside no question


def read_review_book(
    book: Book, comments: Sequence[Comment], categories: Sequence[Category]
) -> Review:
    """Without the hidden sheet, the questions are taken as they stand."""
    tables = [sheet for sheet in book.sheets if sheet.name != FORMAT and _find_heading_row(sheet)]
    if not tables:
        raise RefusalError(
            f"it has no columns headed {QUESTION} and {REMARK}. "
            "Give a workbook that `deckforge review` wrote."
        )
    ids = {name_key(category.name): category.id for category in categories}
    originals = _read_originals(book)
    by_text = {values.get(QUESTION): values for values in originals.values()}
    commented: dict[Place, list[str]] = {}
    for comment in comments:
        commented.setdefault(comment.place._replace(column=None), []).append(comment.note)
    remarks, notes, approved = [], [], 0
    for sheet in tables:
        for place, values in _read_rows(sheet, _find_heading_row(sheet)):
            original = originals.get(values.get(NUMBER, ""), {})
            if original.get(QUESTION) != values.get(QUESTION):  # typed over, or sorted apart
                original = by_text.get(values.get(QUESTION), original)
            approved += _approves(values.get(VERDICT, ""))
            said = [*_describe(values, original), *commented.get(place, ())]
            if said and (question := _parse_question(original or values, ids)):
                remarks += [(question, note) for note in said]
            elif said:
                notes.append(
                    f"{place} has no whole question, but says {quote(' '.join(said), 500)}."
                )
    sent = [_parse_question(values, ids) for values in originals.values()]
    return Review([question for question in sent if question], remarks, approved, notes)


def _read_originals(book: Book) -> dict[str, Values]:
    """By their numbers."""
    sheet = next((sheet for sheet in book.sheets if sheet.name == FORMAT), None)
    if not (sheet and (corner := sheet.rows.get(1, {}).get(1))):
        return {}
    if corner.text != f"{FORMAT} {VERSION}":
        raise RefusalError(
            f"it is marked {quote(corner.text)}, from a later deckforge; "
            f"this one reads version {VERSION}. Upgrade deckforge."
        )
    return {values.pop(corner.text, ""): values for _place, values in _read_rows(sheet, 1)}


def _find_heading_row(sheet: Sheet) -> int:
    """0 if it is no sheet of a review."""
    for number in list(sheet.rows)[:_HEADING_ROWS]:
        headings = {cell.text for cell in sheet.rows[number].values()}
        if QUESTION in headings and headings & {VERDICT, REMARK, KEY}:
            return number
    return 0


def _read_rows(sheet: Sheet, heading_row: int) -> Iterator[tuple[Place, Values]]:
    headings: dict[int, str] = {}
    for column, cell in sheet.rows[heading_row].items():
        if cell.text not in headings.values():
            headings[column] = cell.text
    for number, row in sheet.rows.items():
        if number > heading_row:
            values = dict.fromkeys(headings.values(), "")
            values |= {
                headings.get(x, f"Column {format_column(x)}"): c.text for x, c in row.items()
            }
            yield Place(sheet.name, number), values


def _approves(verdict: str) -> bool:
    return fold(verdict) in _APPROVING or (bool(verdict) and not verdict.strip(_TICKS))


def _describe(values: Values, original: Values) -> Iterator[str]:
    """Her verdict with her remark, and then whatever else she typed in the row."""
    verdict = "" if _approves(values.get(VERDICT, "")) else values.get(VERDICT)
    if said := ": ".join(filter(None, (verdict, values.get(REMARK)))):
        yield said
    for heading, text in values.items() if original else ():
        if heading in (NUMBER, CARD, VERDICT, REMARK) or text == original.get(heading, ""):
            continue
        if heading not in original:
            yield f"{heading}: {text}"
        elif text:
            yield f"{heading} was changed to “{text}”"


def _parse_question(values: Values, ids: Mapping[str, str]) -> PlacedQuestion | None:
    category, card = values.get(CATEGORY, ""), values.get(CARD, "")
    content: dict[str, object] = {
        "category": ids.get(name_key(category), category or "?"),
        "text": values.get(QUESTION),
        "variants": [values[letter] for letter in LETTERS if values.get(letter)],
        "correct": values.get(KEY, "")[:1].lower(),
    }
    with suppress(ValidationError):
        content["picture"] = QuestionPicture.model_validate_json(values.get(_PICTURE, ""))
    try:
        question = Question.model_validate(content)
    except ValidationError:
        return None
    return PlacedQuestion(question, int(card) if re.fullmatch("[0-9]{1,9}", card) else None)
