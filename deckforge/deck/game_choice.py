"""Picks the game that fits a deck's categories, and the categories that the game then has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from deckforge.catalog.games import GAMES_WITH_CATEGORIES, LoadedGame, load_bundled_game
from deckforge.deck.categories import CategoryUse, Usage, find_real_categories, find_right_spelling
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CATEGORIES_ON_A_CARD, choose_plain_game
from deckforge.model.game_template import CategoryTemplate
from deckforge.model.text import name_key, quote


class CategoryCountError(BadChoiceError):
    """No card holds this many categories, or this few. Dealing makes six of them."""


@dataclass(frozen=True)
class GameChoice:
    """A category's `name` is the one that the deck uses for it; its other names are aliases."""

    loaded: LoadedGame
    categories: list[CategoryTemplate]
    languages: Counter[str] = field(default_factory=Counter)  # how many names are in each


def choose_game(rows: Sequence[CategoryUse], named: LoadedGame | None) -> GameChoice:
    typed = Counter(map(itemgetter(0), rows))
    for loaded in [named] if named else map(load_bundled_game, GAMES_WITH_CATEGORIES):
        if pick := _choose_by_names(rows, typed, loaded, insist=bool(named)):
            return pick
    names = [usage.name for usage in find_real_categories(rows)]
    loaded = named or load_bundled_game(choose_plain_game(len(names)))
    _require_count(names, loaded)
    colors = [category.color for category in loaded.template.categories] + [None] * len(names)
    return GameChoice(
        loaded,
        [CategoryTemplate(name=n, color=c) for n, c in zip(names, colors, strict=False)],
    )


def _choose_by_names(
    rows: Sequence[CategoryUse], typed: Counter[str], loaded: LoadedGame, *, insist: bool
) -> GameChoice | None:
    """The game's own categories, if the deck uses them; or most of them, when it `insist`s."""
    categories = loaded.template.categories
    keys = {name_key(name): name_key(c.name) for c in categories for name in c.spellings}
    known = [name for name, _count in typed.most_common() if name_key(name) in keys]
    used = {keys[name_key(name)]: name for name in reversed(known)}
    if len(used) * 2 <= len(categories):
        return None
    usages = find_real_categories(rows, lambda name: keys.get(name_key(name), name_key(name)))
    foreign = [usage for usage in usages if usage.key not in keys]
    chosen = []
    for category in categories:
        slips = [usage for usage in foreign if find_right_spelling(usage.name, category.spellings)]
        if name := used.get(name_key(category.name)):
            chosen.append(_respell(category, name))
        elif slips:
            foreign.remove(slips[0])
            chosen.append(_respell(category, slips[0].name))
        elif not category.optional:
            if not insist:
                return None
            chosen.append(category)
        elif extra := next((usage for usage in foreign if _is_added(usage, usages)), None):
            foreign.remove(extra)
            chosen.append(CategoryTemplate(name=extra.name, color=category.color))
    if not insist and any(_is_added(usage, usages) for usage in foreign):
        return None
    return GameChoice(loaded, chosen, _count_languages(loaded, set(map(name_key, used.values()))))


def _is_added(usage: Usage, usages: list[Usage]) -> bool:
    """A name that most cards have is a category beside the game's own, not a slip for one."""
    return usage.count * 2 > max(other.count for other in usages)


def _respell(category: CategoryTemplate, typed: str) -> CategoryTemplate:
    """The category under the template's spelling of the name that the deck uses."""
    same = [name for name in category.spellings if name_key(name) == name_key(typed)]
    name = typed if typed in same else next(iter(same), None)
    name = name or find_right_spelling(typed, category.spellings)
    return category.model_copy(update={"name": name, "aliases": (category.name, *category.aliases)})


def _count_languages(loaded: LoadedGame, used: set[str]) -> Counter[str]:
    main = loaded.template.language
    return Counter(
        language
        for category in loaded.template.categories
        for language, name in (({main: category.name} if main else {}) | category.names).items()
        if name_key(name) in used
    )


def _require_count(names: list[str], loaded: LoadedGame) -> None:
    counts = loaded.game.category_counts
    if len(names) in counts:
        return
    listed = ", ".join(quote(name, 30) for name in names[:12]) + ("…" if len(names) > 12 else "")
    has = f"{len(names)} categor{'y' if len(names) == 1 else 'ies'} ({listed})"
    has = f"This deck has {has if names else 'no categories'}"
    possible = CATEGORIES_ON_A_CARD
    if len(names) in possible:
        fitting = choose_plain_game(len(names))
        raise BadChoiceError(
            f"{has}, but the game {quote(loaded.game.name)} takes "
            f"{' or '.join(map(str, counts))}. Change the categories, or choose the game {fitting}."
        )
    way_out = (
        "Pick some of them with `deckforge deal FILE --category NAME --category NAME`"
        if len(names) > possible[-1]
        else "Name each question's category in a column headed “category”"
    )
    raise CategoryCountError(f"{has}, but a card holds {possible[0]} to {possible[-1]}. {way_out}.")
