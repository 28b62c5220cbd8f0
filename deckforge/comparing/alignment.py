"""Takes out the differences between two versions that their author did not choose.

A deck without settings gets its title from its file's name, and its categories' order and colours
from the order of its rows. Renaming the file or sorting the rows must not outdate every card.
"""

from dataclasses import replace
from typing import NamedTuple

from deckforge.catalog.themes import USUAL_THEME
from deckforge.deck.setup import make_title
from deckforge.model.deck import Category
from deckforge.model.draft import Arrangement, DraftCard
from deckforge.model.text import name_key, quote


class Aligned(NamedTuple):
    """A category has the same id in both."""

    old: Arrangement
    new: Arrangement
    notes: list[str]


def align_versions(old: Arrangement, new: Arrangement, *, old_was_printed: bool) -> Aligned:
    notes = []
    old = _adopt_ids(old, new)
    if (reordered := _keep_order(old, new)) is not new:
        notes.append("The rows name the categories in another order. The cards keep the old one.")
        new = reordered
    themes = {old.setup.game.theme, new.setup.game.theme}
    if themes == {None, USUAL_THEME} and not new.draft.settings.look.get("theme"):
        # A deck stored without a theme has other shades, and so have the cards in its box.
        game = new.setup.game.model_copy(update={"theme": old.setup.game.theme})
        new = _adopt_setup(new, game=game)
    before, after = old.setup.title, new.setup.title
    is_chosen = _has_written_title(new) or not (_is_named_by_file(old) or _is_named_by_file(new))
    if before != after and not is_chosen:
        if old_was_printed:
            new = _adopt_setup(new, title=before)
        else:
            old = _adopt_setup(old, title=after)
        notes.append(
            f"The titles {quote(before)} and {quote(after)} differ only by a file's name, which "
            f"counts as no change. Reprinted cards say {quote(new.setup.title)}, unless you "
            "write a Title on the Settings sheet."
        )
    return Aligned(old, new, notes)


def _has_written_title(deck: Arrangement) -> bool:
    return bool((title := deck.draft.settings.title) and title.text)


def _is_named_by_file(deck: Arrangement) -> bool:
    return not _has_written_title(deck) and deck.setup.title == make_title(deck.draft.name)


def _adopt_setup(deck: Arrangement, **changes: object) -> Arrangement:
    return replace(deck, setup=deck.setup.model_copy(update=changes))


def _adopt_ids(old: Arrangement, new: Arrangement) -> Arrangement:
    """A category that has gone and a new one, each in its turn, are one that was renamed."""
    old_ids, new_ids = ([category.id for category in each.setup.categories] for each in (old, new))
    gone = [id_ for id_ in old_ids if id_ not in new_ids]
    come = [id_ for id_ in new_ids if id_ not in old_ids]
    if not gone or len(gone) != len(come):
        return old
    renamed = dict(zip(gone, come, strict=True))
    categories = [
        c.model_copy(update={"id": renamed.get(c.id, c.id)}) for c in old.setup.categories
    ]
    return _adopt_setup(old, categories=tuple(categories))


def _keep_order(old: Arrangement, new: Arrangement) -> Arrangement:
    old_ids, new_ids = ([category.id for category in each.setup.categories] for each in (old, new))
    same_game = old.setup.game.name == new.setup.game.name
    if old_ids == new_ids or set(old_ids) != set(new_ids) or not same_game:
        return new
    slots = [new_ids.index(id_) for id_ in old_ids]
    categories = tuple(
        _keep_look(earlier, new.setup.categories[slot], old, new)
        for earlier, slot in zip(old.setup.categories, slots, strict=True)
    )
    cards = [DraftCard(card.number, [card.questions[s] for s in slots]) for card in new.cards]
    return replace(_adopt_setup(new, categories=categories), cards=cards)


def _keep_look(earlier: Category, later: Category, old: Arrangement, new: Arrangement) -> Category:
    """With its earlier colour and icon, unless the author has chosen another."""
    settings, kept = new.draft.settings, {"code": earlier.code}
    for field, written in (("color", settings.colors), ("icon", settings.icons)):
        is_written = any(e.text and name_key(n) == name_key(later.name) for n, e in written.items())
        is_new = all(getattr(each, field) != getattr(later, field) for each in old.setup.categories)
        if not (is_written or (new.draft.setup and is_new)):
            kept[field] = getattr(earlier, field)
    return later.model_copy(update=kept)
