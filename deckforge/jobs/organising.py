"""Changes to more than one question: deleting a card, and renaming a category."""

import re
from collections.abc import Iterator, Mapping, Sequence

from deckforge.jobs.card_editor import Slot, find_seen
from deckforge.model import edits
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.place import Place
from deckforge.model.text import name_key, quote
from deckforge.storage.undo import FileChangedError
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.editing.new_rows import is_blank
from deckforge.workbook.editing.revision import Revision
from deckforge.workbook.excel import CATEGORY_LIST
from deckforge.workbook.grid import EMPTY


def delete_card(opened: Revision, number: int, seen: Sequence[Slot]) -> Revision:
    """Empties its rows, if it still holds just the questions that were `seen`."""
    cards = {card.number: card for card in opened.first.cards}
    questions = [q for q in cards[number].questions if q] if number in cards else []
    own = {question.text.place for question in questions if not is_blank(question)}
    if own != {q.text.place for slot in seen if (q := find_seen(opened.first, slot))} or not own:
        raise FileChangedError(f"Card {number} has been changed meanwhile, so it was not deleted.")
    if len(cards) == 1:
        raise BadChoiceError("A deck needs one card. Write over this one, or add another first.")
    if stray := next((each for each in opened.first.strays if each.card == number), None):
        # Left behind, it would keep the card alive, or put its category out of step.
        raise BadChoiceError(
            f"Card {number} also has a question that is not shown, in {stray.question.text.place}. "
            "Mend its error first, then delete the card."
        )
    revision = opened.apply([edits.RemoveQuestion(place) for place in sorted(own)])
    if number in (card.number for card in revision.first.cards):
        revision.notes += ("The file numbers no cards, so the later ones have moved up.",)
    revision.notes += _tell_new_look(opened.first.setup, revision.first.setup)
    return revision


def rename_category(opened: Revision, category_id: str, name: str) -> Revision:
    """In the opened edition alone. Its rows on the Settings sheet and its drop-downs follow it."""
    name, categories = " ".join(name.split()), opened.arrangement.setup.categories
    ids = [category.id for category in categories]
    if category_id not in ids:
        raise FileChangedError("That category has been renamed or removed meanwhile.")
    slot = ids.index(category_id)
    if not name_key(name) or name_key(name) in (
        name_key(each.name) for each in categories if each.id != category_id
    ):
        raise BadChoiceError(f"Each category needs a name of its own, not {quote(name)}.")
    old = opened.first.setup.categories[slot].name
    if language := opened.arrangement.edition:
        revision = opened.apply([edits.SetSetting(f"Category: {old} ({language})", name)])
    else:
        questions = [q for card in opened.first.cards if (q := card.questions[slot])]
        spellings = {name_key(each) for each in (old, *(q.category.text for q in questions))}
        renamed: list[edits.Edit] = [edits.SetCategory(q.text.place, name) for q in questions]
        renamed += _rename_waiting_rows(opened, spellings, name)
        renamed += [edits.RenameChoice(old, name), *_rename_listed(opened, old, name)]
        revision = opened.apply([*renamed, *_rename_settings(opened, spellings, name)])
    after = revision.arrangement
    names = [category.name for category in after.setup.categories]
    is_whole = len(names) == len(ids) and len(after.strays) <= len(opened.arrangement.strays)
    if name not in names or not is_whole:
        game = opened.first.setup.game
        raise RefusedEditError(
            f"The {game.name} game has categories of its own, so nothing was written. To use "
            f"yours, write “{game.plain_name}” beside “Game” on the workbook's Settings sheet."
        )
    revision.notes += _tell_new_look(opened.first.setup, revision.first.setup, {old: name})
    return revision


def _tell_new_look(was: Setup, now: Setup, names: Mapping[str, str] = {}) -> tuple[str, ...]:
    """Unless Settings says otherwise, these go by the categories' names and their order."""
    if was.game.name != now.game.name:
        return (
            f"The deck no longer has the categories of the {was.game.name} game, so it is a "
            f"{now.game.name} game, with the title, colours and icons of one. Undo takes it back.",
        )
    before = [names.get(category.name, category.name) for category in was.categories]
    if before != [category.name for category in now.categories]:
        return ("The categories now come in another order, on every card. Undo takes it back.",)
    return ()


def _rename_listed(opened: Revision, old: str, name: str) -> Iterator[edits.SetCell]:
    """The drop-down of a workbook of ours may take its choices from a hidden sheet."""
    for sheet in (
        each for each in opened.book.sheets if each.hidden and each.name == CATEGORY_LIST
    ):
        for row, cells in sheet.rows.items():
            if row > 1 and cells.get(1, EMPTY).text == old:
                yield edits.SetCell(Place(sheet.name, row, 1), name)


def _rename_waiting_rows(opened: Revision, old: set[str], name: str) -> Iterator[edits.SetCell]:
    """Those of a starter workbook, or of a deleted card, have a category but no question."""
    for sheet, layout in opened.layouts.items():
        column = layout.find_category_column(layout.questions[0])
        for row in layout.sheet.rows if column else ():
            place = Place(sheet, row, column)
            is_waiting = place not in layout.by_category_cell and row > layout.sections[0].row
            if is_waiting and name_key(layout.read_text(row, column)) in old:
                yield edits.SetCell(place, name)


def _rename_settings(opened: Revision, old: set[str], name: str) -> Iterator[edits.SetCell]:
    """Rows such as `Colour: Film` and `Category: Film (pt)`."""
    settings = opened.draft.settings
    tables = [settings.colors, settings.icons, *(s.names for s in settings.translations.values())]
    rows = {sheet.name: sheet.rows for sheet in opened.book.sheets}
    for key, entry in (item for table in tables for item in table.items()):
        cells = rows[entry.place.sheet][entry.place.row or 0] if name_key(key) in old else {}
        for column, cell in cells.items():
            if found := list(re.finditer(rf"(?<!\w){re.escape(key)}(?!\w)", cell.text)):
                text = cell.text[: found[-1].start()] + name + cell.text[found[-1].end() :]
                yield edits.SetCell(entry.place._replace(column=column), text)
                break
