"""A deal as a workbook's rows. What a card does not show is kept in note columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckforge.catalog.words import Words
from deckforge.checks.content.cells import is_broken
from deckforge.dealing.dealer import DealtCard
from deckforge.dealing.left_over import LeftOver, Reason
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.text import name_key
from deckforge.workbook.writing.book import CardRows, Row


def make_card_rows(cards: Sequence[DealtCard], categories: Sequence[str]) -> CardRows:
    # Where categories were joined, each question's own would otherwise be lost.
    topics = [
        {name_key(c.questions[i].category.text) for c in cards} for i in range(len(categories))
    ]
    mixed = {name for name, own in zip(categories, topics, strict=True) if len(own) > 1}
    rows: CardRows = {}
    for number, card in enumerate(cards, 1):
        questions = zip(categories, card.questions, card.candidates, strict=True)
        rows[number] = [
            _make_row(
                _file_under(question, name),
                topic=question.category.text if name in mixed else "",
                cut=_cut(candidate.question, question),
            )
            for name, question, candidate in questions
        ]
    return rows


def _file_under(question: DraftQuestion, category: str) -> DraftQuestion:
    """The translated name of another category would be wrong."""
    translations = question.translations
    if name_key(category) != name_key(question.category.text):
        translations = {
            code: replace(own, category=Entry("")) for code, own in translations.items()
        }
    return replace(question, category=Entry(category), translations=translations)


def make_left_over_rows(left_over: Iterable[LeftOver], words: Words) -> list[Row]:
    """By reason, and otherwise in the order given."""
    reasons = list(Reason)
    return [
        _make_row(question, reason=": ".join(filter(None, (words(f"reason_{reason}"), detail))))
        for question, reason, detail in sorted(left_over, key=lambda x: reasons.index(x.reason))
    ]


def _make_row(question: DraftQuestion, **notes: str) -> Row:
    """A broken cell is left empty and a doubted mark off, or the next deal would trust them."""
    cells = (question.text, *question.variants)
    text, *variants = (Entry("") if is_broken(cell) else cell for cell in cells)
    marked = {index for mark in question.marks for index in mark.chosen}
    written = replace(
        question,
        text=text,
        variants=tuple(variants),
        marks=() if question.correct is None and len(marked) == 1 else question.marks,
        emphasis=question.emphasis if text.text else (),
    )
    return Row(written, notes | {"source": str(question.text.place)})


def _cut(whole: DraftQuestion, dealt: DraftQuestion) -> str:
    pairs = [
        (whole, dealt),
        *zip(whole.translations.values(), dealt.translations.values(), strict=True),
    ]
    return "\n".join(
        v.text for one, other in pairs for v in one.variants if v.text and v not in other.variants
    )
