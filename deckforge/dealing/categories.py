"""Which of the banks' categories go on the cards, and under which names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import unescape

from deckforge.deck.categories import find_right_spelling
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CATEGORIES_ON_A_CARD, GAMES
from deckforge.model.game_template import GameTemplate
from deckforge.model.text import name_key, quote, suggest_name

USUAL_COUNT = 6
MOST_LISTED = 40
SLIP_RATIO = 4  # a name is a slip only for one that is this many times commoner

Choice = dict[str, list[str]]  # the banks' names that each of the deck's categories gathers

_LEVELS = re.compile(r":|\s[/>–-]\s")


def count_categories(questions: Iterable[DraftQuestion]) -> Counter[str]:
    """By the commonest spelling of each name, in the order in which they first appear."""
    spellings: dict[str, Counter[str]] = {}
    for name, count in Counter(question.category.text for question in questions).items():
        spellings.setdefault(name_key(name), Counter())[name] = count
    return Counter({same.most_common(1)[0][0]: same.total() for same in spellings.values()})


def choose_named_categories(wishes: Sequence[str], sizes: Counter[str]) -> Choice:
    """Each wish is `NAME`, or `NAME=THEIRS` to rename a category or to merge several."""
    if len(wishes) == 1 and not _find_by_name(wishes[0], sizes):
        wishes = wishes[0].split(",")
    choice: Choice = {}
    for wish in wishes:
        name, theirs = _resolve_wish(" ".join(wish.split()), sizes)
        name = next((known for known in choice if name_key(known) == name_key(name)), name)
        for other, taken in choice.items():
            if other != name and (both := [each for each in theirs if each in taken]):
                raise BadChoiceError(
                    f"{quote(both[0])} cannot be in both {quote(other)} and {quote(name)}. "
                    "Give each --category its full name."
                )
        choice[name] = list(dict.fromkeys([*choice.get(name, ()), *theirs]))
    return choice


def choose_likely_categories(sizes: Counter[str], game: GameTemplate | None) -> Choice:
    """The game's own; else all that the banks have or, if those are too many, the six largest."""
    if game and game.categories:
        own = {
            theirs[0]: theirs
            for category in game.categories
            if (theirs := [n for n in sizes if name_key(n) in map(name_key, category.spellings)])
        }
        if len(own) * 2 > len(game.categories):
            return own
    names = [name for name, _size in sizes.most_common(MOST_LISTED)]
    names = [name for name in names if name and not _is_slip(name, names, sizes)]
    if len(names) > max(GAMES[game.rule_set].category_counts if game else CATEGORIES_ON_A_CARD):
        names = names[:USUAL_COUNT]
    if len(names) < 2:  # one topic, which takes its slips and the rows that name none too
        return {name: list(sizes) for name in names or [""]}
    return {name: [name] for name in sizes if name in names}


def match_categories(name: str, sizes: Counter[str]) -> list[str]:
    """The banks' categories that plainly mean this one of a deck's: parts of it, or slips."""
    slips = [theirs for theirs in sizes if theirs and find_right_spelling(theirs, [name])]
    return list(dict.fromkeys([*_find_by_part(name, sizes), *slips]))


def require_card_count(choice: Choice, sizes: Counter[str]) -> None:
    counts = CATEGORIES_ON_A_CARD
    if len(choice) not in counts:
        raise BadChoiceError(
            f"A card holds {counts[0]} to {counts[-1]} categories, not {len(choice)}. Give "
            "--category once for each: six for the ring game, five for pathways. Or add "
            f"--colours 6 to have them joined. {_offer(sizes)}"
        )


def _resolve_wish(wish: str, sizes: Counter[str]) -> tuple[str, list[str]]:
    if same := _find_by_name(wish, sizes):
        return same[0], same
    name, _, theirs = (part.strip() for part in wish.partition("="))
    theirs = theirs or name
    if name and (found := _find_by_name(theirs, sizes) or _find_by_part(theirs, sizes)):
        return name, found
    raise BadChoiceError(
        f"There is no category {quote(theirs)}.{suggest_name(theirs, sizes)} {_offer(sizes)}"
    )


def _find_by_name(name: str, sizes: Counter[str]) -> list[str]:
    """Whoever copies a name out of the bank may copy its `&amp;` too."""
    return [theirs for theirs in sizes if theirs and name_key(theirs) == name_key(unescape(name))]


def _find_by_part(name: str, sizes: Counter[str]) -> list[str]:
    """`Music` is `Entertainment: Music`, and `Entertainment` is all that start so."""
    return [theirs for theirs in sizes if name_key(name) in map(name_key, _LEVELS.split(theirs))]


def _is_slip(name: str, names: list[str], sizes: Counter[str]) -> bool:
    commoner = [other for other in names if sizes[other] >= SLIP_RATIO * sizes[name]]
    is_stray = sizes[name] == 1 and len(commoner) > 1
    return is_stray or bool(find_right_spelling(name, commoner))


def _offer(sizes: Counter[str]) -> str:
    listed = [f"{quote(name)} ({size})" for name, size in sizes.most_common(MOST_LISTED) if name]
    more = "…" if len(sizes) > MOST_LISTED else "."
    return f"The banks have {', '.join(listed) or 'none'}{more}"
