"""A deck that is dealt again keeps its Settings, as far as they suit the chosen categories."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from deckforge.catalog.games import load_game
from deckforge.catalog.templates import list_template_names
from deckforge.catalog.validation import cite_origin
from deckforge.deck.look import locate_files
from deckforge.model.deck import Setup
from deckforge.model.draft import LOOK_SETTINGS, Draft, Entry, Settings
from deckforge.model.game import GAMES
from deckforge.model.text import name_key
from deckforge.workbook.writing.settings import find_baseline

Banks = Sequence[tuple[Path, Draft]]


def inherit_settings(banks: Banks, categories: Collection[str]) -> Settings:
    """Those of the first bank that has any, with the credits of all."""
    found = [(path, _derive_settings(b.setup) if b.setup else b.settings) for path, b in banks]
    path, first = next((pair for pair in found if pair[1] != Settings()), found[0])
    credits = dict.fromkeys(each.credits.text for _, each in found if each.credits)
    keys = set(map(name_key, categories))
    with cite_origin(path):
        game = _find_suitable_game(first.game, path.parent, keys)
        files = locate_files(first.look, path.parent)
    return replace(
        first,
        game=game,
        language=next((Entry(b.language) for _, b in banks if b.language), first.language),
        look=first.look | {key: Entry(str(file)) for key, file in files.items()},
        rules=first.rules if game else {},
        credits=Entry("; ".join(filter(None, credits))),
        colors={name: entry for name, entry in first.colors.items() if name_key(name) in keys},
        icons={name: entry for name, entry in first.icons.items() if name_key(name) in keys},
    )


def _find_suitable_game(written: Entry | None, folder: Path, keys: set[str]) -> Entry | None:
    """A game file gets its whole path, since the dealt deck may go to another folder."""
    if not written or not written.text:
        return None
    template = load_game(written.text, folder).template
    known = {name_key(name) for category in template.categories for name in category.spellings}
    if len(keys) not in GAMES[template.rule_set].category_counts or (known and not keys <= known):
        return None
    is_file = written.text.lower() not in list_template_names("games") and "." in written.text
    return written._replace(text=str(folder / written.text)) if is_file else written


def _derive_settings(setup: Setup) -> Settings:
    """An export's pictures and font files have no names by which a workbook could keep them."""
    game = setup.game
    look = {key: getattr(game, key) for key in LOOK_SETTINGS if key != "cover"}
    if game.font_files:
        del look["font"]
    return Settings(
        format=Entry(setup.format),
        look={key: Entry(text) for key, text in look.items() if text},
        title=Entry(setup.title),
        language=Entry(setup.language),
        game=Entry(find_baseline(setup).game),
        credits=Entry(setup.credits or ""),
        card_size=Entry(setup.card_size or ""),
        rules={key: Entry(str(value)) for key, value in setup.game.option_values.items()},
        colors={category.name: Entry(category.color) for category in setup.categories},
        icons={category.name: Entry(category.icon) for category in setup.categories},
    )
