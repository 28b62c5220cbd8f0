"""Did you mean: the valid name that is nearest to a mistyped one."""

from collections.abc import Iterable

from deckforge.model.text import fold, quoted


def nearest(name: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """`likeness` is the least share of letters that the two must have in common."""
    from difflib import get_close_matches

    folded = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(name)[:100], folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence with a space before it, or nothing."""
    meant = nearest(name, choices)
    return f" Did you mean {quoted(meant)}?" if meant else ""
