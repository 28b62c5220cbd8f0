"""Makes a wanted number of categories of any other number, by splitting or joining them."""

from collections import Counter
from collections.abc import Sequence

from deckforge.dealing.categories import Choice

_LONGEST_NAME = 28  # a longer list of topics would not suit the board


def make_colours(choice: Choice, sizes: Counter[str], count: int, names: Sequence[str]) -> Choice:
    """A bank's category that several of the result gather is shared out among them.

    `names` are the colours' own, for those that no topic describes.
    """
    size = {name: sum(sizes[each] for each in theirs) for name, theirs in choice.items()}
    if len(choice) == 1:
        return dict.fromkeys(names[:count], next(iter(choice.values())))
    if len(choice) <= count:
        return _split(choice, size, count)
    return _join(choice, size, count, names)


def count_cards_with_colours(sizes: Counter[str], count: int) -> int:
    """How many cards `make_colours` leads to, if every question can be used."""
    choice = make_colours({name: [name] for name in sizes}, sizes, count, [*map(str, range(count))])
    shares = Counter(name for theirs in choice.values() for name in theirs)
    return min(sum(sizes[name] // shares[name] for name in theirs) for theirs in choice.values())


def _split(choice: Choice, size: dict[str, int], count: int) -> Choice:
    """Each further colour goes to the category whose parts then stay largest."""
    parts = dict.fromkeys(choice, 1)
    for _ in range(count - len(choice)):
        parts[max(parts, key=lambda name: size[name] / (parts[name] + 1))] += 1
    return {
        f"{name} {part}" if parts[name] > 1 else name: theirs
        for name, theirs in choice.items()
        for part in range(1, parts[name] + 1)
    }


def _join(choice: Choice, size: dict[str, int], count: int, names: Sequence[str]) -> Choice:
    """From the largest category down, each joins the colour that has the fewest questions."""
    groups: list[list[str]] = [[] for _ in range(count)]
    for name in sorted(choice, key=lambda name: -size[name]):
        min(groups, key=lambda group: sum(size[each] for each in group)).append(name)
    joined: Choice = {}
    for group, colour in zip(groups, names, strict=False):
        name = " & ".join(group)
        is_short = len(group) == 1 or len(name) <= _LONGEST_NAME
        name = name if is_short and all(group) and name not in names else colour
        joined[name] = [theirs for each in group for theirs in choice[each]]
    return joined
