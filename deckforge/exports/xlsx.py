"""A deck as a workbook in our own clean layout, which reads back as the same deck."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from deckforge.model.deck import Deck, Setup
from deckforge.model.draft import Arrangement, Entry
from deckforge.model.text import join_words
from deckforge.workbook.excel import MAX_CHARACTERS
from deckforge.workbook.writing.book import Row, write_workbook
from deckforge.workbook.writing.settings import Baseline, find_baseline

_GAME_PARTS = {
    "words": "replaced words",
    "board": "spokes",
}
_FILES = {"logo": "logo_picture", "cover": "cover", "font": "font_files"}
_CATEGORY_PARTS = {"id": "category ids", "code": "category letters"}


def write_xlsx(arrangement: Arrangement, baseline: Baseline | None = None) -> bytes:
    """From the arrangement rather than the Deck, since that has the author's own columns too."""
    setup = arrangement.setup
    cards = {
        card.number: [
            Row(replace(question, category=Entry(category.name)))
            for category, question in zip(setup.categories, card.questions, strict=True)
            if question
        ]
        for card in arrangement.cards
    }
    written = arrangement.draft.settings
    if arrangement.first:  # a translation on its own
        written = replace(written, translations={})
    return write_workbook(setup, cards, baseline=baseline, written=written)


def list_losses(deck: Deck, files: Collection[str] = ()) -> list[str]:
    """What will differ when the workbook is read back. `files` are the settings that name one."""
    return [
        *_list_game_losses(deck),
        *describe_lost_files(deck, files),
        *_list_question_losses(deck),
    ]


def describe_lost_files(setup: Setup, files: Collection[str]) -> Iterator[str]:
    lost = [key for key, field in _FILES.items() if getattr(setup.game, field) and key not in files]
    if lost:
        yield (
            f"The workbook is without the game's {join_words(lost)}. Put each file beside it, and "
            "write its name on the Settings sheet."
        )


def _list_game_losses(deck: Deck) -> Iterator[str]:
    game, plain, _ = find_baseline(deck)
    lost = [
        name
        for field, name in _GAME_PARTS.items()
        if getattr(deck.game, field, None) != getattr(plain.game, field, None)
    ]
    lost += [
        name
        for field, name in _CATEGORY_PARTS.items()
        if any(
            getattr(own, field) not in ("", getattr(usual, field))
            for own, usual in zip(deck.categories, plain.categories, strict=True)
        )
    ]
    if lost:
        yield (
            f"A workbook cannot hold the game's own {', '.join(lost)}, so it names the game "
            f"“{game}”. To keep them, put the game's .toml file beside the workbook and write its "
            "name beside Game on the Settings sheet, or export JSON."
        )


def _list_question_losses(deck: Deck) -> Iterator[str]:
    for card in deck.cards:
        for category, question in zip(deck.categories, card.questions, strict=True):
            where = f"Card {card.number}, {category.name}"
            if len(question.explanation or "") > MAX_CHARACTERS:
                yield f"{where}: the explanation is cut to a cell's {MAX_CHARACTERS:,} characters."
            if any(s.start == 0 and s.end >= len(question.text) for s in question.emphasis):
                yield f"{where}: in a workbook, bold or italic on a whole question is no emphasis."
