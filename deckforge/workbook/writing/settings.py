"""The rows of the Settings sheet.

A rule, colour or icon that the deck would get anyway is left empty, so that renaming a category or
changing the game later does not trip over a setting that nobody chose.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckforge.catalog.rule_options import list_rule_choices
from deckforge.catalog.templates import list_template_names
from deckforge.catalog.themes import apply_theme, find_theme, list_themes
from deckforge.catalog.words import Words
from deckforge.deck.setup import start_setup
from deckforge.model.deck import Setup
from deckforge.model.draft import Settings
from deckforge.model.errors import BadChoiceError
from deckforge.workbook.settings_sheet import FORMAT


class Baseline(NamedTuple):
    """What the Game row says, and the setup which that row alone gives."""

    game: str
    setup: Setup
    files: Mapping[str, str] = {}  # by setting, the path of the logo, the cover or the font

    def with_files(self, files: Mapping[str, Path], workbook: Path) -> "Baseline":
        return self._replace(
            files={key: format_path(workbook, file) for key, file in files.items()}
        )


class SettingRow(NamedTuple):
    key: str
    value: str
    help: str
    choices: Sequence[str] = ()
    color: str | None = None


def find_baseline(setup: Setup) -> Baseline:
    """The deck's own game if that is bundled and keeps its categories, else the plain one."""
    names = [category.name for category in setup.categories]
    if (game := setup.game.name) in list_template_names("games"):
        with suppress(BadChoiceError):
            plain = start_setup(setup.title, game=game, categories=names)
            same_names = [category.name for category in plain.categories] == names
            if same_names and plain.game.rule_set == setup.game.rule_set:
                return Baseline(game, plain)
    game = setup.game.plain_name
    return Baseline(game, start_setup(setup.title, game=game, categories=names))


def format_path(workbook: Path, file: str | Path) -> str:
    """As a Settings sheet names a file: from the workbook's folder."""
    try:
        written = os.path.relpath(os.path.realpath(file), os.path.realpath(workbook.parent))
    except ValueError:  # on another Windows drive
        written = os.path.realpath(file)
    return Path(written).as_posix()


def list_setting_rows(
    setup: Setup, baseline: Baseline, sheet: Settings, words: Words, version: int
) -> Iterator[SettingRow]:
    def unless_usual(key: str, value: object, usual: object, help_: str) -> SettingRow:
        written = "" if value == usual else str(value)
        return SettingRow(key, written, words("help_default", help=help_, default=usual))

    games, game, plain = list_template_names("games"), setup.game, baseline.setup
    if game.theme:
        plain = apply_theme(plain, find_theme(game.theme))
    yield SettingRow("Title", setup.title, words("help_title"))
    yield SettingRow("Language", setup.language, words("help_language"))
    yield SettingRow("Game", baseline.game, words("help_game", choices=", ".join(games)), games)
    yield SettingRow("Credits", setup.credits or "", words("help_credits"))
    yield SettingRow("Card size", setup.card_size or "", words("help_card_size"))
    themes, files = list_themes(), baseline.files
    yield SettingRow(
        "Theme", game.theme or "", words("help_theme", choices=", ".join(themes)), themes
    )
    for label, field in (("Colour", "color"), ("Accent", "accent")):
        own_color = getattr(game, field)
        written = "" if own_color == getattr(plain.game, field) else own_color
        yield SettingRow(label, written, words(f"help_game_{field}"), color=own_color)
    icon = "" if game.logo == plain.game.logo else game.logo
    font = "" if game.font_files else game.font or ""
    yield SettingRow("Logo", files.get("logo", icon), words("help_logo"))
    yield SettingRow("Cover", files.get("cover", ""), words("help_cover"))
    yield SettingRow("Font", files.get("font", font), words("help_font"))
    yield SettingRow("Edition", game.edition or "", words("help_edition"))
    yield SettingRow("Barcode", game.barcode or "", words("help_barcode"))
    options, usual_options = setup.game.option_values, baseline.setup.game.option_values
    for key, choices in list_rule_choices(setup.game).items():
        help_ = words(f"help_rule_{key}")
        row = unless_usual(f"Rule: {key}", options[key], usual_options[key], help_)
        yield row._replace(choices=choices)
    for label, field in (("Colour", "color"), ("Icon", "icon")):
        for own, usual in zip(setup.categories, plain.categories, strict=True):
            values = getattr(own, field), getattr(usual, field)
            row = unless_usual(f"{label}: {own.name}", *values, words(f"help_{field}"))
            yield row._replace(color=own.color)
    spelling = sheet.spelling.text if sheet.spelling else ""
    accepted = ", ".join(entry.text for entry in sheet.accepted_words if entry.text)
    yield SettingRow("Spelling", spelling, words("help_spelling"), ("yes", "no"))
    yield SettingRow("Accepted words", accepted, words("help_accepted_words"))
    yield from _list_translated_rows(sheet.translations)
    yield SettingRow("Format", f"{FORMAT} {version}", words("help_format"))


def _list_translated_rows(translated: Mapping[str, Settings]) -> Iterator[SettingRow]:
    for language, own in translated.items():
        names = {f"Category: {name}": entry for name, entry in own.names.items()}
        for key, entry in {"Title": own.title, "Credits": own.credits, **names}.items():
            if entry:
                yield SettingRow(f"{key} ({language})", entry.text, "")
