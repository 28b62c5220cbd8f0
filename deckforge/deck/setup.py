"""Everything about a deck but its cards: from the file, its Settings sheet and the options."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from deckforge.catalog.colors import find_color
from deckforge.catalog.games import LoadedGame, load_game
from deckforge.catalog.icons import find_icon
from deckforge.catalog.languages import detect_language, require_language
from deckforge.catalog.rule_options import list_rule_choices, parse_rule_key, set_rule
from deckforge.catalog.themes import USUAL_THEME, apply_theme, find_theme
from deckforge.catalog.validation import cite_origin
from deckforge.deck.categories import CategoryUse, complete_categories
from deckforge.deck.game_choice import GameChoice, choose_game
from deckforge.deck.look import apply_look
from deckforge.model.deck import Setup
from deckforge.model.draft import Draft, Entry, Settings
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import USUAL_GAME
from deckforge.model.text import name_key, quote, suggest_name

NO_RULES: Mapping[str, str] = MappingProxyType({})

_OWNERS = ("theme", "cover", "font", "font_files", "edition", "barcode")  # no game file has these

Slots = dict[str, int]  # a category's index, by the `name_key` of each of its names


def resolve_setup(
    draft: Draft,
    rows: Sequence[CategoryUse],
    *,
    game: str | None = None,
    language: str | None = None,
    rules: Mapping[str, str] = NO_RULES,
    folder: Path = Path(),
) -> tuple[Setup, Slots]:
    language = _choose_language(draft, language)
    named = load_named_game(draft, game, folder)
    if draft.setup:
        setup, slots = _adopt_setup(draft.setup, named)
    else:
        pick = choose_game(rows, named)
        language = language or _guess_language(draft, pick)
        setup = Setup(
            title=pick.loaded.template.title or make_title(draft.name),
            language=language,
            game=pick.loaded.game,
            categories=complete_categories(pick.categories, pick.loaded.template, language),
        )
        slots = _number_slots(category.spellings for category in pick.categories)
        if not draft.settings.format:  # a workbook of ours names its theme, if it has one
            setup = apply_theme(setup, USUAL_THEME)
    setup = setup.model_copy(update={"language": language or setup.language})
    setup = apply_look(setup, draft.settings.look, folder)
    written = draft.settings.rules
    if game:  # the sheet's rules may be those of the game that the option replaces
        written = {
            k: v for k, v in written.items() if parse_rule_key(k) in list_rule_choices(setup.game)
        }
    return _apply_rules(_apply_settings(setup, draft.settings, slots), written, rules), slots


def start_setup(
    name: str,
    *,
    game: str | None = None,
    categories: Sequence[str] = (),
    language: str | None = None,
    rules: Mapping[str, str] = NO_RULES,
) -> Setup:
    """For a deck that is yet to be written, in a file called `name`.

    Without `categories` it has the game's, or numbered ones for a game that has none.
    """
    language = language and require_language(language)
    if not categories:
        loaded = load_game(game or USUAL_GAME)
        categories = [c.names.get(language or "", c.name) for c in loaded.template.categories] or [
            f"Topic {number + 1}" for number in range(loaded.game.usual_count)
        ]
    keys = [name_key(category) for category in categories]
    for category, key in zip(categories, keys, strict=True):
        if not key or keys.count(key) > 1:
            raise BadChoiceError(f"Each category needs a name of its own, not {quote(category)}.")
    rows = [(category.strip(), 1) for category in categories]
    return resolve_setup(Draft(name, []), rows, game=game, language=language, rules=rules)[0]


def make_title(file_name: str) -> str:
    """`pub_quiz-2026 (1)` gives `Pub Quiz 2026`."""
    name = re.sub(r"( \(\d+\)| - copy)+$", "", file_name, flags=re.IGNORECASE)
    title = " ".join(re.split(r"[\s_]+" if " " in name else r"[_-]+", name)).strip()
    if title.islower() and title.isascii():
        return " ".join(word[0].upper() + word[1:] for word in title.split())
    return title[:1].upper() + title[1:] or "Quiz"


def _choose_language(draft: Draft, option: str | None) -> str | None:
    if option:
        return require_language(option)
    if draft.language:
        return draft.language
    if (entry := draft.settings.language) and entry.text:
        with cite_origin(entry.place):
            return require_language(entry.text)
    return None


def load_named_game(draft: Draft, option: str | None, folder: Path) -> LoadedGame | None:
    if option:
        return load_game(option)
    if (entry := draft.settings.game) and entry.text:
        with cite_origin(entry.place):
            return load_game(entry.text, folder)
    return None


def _guess_language(draft: Draft, pick: GameChoice) -> str:
    """English names and headers prove little: people use them for questions in any language."""
    by_names = next((language for language, _count in pick.languages.most_common(1)), None)
    for language in (by_names, draft.header_language):
        if language and language != "en":
            return language
    return detect_language([question.text.text for question in draft.questions]) or "en"


def _adopt_setup(setup: Setup, named: LoadedGame | None) -> tuple[Setup, Slots]:
    exported = setup.categories
    if not named:
        return setup, _number_slots([category.name] for category in exported)
    pick = choose_game([(category.name, 1) for category in exported], named)
    slots = _number_slots(category.spellings for category in pick.categories)
    categories = complete_categories(pick.categories, named.template, setup.language)
    owners = {key: value for key in _OWNERS if (value := getattr(setup.game, key))}
    game = named.game.model_copy(update=owners)
    changed = setup.model_copy(update={"game": game, "categories": categories})
    return apply_theme(changed, find_theme(game.theme)) if game.theme else changed, slots


def _number_slots(names: Iterable[Iterable[str]]) -> Slots:
    return {name_key(name): slot for slot, its_names in enumerate(names) for name in its_names}


def _apply_settings(setup: Setup, settings: Settings, slots: Mapping[str, int]) -> Setup:
    """`slots` gives a category's index for the `name_key` of each of its names."""
    texts = {"title": settings.title, "credits": settings.credits, "card_size": settings.card_size}
    changes: dict[str, Any] = {key: e.text for key, e in texts.items() if e and e.text}
    categories = list(setup.categories)
    readers: dict[str, tuple[Mapping[str, Entry], Callable[[str], str]]] = {
        "color": (settings.colors, find_color),
        "icon": (settings.icons, find_icon),
    }
    for key, (entries, read) in readers.items():
        renamed = _match_renamed(list(entries), slots, len(categories))
        # A row under the category's present name wins over one under its old name.
        for name, entry in sorted(entries.items(), key=lambda each: each[0] not in renamed):
            if entry.text:
                with cite_origin(entry.place):
                    slot = renamed[name] if name in renamed else _find_slot(name, slots, setup)
                    categories[slot] = categories[slot].model_copy(update={key: read(entry.text)})
    return setup.model_copy(update=changes | {"categories": tuple(categories)})


def _match_renamed(names: list[str], slots: Mapping[str, int], count: int) -> dict[str, int]:
    """Where Settings has a row for each category, those with unknown names are the renamed ones."""
    listed = names[:count]
    unknown = [name for name in listed if name_key(name) not in slots]
    free = sorted(set(range(count)) - {slots.get(name_key(name)) for name in listed})
    return dict(zip(unknown, free, strict=False)) if len(listed) == count else {}


def _apply_rules(setup: Setup, written: Mapping[str, Entry], options: Mapping[str, str]) -> Setup:
    """`written` are the Settings sheet's rules; `options` win over them."""
    game = setup.game
    for key, entry in written.items():
        if entry.text:
            with cite_origin(entry.place):
                game = set_rule(game, key, entry.text)
    for key, value in options.items():
        game = set_rule(game, key, value)
    game.check_options(len(setup.categories))
    return setup.model_copy(update={"game": game})


def _find_slot(name: str, slots: Mapping[str, int], setup: Setup) -> int:
    if name_key(name) in slots:
        return slots[name_key(name)]
    names = [category.name for category in setup.categories]
    raise BadChoiceError(
        f"The deck has no category {quote(name)}.{suggest_name(name, names)} "
        f"Choose from {', '.join(names)}."
    )
