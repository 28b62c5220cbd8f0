"""Writing a starter workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckforge.catalog.games import game_named
from deckforge.catalog.languages import language_named
from deckforge.catalog.setups import new_setup
from deckforge.catalog.words import phrases
from deckforge.exports.workbook.book import workbook_bytes
from deckforge.exports.workbook.starter import starter_cards
from deckforge.jobs.workbook_files import baseline_for, workbook_path
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CATEGORY_COUNTS
from deckforge.storage.files import write_whole

DEFAULT_NAME = "my-quiz.xlsx"


class Starter(NamedTuple):
    path: Path
    setup: Setup


def write_starter(
    out: str | Path = DEFAULT_NAME,
    *,
    game: str | None = None,
    categories: Sequence[str] = (),
    language: str | None = None,
    title: str | None = None,
    cards: int = 20,
    force: bool = False,
) -> Starter:
    path = workbook_path(out, DEFAULT_NAME, force=force)
    names = _given_names(categories) or _usual_names(game, language)
    setup = new_setup(path.stem, game=game, categories=names, language=language)
    if title and title.strip():
        setup = setup.model_copy(update={"title": title.strip()})
    baseline = baseline_for(setup, game, path)
    write_whole(path, workbook_bytes(setup, starter_cards(setup, cards), baseline=baseline))
    return Starter(path, setup)


def _given_names(categories: Sequence[str]) -> list[str]:
    """One category is never enough, so a single one with commas is a list."""
    listed = categories[0].split(",") if len(categories) == 1 else categories
    names = [" ".join(name.split()) for name in listed]
    counts = CATEGORY_COUNTS["none"]
    if names and len(names) not in counts:
        raise BadChoiceError(
            f"A card holds {counts[0]} to {counts[-1]} categories, not {len(names)}. Give "
            "--category once for each: six for the ring game, five for the pathways game."
        )
    return names


def _usual_names(game: str | None, language: str | None) -> list[str]:
    """Nothing for a game that has categories of its own."""
    template = game_named(game or "ring").template
    if template.categories:
        return []
    words = phrases(language_named(language or "en"), "workbook") or phrases("en", "workbook")
    return list(words["starter_categories"][: 5 if template.rule_set == "pathways" else 6])
