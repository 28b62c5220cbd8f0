"""A deck's Settings sheet: what it says, how a change would look, and the edits that store it.

A setting is named `title`, `theme`, `color:history`, `icon:history` or `rule:direction`, with the
category's id. An empty text is the default, and a Path is a file that is yet to be copied in.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from deckforge.catalog.rule_options import parse_rule_key
from deckforge.deck.look import locate_files
from deckforge.jobs.steps.copying import copy_beside
from deckforge.jobs.steps.loading import DeckRequest, arrange_draft
from deckforge.model.deck import Setup
from deckforge.model.draft import LOOK_SETTINGS, Arrangement, Entry, Settings
from deckforge.model.edits import SetSetting
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import name_key, quote

Changes = Mapping[str, str | Path]

_SINGLE = ("title", "language", "game", "credits", "card_size")
_TRANSLATED = ("title", "credits")  # in an edition, these are its own
_KEYED = {"color": "colors", "icon": "icons", "rule": "rules"}


def list_settings(arrangement: Arrangement) -> dict[str, str]:
    """Those that the sheet gives a value."""
    settings = arrangement.draft.settings
    entries = {name: getattr(settings, name) for name in _SINGLE} | settings.look
    entries |= {f"rule:{parse_rule_key(key)}": entry for key, entry in settings.rules.items()}
    if arrangement.edition:
        own = settings.translations.get(arrangement.edition, Settings())
        entries |= {name: getattr(own, name) for name in _TRANSLATED}
    categories = (arrangement.first or arrangement).setup.categories
    ids = {name_key(category.name): category.id for category in categories}
    for kind in ("color", "icon"):
        for name, entry in getattr(settings, _KEYED[kind]).items():
            if name_key(name) in ids:
                entries[f"{kind}:{ids[name_key(name)]}"] = entry
    return {name: entry.text for name, entry in entries.items() if entry and entry.text}


def preview_settings(
    request: DeckRequest, arrangement: Arrangement, changes: Changes
) -> Arrangement:
    """Raises BadChoiceError for a value that cannot be used."""
    if not changes:
        return arrangement
    settings = deepcopy(arrangement.draft.settings)
    for kind, key, value in _split(arrangement, changes):
        entry = Entry(str(value).strip())
        if key:
            table = getattr(settings, _KEYED[kind])
            table[next((own for own in table if name_key(own) == name_key(key)), key)] = entry
        elif kind in LOOK_SETTINGS:
            settings.look[kind] = entry
        elif arrangement.edition and kind in _TRANSLATED:
            setattr(settings.translations.setdefault(arrangement.edition, Settings()), kind, entry)
        else:
            setattr(settings, kind, entry)
    draft = replace(arrangement.draft, settings=settings)
    return arrange_draft(drop_overruled(request, changes), draft)


def drop_overruled(request: DeckRequest, changes: Changes) -> DeckRequest:
    """Without the options that would hide these changes."""
    rules = {k: v for k, v in request.rules.items() if f"rule:{parse_rule_key(k)}" not in changes}
    return replace(
        request,
        game=None if "game" in changes else request.game,
        language=None if "language" in changes else request.language,
        card_size=None if "card_size" in changes else request.card_size,
        theme=None if "theme" in changes else request.theme,
        rules={} if "game" in changes else rules,
    )


def store_settings(deck: Path, arrangement: Arrangement, changes: Changes) -> list[SetSetting]:
    """Copies the files beside the deck, and returns the edits that name them and set the rest."""
    return [
        SetSetting(
            kind.replace("color", "colour").replace("_", " ").capitalize()
            + (key and f": {key}")
            + (f" ({arrangement.edition})" if arrangement.edition and kind in _TRANSLATED else ""),
            copy_beside(deck, value) if isinstance(value, Path) else value,
        )
        for kind, key, value in _split(arrangement, changes)
    ]


def _split(arrangement: Arrangement, changes: Changes) -> Iterator[tuple[str, str, str | Path]]:
    """Each change's kind, its category's name or its rule, and its value."""
    if "game" in changes:  # the rules of the game before would be refused
        written = (f"rule:{parse_rule_key(key)}" for key in arrangement.draft.settings.rules)
        changes = {**dict.fromkeys(written, ""), **changes}
    for name, value in changes.items():
        kind, _, key = name.partition(":")
        if kind not in (_KEYED if key else (*_SINGLE, *LOOK_SETTINGS)):
            raise BadChoiceError(f"There is no setting {quote(name)}.")
        yield (
            kind,
            key
            if kind == "rule" or not key
            else _name_of((arrangement.first or arrangement).setup, key),
            value,
        )


def _name_of(setup: Setup, category_id: str) -> str:
    for category in setup.categories:
        if category.id == category_id:
            return category.name
    raise BadChoiceError(f"The deck has no category {quote(category_id)} any more.")


def list_design_files(request: DeckRequest, settings: Settings) -> list[Path]:
    """The user's own files, other than the deck, that decide how it looks and plays."""
    folder = request.path.parent
    names = [request.game, request.style, request.profile]
    names.append(settings.game and str(folder / settings.game.text))
    files = [Path(name) for name in names if name and os.path.isfile(name)]  # noqa: PTH113
    with suppress(BadChoiceError):  # reading the deck says that one is missing
        files += locate_files(settings.look, folder).values()
    return [*files, *request.fonts]
