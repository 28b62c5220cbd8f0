"""The words of templates/heaps.toml, and those that say “right” or “wrong” beside a variant."""

from functools import cache

from deckforge.catalog.languages import list_truth_pairs
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.text import fold
from deckforge.workbook.headings import Role, read_heading


@cache
def load_heap_words(name: str) -> frozenset[str]:
    return frozenset(map(fold, read_toml(TEMPLATES / "heaps.toml")[name]))


def names_group(label: str) -> bool:
    """`Class` and `Test version` stand before letters that are no keys."""
    words = fold(label).split()
    is_key = any(read_heading(word).role in (Role.CORRECT, Role.ANSWER) for word in words)
    return not (is_key or load_heap_words("lettered_groups").isdisjoint(words))


def read_verdict(word: str) -> bool | None:
    """True for `correct` or `true`, False for `wrong` or `false`, in any language."""
    if (verdict := _load_truths().get(fold(word))) is not None:
        return verdict
    return {Role.CORRECT: True, Role.WRONG: False, None: None}.get(read_heading(word).role)


@cache
def _load_truths() -> dict[str, bool]:
    pairs = (*list_truth_pairs("true_false"), *list_truth_pairs("yes_no"))
    return {fold(word): word == pair[0] for pair in pairs for word in pair}
